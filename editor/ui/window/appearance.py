"""Chooses the theme and the size of the interface."""

from functools import partial

from editor.drawing.theme import DARK, LIGHT, Theme
from editor.ui.common.context import Context
from editor.ui.kit.commands import Command
from editor.ui.kit.layout import SMALLEST
from editor.ui.window.canvas import LEAST_SCALE
from editor.workspace.storage.settings import SCALES, Settings

_AUTOMATIC = 0
_PRESENTATION_SIZE = (800, 450)
"""A presentation is laid out in this size, and enlarged to fill the screen."""
_SCALE_FROM_HEIGHT = ((1800, 2.0), (1500, 1.5), (0, 1.0))


def _largest_scale(pixels: tuple[int, int], density: float) -> float:
    room = min(side / density / least for side, least in zip(pixels, SMALLEST, strict=True))
    return int(room * 4) / 4 if room >= 1 else max(LEAST_SCALE, int(room * 20) / 20)


def theme_and_scale(
    settings: Settings, pixels: tuple[int, int], density: float
) -> tuple[Theme, float]:
    """Returns the theme and the scale, which is capped so that the layout always fits."""
    automatic = next(scale for height, scale in _SCALE_FROM_HEIGHT if pixels[1] / density >= height)
    scale = min(settings.ui_scale / 100 or automatic, _largest_scale(pixels, density))
    return LIGHT if settings.light_theme else DARK, scale * density


class Appearance:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._largest = 1.0

    def choose(self, pixels: tuple[int, int], density: float) -> tuple[Theme, float]:
        self._largest = _largest_scale(pixels, density)
        theme, scale = theme_and_scale(self._context.settings, pixels, density)
        if self._context.shell.presenting and not self._context.shell.dialog:
            return theme, min(
                side / least for side, least in zip(pixels, _PRESENTATION_SIZE, strict=True)
            )
        return theme, scale

    def _set_scale(self, percent: int) -> None:
        self._context.settings.ui_scale = percent
        if percent / 100 > self._largest:
            self._context.shell.notify(
                f"This window has room for {self._largest:.0%}. Enlarge it for {percent}%."
            )

    def commands(self) -> list[Command]:
        settings = self._context.settings

        def switch(name: str, title: str, keys: tuple[str, ...] = ()) -> Command:
            is_on = partial(getattr, settings, name)
            return Command(
                f"view.{name}",
                title,
                lambda: setattr(settings, name, not is_on()),
                keys,
                checked=is_on,
            )

        def scaled(percent: int) -> bool:
            return settings.ui_scale == percent

        return [
            switch("light_theme", "Light, high-contrast theme", ("Ctrl+T",)),
            switch("reduced_motion", "Reduced motion"),
            switch("muted", "Mute"),
            switch("research", "Show targets, benchmark info and stages"),
            switch("scrolling_pans", "Scrolling pans (for a trackpad)"),
            *(
                Command(
                    f"scale.{percent}",
                    "Interface size: automatic"
                    if percent == _AUTOMATIC
                    else f"Interface size: {percent}%",
                    partial(self._set_scale, percent),
                    checked=partial(scaled, percent),
                )
                for percent in SCALES
            ),
        ]

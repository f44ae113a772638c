"""The theme and the size of the interface."""

from functools import partial

from editor.drawing.theme import DARK, LIGHT, Theme
from editor.ui.commands import Command
from editor.ui.context import Context
from editor.ui.layout import SMALLEST
from editor.workspace.settings import SCALES

_AUTOMATIC = 0
_USUAL_HEIGHT = 1000


class Appearance:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._largest = 1.0

    def choose(self, window: tuple[int, int]) -> tuple[Theme, float]:
        """The scale goes no higher than leaves everything room, so nothing is ever clipped."""
        settings = self._context.settings
        room = min(side / least for side, least in zip(window, SMALLEST, strict=True))
        self._largest = max(1, int(room * 4) / 4)
        wanted = settings.ui_scale / 100 or max(1, min(2, int(window[1] / _USUAL_HEIGHT * 2) / 2))
        scale = self._largest if self._context.shell.presenting else min(wanted, self._largest)
        return LIGHT if settings.light_theme else DARK, scale

    def _set_scale(self, percent: int) -> None:
        self._context.settings.ui_scale = percent
        if percent / 100 > self._largest:
            self._context.shell.notify(
                f"This window has room for {self._largest:.0%}. Enlarge it for {percent}%."
            )

    def commands(self) -> list[Command]:
        settings, shell = self._context.settings, self._context.shell

        def switch(name: str, title: str, keys: tuple[str, ...] = ()) -> Command:
            is_on = partial(getattr, settings, name)
            return Command(
                f"view.{name}",
                title,
                lambda: setattr(settings, name, not is_on()),
                keys,
                checked=is_on,
            )

        def present() -> None:
            shell.presenting = not shell.presenting

        def scaled(percent: int) -> bool:
            return settings.ui_scale == percent

        return [
            Command(
                "present",
                "Present in full screen",
                present,
                ("F5",),
                checked=lambda: shell.presenting,
            ),
            switch("light_theme", "Light, high-contrast theme", ("Ctrl+T",)),
            switch("reduced_motion", "Reduced motion"),
            switch("suggestions", "Suggestions"),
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

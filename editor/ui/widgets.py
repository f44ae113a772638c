"""pygame_gui's buttons and entries, kept alive only while each frame asks for them."""

from collections.abc import Collection
from typing import Any, TypeVar

import pygame
from pygame import Rect
from pygame_gui import UIManager
from pygame_gui.elements import UIButton, UITextEntryBox, UITextEntryLine

from editor.drawing.painter import Painter
from editor.drawing.theme import Colour, Theme, mix

Element = TypeVar("Element", UIButton, UITextEntryLine, UITextEntryBox)
_ANY_WINDOW = (16384, 16384)


def _toolkit_theme(theme: Theme, scale: float) -> dict[str, Any]:
    def colours(**named: Colour) -> dict[str, str]:
        return {name: "#{:02x}{:02x}{:02x}".format(*colour) for name, colour in named.items()}

    def shape(border: int) -> dict[str, str]:
        # Shadows leak memory at every resize.
        sizes = {"shape_corner_radius": 5, "border_width": border, "shadow_width": 0}
        return {"shape": "rounded_rectangle"} | {k: str(round(v * scale)) for k, v in sizes.items()}

    def button(normal: Colour, hovered: Colour, disabled: Colour) -> dict[str, Any]:
        faces = colours(
            normal_bg=normal,
            hovered_bg=hovered,
            disabled_bg=disabled,
            active_bg=mix(hovered, theme.accent, 0.3),
        )
        return {"colours": faces, "misc": shape(0)}

    entry = colours(
        dark_bg=theme.backdrop,
        normal_border=theme.line,
        normal_text=theme.text,
        selected_text=theme.on_accent,
        selected_bg=theme.accent,
        text_cursor=theme.accent,
    )

    def field(padding: int) -> dict[str, Any]:
        return {
            "colours": entry,
            "font": {"name": "noto_sans", "size": str(round(13 * scale))},
            "misc": shape(1) | {"padding": f"{round(6 * scale)},{round(padding * scale)}"},
        }

    return {
        "#solid": button(theme.raised, theme.hovered, mix(theme.panel, theme.raised, 0.5)),
        "#flat": button(theme.panel, theme.hovered, theme.panel),
        "#primary": button(theme.accent, mix(theme.accent, theme.text, 0.3), theme.raised),
        "#line": field(0),
        "#lines": field(4),
    }


class Widgets:
    def __init__(self, theme: Theme, scale: float) -> None:
        self.manager = UIManager(
            _ANY_WINDOW, _toolkit_theme(theme, scale), enable_live_theme_updates=False
        )
        self._elements: dict[tuple[str, str], Any] = {}
        self.changed = False
        """Since the last update. While nothing has, the toolkit needs no time."""
        self._asked: set[tuple[str, str]] = set()

    def get(self, kind: type[Element], name: str, look: str, area: Rect) -> Element:
        """The element of this name, made or moved as needed. `area` is in pixels."""
        element: Element | None = self._elements.get((name, look))
        if element is None:
            # Labels are drawn by the painter: the toolkit would translate some of them.
            extra: dict[str, Any] = {"text": ""} if kind is UIButton else {}
            element = kind(area.copy(), manager=self.manager, object_id=f"#{look}", **extra)
            self._elements[name, look], self.changed = element, True
        if element.rect.size != area.size:
            element.set_dimensions(area.size)
            self.changed = True
        if element.rect.topleft != area.topleft:
            element.set_position(area.topleft)
        self._asked.add((name, look))
        return element

    @staticmethod
    def draw(painter: Painter, element: UIButton | UITextEntryLine | UITextEntryBox) -> None:
        """In place, rather than all at once, so that it is clipped and covered like the rest."""
        if element.image:
            painter.surface.blit(element.image, element.rect, None, pygame.BLEND_PREMULTIPLIED)

    def update(self, elapsed: float) -> None:
        self.changed = False
        self.manager.update(elapsed)

    def keep(self, names: Collection[str]) -> None:
        self._asked.update(key for key in self._elements if key[0] in names)

    def sweep(self) -> None:
        """Drop those that this frame didn't ask for."""
        for key in self._elements.keys() - self._asked:
            self._elements.pop(key).kill()
        self._asked.clear()

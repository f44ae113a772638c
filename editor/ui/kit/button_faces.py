"""pygame_gui's buttons, kept alive only while each frame asks for them."""

from collections.abc import Collection
from typing import Any

import pygame
from pygame import Event, Rect
from pygame_gui import UIManager
from pygame_gui.elements import UIButton

from editor.drawing.painter import Painter, Point
from editor.drawing.theme import Colour, Theme, mix

_ANY_WINDOW = (16384, 16384)


def _toolkit_theme(theme: Theme, scale: float) -> dict[str, Any]:
    def colours(**named: Colour) -> dict[str, str]:
        return {name: "#{:02x}{:02x}{:02x}".format(*colour) for name, colour in named.items()}

    shape = {
        "shape": "rounded_rectangle",
        "shape_corner_radius": str(round(5 * scale)),
        "border_width": "0",
        "shadow_width": "0",  # Shadows leak memory at every resize.
    }

    def button(normal: Colour, hovered: Colour, disabled: Colour) -> dict[str, Any]:
        faces = colours(
            normal_bg=normal,
            hovered_bg=hovered,
            disabled_bg=disabled,
            active_bg=mix(hovered, theme.accent, 0.3),
        )
        return {"colours": faces, "misc": shape}

    return {
        "#solid": button(theme.raised, theme.hovered, mix(theme.panel, theme.raised, 0.5)),
        "#flat": button(theme.panel, theme.hovered, theme.panel),
        "#primary": button(theme.accent, mix(theme.accent, theme.text, 0.3), theme.raised),
    }


class _Manager(UIManager):
    pointer: Point = (-1, -1)

    def calculate_scaled_mouse_position(self, position: Point) -> Point:
        """The toolkit would ask the system, whose points aren't pixels on a dense screen."""
        return self.pointer


class ButtonFaces:
    def __init__(self, theme: Theme, scale: float) -> None:
        self._manager = _Manager(
            _ANY_WINDOW, _toolkit_theme(theme, scale), enable_live_theme_updates=False
        )
        self._elements: dict[tuple[str, str], UIButton] = {}
        self.changed = False
        """Since the last update. While nothing has, the toolkit needs no time."""
        self._asked: set[tuple[str, str]] = set()

    def button(self, name: str, look: str, area: Rect) -> UIButton:
        """The button of this name, made or moved as needed. `area` is in pixels."""
        element = self._elements.get((name, look))
        if element is None:
            # Labels are drawn by the painter: the toolkit would translate some of them.
            element = UIButton(area.copy(), "", self._manager, object_id=f"#{look}")
            self._elements[name, look], self.changed = element, True
        if element.rect.size != area.size:
            element.set_dimensions(area.size)
            self.changed = True
        if element.rect.topleft != area.topleft:
            element.set_position(area.topleft)
        self._asked.add((name, look))
        return element

    @staticmethod
    def draw(painter: Painter, element: UIButton) -> None:
        """In place, rather than all at once, so that it is clipped and covered like the rest."""
        if element.image:
            painter.surface.blit(element.image, element.rect, None, pygame.BLEND_PREMULTIPLIED)

    def update(self, elapsed: float, pointer: Point) -> None:
        self.changed, self._manager.pointer = False, pointer
        self._manager.update(elapsed)

    def handle(self, event: Event) -> None:
        self._manager.pointer = event.pos
        self._manager.process_events(event)

    def has(self, name: str) -> bool:
        return any(key[0] == name for key in self._elements)

    def keep(self, names: Collection[str]) -> None:
        self._asked.update(key for key in self._elements if key[0] in names)

    def sweep(self) -> None:
        """Drop those that this frame didn't ask for."""
        for key in self._elements.keys() - self._asked:
            self._elements.pop(key).kill()  # type: ignore[no-untyped-call]
        self._asked.clear()

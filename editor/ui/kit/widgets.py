"""Keeps each of pygame_gui's widgets alive for as long as every frame asks for it.

They are given no text, as the toolkit would translate it. The painter writes over them.
"""

import json
from collections.abc import Callable
from dataclasses import asdict
from functools import lru_cache
from string import Template
from typing import Any, TypeVar, cast

import pygame
from pygame import Event, Rect, Surface
from pygame_gui import UIManager
from pygame_gui.core import BlockingThreadedResourceLoader, UIAppearanceTheme, UIElement

from editor.drawing.painter import Painter, Point
from editor.resources import resource_folder
from editor.ui.kit.button_faces import button_face

Widget = TypeVar("Widget", bound=UIElement)
_SETTLING_SECONDS = 0.1  # The toolkit shows a change of state a few frames late.
_ANY_WINDOW = (16384, 16384)
_MOST_SHAPES = 500
_Loader: Any = BlockingThreadedResourceLoader  # The toolkit gives it no annotations.


def _theme_text(painter: Painter) -> str:
    theme = painter.theme
    colours = asdict(theme) | {
        "pressed": button_face(theme, "solid", hovered=True, pressed=True),
        "dimmed": button_face(theme, "solid", enabled=False),
        "bright": button_face(theme, "primary", hovered=True),
        "bright_pressed": button_face(theme, "primary", hovered=True, pressed=True),
    }
    values = {name: f"#{bytes(rgb).hex()}" for name, rgb in colours.items() if len(rgb) == 3}
    sizes = {f"px{length}": painter.px(length) for length in range(51)}
    text = (resource_folder("assets") / "widget-theme.json").read_text("utf-8")
    return Template(text).substitute(values, **sizes)


class _Theme(UIAppearanceTheme):
    def update_caching(self, time_delta: float) -> None:
        """Keeps drawn shapes as they are. Packing them into sheets gets slower with each one."""
        if len(shapes := self.shape_cache.cache_short_term_lookup) > _MOST_SHAPES:
            shapes.clear()


@lru_cache(maxsize=2)
def _toolkit_theme(text: str) -> UIAppearanceTheme:
    """Returns the theme that the window and its dialogs share, with the shapes that it keeps."""
    loader = _Loader()
    theme = _Theme(loader, "en")
    theme.load_theme(json.loads(text))
    loader.start()
    loader.update()
    return theme


def still_shows(widget: Any, image: Surface) -> bool:
    return widget.image is image and not widget.drawable_shape.has_fresh_surface()


class Widgets(UIManager):
    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        # Given a loader, the toolkit starts no threads to load what the theme already has.
        super().__init__(_ANY_WINDOW, enable_live_theme_updates=False, resource_loader=_Loader())
        self._alive: dict[str, tuple[Any, object, Rect]] = {}
        self.asked: list[str] = []
        """This frame has asked for these names. `sweep` drops every other widget."""
        self.drawn: list[tuple[Any, Surface]] = []
        """This frame has drawn these widgets, with these images."""
        self._parts: set[Any] = set()
        self._still_for = 0.0

    def create_new_theme(self, theme_path: object = None) -> UIAppearanceTheme:
        return _toolkit_theme(_theme_text(self._painter))

    def calculate_scaled_mouse_position(self, position: Point) -> Point:
        """Returns our pointer, since the system's is in points and not in pixels."""
        return self.mouse_position

    def get(
        self, name: str, area: Rect, make: Callable[[Rect], Widget], state: object = None
    ) -> Widget:
        """Returns the widget of this name, which is made anew if its size or `state` changed."""
        pixels = self._painter.pixels(area).copy()
        widget, made_for, placed = self._alive.get(name, (None, None, pixels))
        if widget is None or (made_for, placed.size) != (state, pixels.size):
            if widget is not None:
                widget.kill()
            widget, self._still_for = make(pixels.copy()), 0
        elif placed != pixels:
            widget.set_position(pixels.topleft)
        self._alive[name] = widget, state, pixels
        self.asked.append(name)
        return cast(Widget, widget)

    def draw(self, widget: Any) -> None:
        """Draws one widget in its turn, so that it is clipped and covered like all else."""
        if widget.drawable_shape.has_fresh_surface():
            widget.on_fresh_drawable_shape_ready()
        self.drawn.append((widget, widget.image))
        if widget.image:
            self._painter.surface.blit(widget.image, widget.rect, None, pygame.BLEND_PREMULTIPLIED)

    def advance(self, elapsed: float, pointer: Point, in_use: bool) -> None:
        """Updates the toolkit, unless nothing has been made or pointed at for a while."""
        self.mouse_position = pointer
        if in_use or Rect(pointer, (1, 1)).collideobjects([it[0] for it in self._alive.values()]):
            self._still_for = 0
        if self._still_for <= _SETTLING_SECONDS:
            self.update(elapsed)
        self._still_for += elapsed

    def handle(self, event: Event) -> None:
        self.mouse_position = event.pos
        self.process_events(event)

    def sweep(self) -> None:
        """Drops the widgets that this frame didn't ask for."""
        for name in self._alive.keys() - self.asked:
            self._alive.pop(name)[0].kill()
        self.asked, self.drawn = [], []
        parts = set(self.ui_group.sprites())
        for dead in self._parts - parts:
            # Its reference cycles would keep megabytes of surfaces until a rare full collection.
            dead.drawable_shape = dead.image = None
        self._parts = parts

"""Places the board in the window, and handles zooming, panning and pointing for every mode."""

from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakKeyDictionary

import pygame
from pygame import Event, Rect

from editor.drawing import board, marks
from editor.drawing.axes import draw_axes
from editor.drawing.camera import Camera, View
from editor.drawing.painter import Painter, Point
from editor.game.grid import Cell, Grid
from editor.ui.kit import keys
from editor.workspace.editing.document import Document
from editor.workspace.editing.session import Session
from editor.workspace.storage.settings import Settings

_SWIPE_PIXELS = 40
_SWIPE_SECONDS = 0.6
_STEPS_PER_PINCH = 25


class BoardView:
    def __init__(self, session: Session, settings: Settings) -> None:
        self._session, self._settings = session, settings
        self._cameras: WeakKeyDictionary[Document, Camera] = WeakKeyDictionary()
        self.area = Rect(0, 0, 400, 400)
        """The board was last drawn in this area, which is in pixels."""
        self.pointer: Point | None = None
        """This is None while the pointer is outside the board's area."""
        self.shown = True
        self.space_held = False
        self._pan_button: int | None = None
        self._zoom_remainder = 0.0
        self._pan_seconds_left = self._scroll_seconds_left = 0.0

    @property
    def camera(self) -> Camera:
        document = self._session.document
        return self._cameras.get(document) or self._cameras.setdefault(document, Camera())

    @property
    def view(self) -> View:
        return self.camera.view(self._grid, self.area)

    @property
    def hovered(self) -> Cell | None:
        cell = self.view.cell_at(self.pointer) if self.pointer else None
        return cell if cell and cell in self._grid else None

    @property
    def _grid(self) -> Grid:
        return self._session.document.grid

    def zoom(self, steps: int) -> None:
        self.camera.zoom(self._grid, self.area, steps, self.pointer or self.area.center)

    def pan(self, by: tuple[float, float]) -> None:
        self.camera.pan(self._grid, self.area, by)

    def reveal(self, cell: tuple[float, float]) -> None:
        self.camera.reveal(self._grid, self.area, cell)

    def update(self, elapsed: float, pointer: Point | None) -> None:
        self._pan_seconds_left -= elapsed
        self._scroll_seconds_left -= elapsed
        self.pointer = (
            pointer if self.shown and pointer and self.area.collidepoint(pointer) else None
        )

    def settle(self) -> None:
        self._pan_button = None

    def handle(self, event: Event) -> bool:
        if event.type == pygame.MOUSEWHEEL and self.pointer:
            self._turn_wheel(event.x, event.y)
        elif event.type == pygame.MULTIGESTURE and self.pointer and event.num_fingers == 2:
            if (
                self._scroll_seconds_left <= 0
            ):  # Two scrolling fingers also drift together and apart.
                self._zoom_gradually(event.pinched * _STEPS_PER_PINCH)
        elif event.type == pygame.MOUSEBUTTONDOWN and self._starts_pan(event):
            self._pan_button = event.button
        elif event.type == pygame.MOUSEMOTION and self._pan_button:
            self.pan(event.rel)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == self._pan_button:
            self._pan_button = None
        else:
            return False
        return True

    def _starts_pan(self, event: Event) -> bool:
        grabs = event.button == pygame.BUTTON_LEFT and self.space_held
        return (grabs or event.button == pygame.BUTTON_MIDDLE) and self.pointer is not None

    def _turn_wheel(self, across: float, down: float) -> None:
        """Zooms, or pans if a sideways part shows that this is a trackpad. Ctrl always zooms."""
        self._scroll_seconds_left = _SWIPE_SECONDS
        if across:
            self._pan_seconds_left = _SWIPE_SECONDS
        if (
            self._pan_seconds_left > 0 or self._settings.scrolling_pans
        ) and not keys.control_held():
            self._pan_seconds_left = _SWIPE_SECONDS
            self.pan((-across * _SWIPE_PIXELS, down * _SWIPE_PIXELS))
        else:
            self._zoom_gradually(down)

    def _zoom_gradually(self, amount: float) -> None:
        self._zoom_remainder += amount
        if steps := int(self._zoom_remainder):
            self._zoom_remainder -= steps
            self.zoom(steps)

    @contextmanager
    def drawing(
        self, painter: Painter, area: Rect, grid: Grid, axes: bool = True
    ) -> Iterator[tuple[Painter, View]]:
        """Draws the terrain, then yields a painter in pixels for what stands on it."""
        self.area, pixels = painter.pixels(area), painter.in_pixels()
        with painter.clipped(area):
            view = self.view
            for margin in _around(view.board(grid), self.area):
                pixels.box(margin, painter.theme.backdrop)
            board.draw_terrain(painter.surface, view, grid, painter.theme)
            if axes:
                draw_axes(pixels, view, grid)
            yield pixels, view
            marks.point_at(pixels, view, self._session.document.pointed)


def _around(inner: Rect, outer: Rect) -> list[Rect]:
    """Returns the parts of `outer` that lie outside `inner`."""
    if not (inner := inner.clip(outer)):
        return [outer]
    return [
        Rect(outer.topleft, (outer.width, inner.top - outer.top)),
        Rect(outer.left, inner.bottom, outer.width, outer.bottom - inner.bottom),
        Rect(outer.left, inner.top, inner.left - outer.left, inner.height),
        Rect(inner.topright, (outer.right - inner.right, inner.height)),
    ]

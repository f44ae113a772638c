"""Decides where the board lies on a surface, and how large its tiles are."""

from dataclasses import dataclass
from functools import lru_cache

from pygame import Rect

from editor.drawing.painter import Point
from editor.drawing.sprites import TILE_SIZES, size_within
from editor.game.grid import Cell, Grid

_MARGIN = 4
_KEPT_IN_SIGHT = 48
_ROOMY_TILE = 36


@dataclass(frozen=True, slots=True)
class View:
    origin: Point
    """This is the top left of cell (0, 0). The border lies outside it."""
    tile: int

    def rect(self, cell: Cell) -> Rect:
        x, y = self.origin
        return Rect(x + cell[0] * self.tile, y + cell[1] * self.tile, self.tile, self.tile)

    def centre(self, cell: tuple[float, float]) -> Point:
        x, y = self.origin
        return x + int((cell[0] + 0.5) * self.tile), y + int((cell[1] + 0.5) * self.tile)

    def cell_at(self, point: Point) -> Cell:
        return (point[0] - self.origin[0]) // self.tile, (point[1] - self.origin[1]) // self.tile

    def board(self, grid: Grid) -> Rect:
        """Returns the area of the whole board, including its border."""
        return self.rect((-1, -1)).union(self.rect(grid.size))


def fitted(grid: Grid, area: Rect) -> View:
    """Returns the largest view that shows the whole board in the middle of the area."""
    return _fitted(grid.width, grid.height, area.size, area.center)


@lru_cache(maxsize=8)
def _fitted(width: int, height: int, room: Point, centre: Point) -> View:
    across, down = (side - 2 * _MARGIN for side in room)
    tile = size_within(min(across // (width + 2), down // (height + 2)))
    tighter = size_within(min(across // (width + 2), room[1] // (height + 1)))
    if tile < min(tighter, _ROOMY_TILE):
        # A tall level gives up the foot of its border, which says nothing, for larger tiles.
        top = centre[1] - room[1] // 2 + tighter
        return View((centre[0] - width * tighter // 2, top), tighter)
    return View((centre[0] - width * tile // 2, centre[1] - height * tile // 2), tile)


def gains_from(grid: Grid, area: Rect, other: Rect) -> bool:
    """Returns whether the board's tiles are small in this area, and larger in the other."""
    return fitted(grid, area).tile < min(fitted(grid, other).tile, _ROOMY_TILE)


class Camera:
    """Fits the board to its area until the user zooms or pans."""

    def __init__(self) -> None:
        self._chosen: View | None = None
        """Its origin is relative to the area's centre, so that it survives a resize."""

    @property
    def fits(self) -> bool:
        return self._chosen is None

    def view(self, grid: Grid, area: Rect) -> View:
        if self._chosen is None:
            return fitted(grid, area)
        (x, y), tile = self._chosen.origin, self._chosen.tile
        inner = area.inflate(-2 * _KEPT_IN_SIGHT, -2 * _KEPT_IN_SIGHT)
        x = max(inner.left - grid.width * tile, min(inner.right, x + area.centerx))
        y = max(inner.top - grid.height * tile, min(inner.bottom, y + area.centery))
        return View((x, y), tile)

    def fit(self) -> None:
        self._chosen = None

    def pan(self, grid: Grid, area: Rect, by: tuple[float, float]) -> None:
        view = self.view(grid, area)
        self._choose(view.origin[0] + by[0], view.origin[1] + by[1], view.tile, area)

    def zoom(self, grid: Grid, area: Rect, steps: int, around: Point) -> None:
        view = self.view(grid, area)
        index = max(0, min(len(TILE_SIZES) - 1, TILE_SIZES.index(view.tile) + steps))
        growth = TILE_SIZES[index] / view.tile
        x, y = (at + (start - at) * growth for at, start in zip(around, view.origin, strict=True))
        self._choose(x, y, TILE_SIZES[index], area)

    def reveal(self, grid: Grid, area: Rect, cell: tuple[float, float]) -> None:
        """Pans just enough to show this cell, if the user has zoomed in."""
        view = self.view(grid, area)
        spot = Rect(0, 0, 3 * view.tile, 3 * view.tile)
        spot.center = view.centre(cell)
        if not self.fits and not area.contains(spot):
            shown = spot.clamp(area)
            self.pan(grid, area, (shown.x - spot.x, shown.y - spot.y))

    def _choose(self, x: float, y: float, tile: int, area: Rect) -> None:
        self._chosen = View((round(x) - area.centerx, round(y) - area.centery), tile)

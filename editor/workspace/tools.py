"""Gestures on the board. Each gives the whole grid as it would be, so the preview is the edit."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from editor.game.grid import Cell, Grid
from editor.game.tiles import UNIQUE, Tile


class Gesture(ABC):
    @property
    @abstractmethod
    def label(self) -> str:
        """For the undo history."""

    @abstractmethod
    def reach(self, cell: Cell) -> Grid:
        """The pointer has moved here."""

    def release(self, cell: Cell) -> Grid:
        return self.reach(cell)


def line_cells(start: Cell, end: Cell) -> list[Cell]:
    """Side by side, never corner to corner, so that a painted corridor can be walked."""
    (x, y), across, down = start, abs(end[0] - start[0]), abs(end[1] - start[1])
    step_x, step_y = (1 if end[0] > x else -1), (1 if end[1] > y else -1)
    cells = [start]
    while (x, y) != end:
        if (2 * abs(x - start[0]) + 1) * down < (2 * abs(y - start[1]) + 1) * across:
            x += step_x
        else:
            y += step_y
        cells.append((x, y))
    return cells


def nearest_inside(grid: Grid, cell: Cell) -> Cell:
    return max(0, min(grid.width - 1, cell[0])), max(0, min(grid.height - 1, cell[1]))


def placed(grid: Grid, tile: Tile, cell: Cell) -> Grid:
    """The player or the exit put here, and taken from wherever else it was."""
    return grid.painted(dict.fromkeys(grid.find(tile), Tile.EMPTY) | {cell: tile})


@dataclass
class Brush(Gesture):
    grid: Grid
    tile: Tile
    last: Cell

    @property
    def label(self) -> str:
        return "erase" if self.tile is Tile.EMPTY else f"paint {self.tile.label}"

    def reach(self, cell: Cell) -> Grid:
        self.grid = self.grid.painted(dict.fromkeys(line_cells(self.last, cell), self.tile))
        self.last = cell
        return self.grid


@dataclass
class Place(Gesture):
    """The brush for the player and the exit: only where the pointer ends counts."""

    grid: Grid
    tile: Tile

    @property
    def label(self) -> str:
        return f"place {self.tile.label}"

    def reach(self, cell: Cell) -> Grid:
        return placed(self.grid, self.tile, nearest_inside(self.grid, cell))


@dataclass
class Drag(Gesture):
    """Carries a player or an exit. A click that goes nowhere is left to `click`."""

    grid: Grid
    origin: Cell
    click: Gesture
    _at: Cell | None = field(default=None, init=False)

    @property
    def label(self) -> str:
        return f"move {self.grid[self.origin].label}" if self._at else self.click.label

    def reach(self, cell: Cell) -> Grid:
        cell = nearest_inside(self.grid, cell)
        if self._at is None and cell == self.origin:
            return self.grid
        blocked = cell != self.origin and self.grid[cell] in UNIQUE
        self._at = (self._at or self.origin) if blocked else cell
        return self.grid.painted({self.origin: Tile.EMPTY, self._at: self.grid[self.origin]})

    def release(self, cell: Cell) -> Grid:
        return self.reach(cell) if self._at else self.click.reach(self.origin)

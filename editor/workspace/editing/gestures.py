"""Defines the board's gestures. Each returns the whole level, so the preview is the edit."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from editor.game.grid import Cell, Grid
from editor.game.intentions import carried
from editor.game.level import Level
from editor.game.tiles import UNIQUE, Tile

Ink = Callable[[Level, Iterable[Cell]], Level]
"""An ink applies an edit to the cells that a gesture covers."""
Shape = Callable[[Cell, Cell], Iterable[Cell]]


@dataclass
class Gesture(ABC):
    label: str
    """The undo history shows this name."""
    level: Level

    @abstractmethod
    def reach(self, cell: Cell) -> Level:
        """Returns the level as it would be with the pointer on this cell."""

    def release(self, cell: Cell) -> Level:
        return self.reach(cell)


def line_cells(start: Cell, end: Cell) -> list[Cell]:
    """Returns a line of cells with no diagonal steps, so that a painted corridor is walkable."""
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


def block_cells(start: Cell, end: Cell) -> list[Cell]:
    (left, right), (top, bottom) = sorted((start[0], end[0])), sorted((start[1], end[1]))
    return [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]


def rectangle_cells(start: Cell, end: Cell) -> list[Cell]:
    corners = (start[0], end[1]), (end[0], start[1])
    return [
        cell for corner in corners for side in (start, end) for cell in line_cells(corner, side)
    ]


def flood_cells(grid: Grid, start: Cell) -> set[Cell]:
    """Returns the cells that are connected to `start` and hold the same tile."""
    width, tiles, kind = grid.width, grid.tiles, grid[start]
    found, queue = {start}, [start]
    for x, y in queue:
        for near in (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1):
            if near not in found and near in grid and tiles[near[1] * width + near[0]] == kind:
                found.add(near)
                queue.append(near)
    return found


def nearest_inside(grid: Grid, cell: Cell) -> Cell:
    return max(0, min(grid.width - 1, cell[0])), max(0, min(grid.height - 1, cell[1]))


def repainted(level: Level, changes: dict[Cell, Tile]) -> Level:
    return replace(level, grid=level.grid.painted(changes))


def with_pins_moved(level: Level, places: dict[Cell, Cell]) -> Level:
    """Moves the intentions on these cells, so that they stay with their items."""
    pinned = carried(level.intentions, level.grid, lambda cell: places.get(cell, cell))
    return replace(level, intentions=pinned)


@dataclass
class Brush(Gesture):
    ink: Ink
    last: Cell

    def reach(self, cell: Cell) -> Level:
        self.level, self.last = self.ink(self.level, line_cells(self.last, cell)), cell
        return self.level


@dataclass
class Stretch(Gesture):
    """Draws a shape from the cell where the gesture began to the pointer."""

    ink: Ink
    shape: Shape
    start: Cell

    def reach(self, cell: Cell) -> Level:
        grid = self.level.grid
        ends = nearest_inside(grid, self.start), nearest_inside(grid, cell)
        return self.ink(self.level, self.shape(*ends))


@dataclass
class Place(Gesture):
    """Moves the player or the exit from wherever it was to the pointer."""

    tile: Tile

    def reach(self, cell: Cell) -> Level:
        grid = self.level.grid
        vacated = dict.fromkeys(grid.find(self.tile), Tile.EMPTY)
        return repainted(self.level, vacated | {nearest_inside(grid, cell): self.tile})


@dataclass
class Drag(Gesture):
    """Moves the tile under the pointer. If the pointer never moves, `click` runs instead."""

    origin: Cell
    click: Gesture | None = None
    _at: Cell | None = field(default=None, init=False)

    def reach(self, cell: Cell) -> Level:
        grid = self.level.grid
        cell = nearest_inside(grid, cell)
        if self._at is None and cell == self.origin:
            return self.level
        blocked = cell != self.origin and grid[cell] in UNIQUE
        self._at = (self._at or self.origin) if blocked else cell
        moved = repainted(self.level, {self.origin: Tile.EMPTY, self._at: grid[self.origin]})
        return with_pins_moved(moved, {self.origin: self._at})

    def release(self, cell: Cell) -> Level:
        if self._at or not self.click:
            return self.reach(cell)
        self.label = self.click.label
        return self.click.reach(self.origin)

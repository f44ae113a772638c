"""Holds a selected rectangle. It floats, so the tiles that it passes over come back."""

from dataclasses import dataclass, replace
from typing import Self

from editor.game.grid import Cell, Grid
from editor.game.level import Level
from editor.game.tiles import UNIQUE, Tile
from editor.game.transforms import TURNS, turned_grid
from editor.workspace.editing.gestures import (
    block_cells,
    nearest_inside,
    repainted,
    with_pins_moved,
)


@dataclass(frozen=True, slots=True)
class Selection:
    corner: Cell
    patch: Grid
    beneath: Level
    """This is the level without the patch."""
    pins: tuple[tuple[Cell, Cell], ...] = ()
    """For each selected cell with an intention, where it was and where it is in the patch."""

    @classmethod
    def of(cls, level: Level, start: Cell, end: Cell) -> Self:
        cells = block_cells(nearest_inside(level.grid, start), nearest_inside(level.grid, end))
        (left, top), (right, bottom) = cells[0], cells[-1]
        patch = Grid(right - left + 1, bottom - top + 1, bytes(map(level.grid.__getitem__, cells)))
        pinned = {cell for each in level.intentions for cell in each.cells}.intersection(cells)
        pins = tuple(((x, y), (x - left, y - top)) for x, y in sorted(pinned))
        return cls((left, top), patch, repainted(level, dict.fromkeys(cells, Tile.EMPTY)), pins)

    @classmethod
    def pasted(cls, level: Level, patch: Grid, near: Cell) -> "Selection":
        """Floats a patch, which must fit. Its player or exit replaces the existing one."""
        doubled = level.grid.find(*(tile for tile in UNIQUE if patch.count(tile)))
        return cls(near, patch, repainted(level, dict.fromkeys(doubled, Tile.EMPTY))).moved_to(near)

    @property
    def tiles(self) -> dict[Cell, Tile]:
        left, top = self.corner
        return {(left + x, top + y): self.patch[x, y] for x, y in self.patch.cells()}

    @property
    def level(self) -> Level:
        left, top = self.corner
        places = {was: (left + x, top + y) for was, (x, y) in self.pins}
        return with_pins_moved(repainted(self.beneath, self.tiles), places)

    def __contains__(self, cell: Cell) -> bool:
        return (cell[0] - self.corner[0], cell[1] - self.corner[1]) in self.patch

    def moved_to(self, corner: Cell) -> "Selection":
        """Returns the selection moved as near to `corner` as it can go without cropping."""
        room = self.beneath.grid
        x = max(0, min(room.width - self.patch.width, corner[0]))
        y = max(0, min(room.height - self.patch.height, corner[1]))
        return replace(self, corner=(x, y))

    def turned(self, turn: str) -> "Selection | None":
        """Returns the selection turned about its centre, or None if it would not fit."""
        patch = turned_grid(self.patch, turn)
        if not fits(patch, self.beneath.grid):
            return None
        shift = int((self.patch.width - patch.width) / 2)
        pins = tuple((was, TURNS[turn](cell, self.patch.size)) for was, cell in self.pins)
        corner = self.corner[0] + shift, self.corner[1] - shift
        return replace(self, patch=patch, pins=pins).moved_to(corner)


def fits(patch: Grid, room: Grid) -> bool:
    return patch.width <= room.width and patch.height <= room.height

"""Whole-level changes. Locks, intentions and the places that a lesson names follow their tiles."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from editor.game import intentions
from editor.game.grid import Cell, Grid
from editor.game.level import Level, Step
from editor.game.step_cells import carried, tiles_of, with_tiles
from editor.game.tiles import Tile
from editor.game.variants import Variant

Size = tuple[int, int]
Turn = Callable[[Cell, Size], Cell]
"""A turn maps a cell of a grid of this size to the cell where it ends up."""

TURNS: dict[str, Turn] = {
    "flip across": lambda cell, size: (size[0] - 1 - cell[0], cell[1]),
    "flip down": lambda cell, size: (cell[0], size[1] - 1 - cell[1]),
    "rotate": lambda cell, size: (size[1] - 1 - cell[1], cell[0]),
}
_SWAP = bytes([1, 0, *range(2, 256)])


def turned_grid(grid: Grid, turn: str) -> Grid:
    size = (grid.height, grid.width) if turn == "rotate" else grid.size
    return Grid(*size, bytes(map(grid.tiles.__getitem__, _sources(grid.size, turn))))


@lru_cache(maxsize=64)
def _sources(size: Size, turn: str) -> list[int]:
    """Returns where each tile of a turned grid was before, as an index into its tiles."""

    def row_and_column_after(index: int) -> Cell:
        x, y = TURNS[turn]((index % size[0], index // size[0]), size)
        return y, x

    return sorted(range(size[0] * size[1]), key=row_and_column_after)


def turned(level: Level, turn: str) -> Level:
    grid = turned_grid(level.grid, turn)
    variant = level.variant.changed(width=grid.width, height=grid.height)
    return _moved(level, grid, variant, lambda cell: TURNS[turn](cell, level.grid.size))


def _moved(level: Level, grid: Grid, variant: Variant, place: Callable[[Cell], Cell]) -> Level:
    locks = frozenset(cell for cell in map(place, level.locks) if cell in grid)
    lesson = tuple(carried(step, level.grid, grid, place) for step in level.lesson)
    pinned = intentions.carried(level.intentions, grid, place)
    return replace(level, grid=grid, variant=variant, locks=locks, lesson=lesson, intentions=pinned)


def anchor_shift(old: Size, new: Size, anchor: Cell) -> Cell:
    """Returns how far the tiles move when a grid is resized.

    `anchor` is 0, 1 or 2 on each axis: start, middle or end.
    """
    return (new[0] - old[0]) * anchor[0] // 2, (new[1] - old[1]) * anchor[1] // 2


def with_variant(level: Level, variant: Variant, anchor: Cell = (0, 0)) -> Level:
    """Crops the level to the variant's size, or grows it with solid ground."""
    dx, dy = anchor_shift(level.grid.size, variant.size, anchor)
    moved = {(x + dx, y + dy): level.grid[x, y] for x, y in level.grid.cells()}
    grid = Grid.filled(*variant.size, Tile.SOLID).painted(moved)
    return _moved(level, grid, variant, lambda cell: (cell[0] + dx, cell[1] + dy))


def swapped(level: Level) -> Level:
    """Exchanges tiles 0 and 1, which gym-pcgrl has the other way round."""

    def swap(step: Step) -> Step:
        tiles = tiles_of(step, level.grid) or {}
        others = {cell: Tile(_SWAP[tile]) for cell, tile in tiles.items()}
        return step if others == tiles else with_tiles(step, others)

    grid = replace(level.grid, tiles=level.grid.tiles.translate(_SWAP))
    return replace(level, grid=grid, lesson=tuple(map(swap, level.lesson)))


def symmetries(grid: Grid) -> list[Grid]:
    """Returns the grid and its three turns, and then the mirror image of each."""
    turns = [grid]
    for _ in range(3):
        turns.append(turned_grid(turns[-1], "rotate"))
    return [*turns, *(turned_grid(each, "flip across") for each in turns)]

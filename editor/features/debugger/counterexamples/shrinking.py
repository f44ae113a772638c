"""Shrinks a level, one change at a time, for as long as the solver still fails on it."""

from collections.abc import Callable, Iterator
from itertools import product

from editor.features.debugger.counterexamples.small_levels import open_tiles, without_pockets
from editor.features.debugger.counterexamples.trials import Trial
from editor.game.grid import Cell, Grid
from editor.game.rules import MOVES, neighbour, replay
from editor.game.tiles import ITEMS, UNIQUE, Tile

_MOST_TILES_FOR_PAIRS = 14


def size_of(grid: Grid) -> tuple[int, ...]:
    """Returns a key by which a smaller level sorts first. A row is easier to read than a column."""
    return open_tiles(grid), len(grid.tiles), grid.count(*ITEMS), grid.count(Tile.OGRE), grid.height


def shrunk(trial: Trial, fails_on: Callable[[Grid], Trial | None]) -> Iterator[Trial]:
    """Yields ever smaller failures, until no single change or pair of changes gives another."""
    tried = {trial.grid}
    while True:
        size = size_of(trial.grid)
        for grid in _changes(trial):
            if grid.has_ends and grid not in tried and size_of(grid) < size:
                tried.add(grid)
                if smaller := fails_on(grid):
                    yield (trial := smaller)
                    break
        else:
            return


def _changes(trial: Trial) -> Iterator[Grid]:
    """Yields the boldest changes first."""
    grid = trial.grid
    walked = {
        cell for r in (trial.route, trial.puzzle.shortest) for cell in replay(grid, r or "").path
    }
    yield _filled(grid, [cell for cell in grid.cells() if cell not in walked], Tile.SOLID)
    yield grid.painted(dict.fromkeys(grid.find(Tile.TREASURE), Tile.EMPTY))
    yield without_pockets(grid)
    yield from without_a_line(grid)
    yield from _with_an_end_moved(grid)
    yield from _with_fewer_tiles(grid)
    yield from _straightened(grid)
    yield _transposed(grid)
    if open_tiles(grid) <= _MOST_TILES_FOR_PAIRS:
        # Two goblins may become one ogre, or an enemy may go together with its potion.
        for smaller in map(without_pockets, (*without_a_line(grid), *_with_fewer_tiles(grid))):
            for cell, tile in product(smaller.find(*ITEMS), (Tile.EMPTY, Tile.GOBLIN, Tile.OGRE)):
                yield smaller.painted({cell: tile})


def _filled(grid: Grid, cells: list[Cell], tile: Tile) -> Grid:
    return grid.painted({cell: tile for cell in cells if grid[cell] not in UNIQUE})


def _transposed(grid: Grid) -> Grid:
    return Grid.from_rows(list(zip(*grid.rows(), strict=True)))


def without_a_line(grid: Grid) -> Iterator[Grid]:
    rows = grid.rows()
    for y in range(grid.height) if grid.height > 1 else ():
        yield Grid.from_rows(rows[:y] + rows[y + 1 :])
    for x in range(grid.width) if grid.width > 1 else ():
        yield Grid.from_rows([row[:x] + row[x + 1 :] for row in rows])


def _with_an_end_moved(grid: Grid) -> Iterator[Grid]:
    for end, move in product(grid.find(*UNIQUE), MOVES):
        if grid[target := neighbour(end, move)] is not Tile.SOLID:
            yield grid.painted({end: Tile.SOLID, target: grid[end]})


def _with_fewer_tiles(grid: Grid) -> Iterator[Grid]:
    """Simplifies half of the tiles at once, then each quarter, and so on down to single tiles."""
    cells = grid.find(Tile.EMPTY, *ITEMS)
    count = max(1, len(cells) // 2) if len(cells) > _MOST_TILES_FOR_PAIRS else 1
    while count:
        for start, tile in product(range(0, len(cells), count), (Tile.SOLID, Tile.EMPTY)):
            yield _filled(grid, cells[start : start + count], tile)
        count //= 2
    for cell in grid.find(Tile.OGRE):
        yield grid.painted({cell: Tile.GOBLIN})


def _straightened(grid: Grid) -> Iterator[Grid]:
    """Lays a level that is one winding corridor out as a row, from either end."""
    cells = {cell for cell in grid.cells() if grid[cell] is not Tile.SOLID}
    beside = {cell: cells.intersection(neighbour(cell, move) for move in MOVES) for cell in cells}
    for end in sorted(cell for cell in cells if len(beside[cell]) == 1):
        corridor = [end]
        while len(onward := beside[corridor[-1]].difference(corridor)) == 1:
            corridor += onward
        if len(corridor) == len(cells) <= max(grid.size) * 2:
            yield Grid.from_rows([[int(grid[cell]) for cell in corridor]])

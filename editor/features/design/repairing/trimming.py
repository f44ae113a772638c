"""Helps the benchmark's solver without touching the shortest win.

The solver gives up where there are too many states, and each tile and item beside the route
adds some. So all of them are walled up, and then as many are opened again as the solver can bear.
"""

from collections.abc import Iterator

from editor.features.design.repairing.goals import GoalCheck
from editor.features.design.repairing.ranking import path_of
from editor.features.design.steps import StepBudget
from editor.game.grid import Cell, Grid
from editor.game.rules import MOVES, neighbour
from editor.game.terrain import Terrain
from editor.game.tiles import ENEMIES, ITEMS, Tile

_FIRST_TO_RETURN = (frozenset({Tile.EMPTY}), ENEMIES, ITEMS)
"""Each makes one attempt. Floor saves the most tiles, and enemies make the false ways."""


def trimmed(check: GoalCheck, sound: Grid, budget: StepBudget) -> Iterator[Grid]:
    """Yields trimmed versions of a grid that passes the design rules. Raises Spent."""
    measurements, locks = check.measurements, check.measurements.locks
    shortest = measurements.shortest(sound, budget)
    if not shortest.route:
        return
    terrain = Terrain(sound)
    traps = measurements.intentions.ground_of_traps(sound, budget)
    kept = [*path_of(sound, shortest.route), *traps]
    kept += _ways_to(measurements.intentions.pinned, kept, terrain)
    distances = terrain.distances(map(terrain.place, [*kept, *locks]))
    aside = [cell for cell in sound.cells() if sound[cell] and distances[terrain.place(cell)]]
    aside.sort(key=lambda cell: distances[terrain.place(cell)])

    def passes(grid: Grid) -> bool:
        # A wall or a lost potion beside a shortest win leaves that win the shortest.
        measurements.remember(grid, shortest)
        return check.is_met(grid, budget)

    def reopened(grid: Grid, cell: Cell) -> Grid:
        lure = sound[cell] in (Tile.POTION, Tile.TREASURE)
        tiles = (sound[cell], Tile.EMPTY) if lure else (sound[cell],)
        return next(filter(passes, (grid.painted({cell: tile}) for tile in tiles)), grid)

    if not passes(bare := sound.painted(dict.fromkeys(aside, Tile.SOLID))):
        return
    for first in _FIRST_TO_RETURN:
        grid, waiting = bare, sorted(aside, key=lambda cell: sound[cell] not in first)
        while cell := next((c for c in waiting if _touches_floor(grid, c)), None):
            budget.spend(len(waiting))
            waiting.remove(cell)
            grid = reopened(grid, cell)
        yield grid


def _ways_to(cells: frozenset[Cell], kept: list[Cell], terrain: Terrain) -> list[Cell]:
    """Returns the floor that joins each of the cells to those that are kept."""
    distances, ways = terrain.distances(map(terrain.place, kept)), []
    for place in map(terrain.place, cells):
        for _ in range(distances[place]):
            place = min((place + step for step in terrain.steps), key=distances.__getitem__)
            ways.append(terrain.cell(place))
    return ways


def _touches_floor(grid: Grid, cell: Cell) -> bool:
    return any(grid[neighbour(cell, move)] for move in MOVES)

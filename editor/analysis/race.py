"""Several searches on one level, recorded so that they can be shown side by side."""

from array import array
from dataclasses import dataclass

from editor.analysis.explain import why_not_searched
from editor.analysis.solvers import METHODS
from editor.analysis.trace import recordable_pops
from editor.benchmark.recording import record
from editor.benchmark.solver import solver_runs
from editor.game.errors import InputError
from editor.game.grid import Grid
from editor.game.pulse import Pulse, keep_going
from editor.search.budget import Budget, NoWin, Outcome, Spent, Won
from editor.search.dungeon import Dungeon
from editor.search.shortest import shortest_win

EXACT = "exact"
RACERS = {
    **{
        name: METHODS[name].title for name in ("breadth-first", "astar", "weighted-astar", "greedy")
    },
    EXACT: "Exact",
}
USUAL_RACERS = ("breadth-first", "astar", "greedy", EXACT)
_MOST_EXACT_POPS = 200_000


@dataclass(frozen=True, slots=True)
class Racer:
    title: str
    tiles: "array[int]"
    """Of each pop, as an index into the grid's tiles."""
    outcome: Outcome


def race(
    grid: Grid, budget: int, names: tuple[str, ...], pulse: Pulse = keep_going
) -> tuple[Racer, ...]:
    """The benchmark's stages stop at their budget. Raises InputError where they don't run."""
    if not solver_runs(grid):
        raise InputError(why_not_searched(grid).rstrip("."))
    return tuple(
        _exact(grid, pulse) if name == EXACT else _stage(grid, budget, name, pulse)
        for name in names
    )


def _stage(grid: Grid, budget: int, name: str, pulse: Pulse) -> Racer:
    stage = METHODS[name].stage
    assert stage
    recording, _ = record(grid, stage, min(budget, recordable_pops(grid)), pulse)
    result = recording.result
    assert result
    lost = NoWin.IMPOSSIBLE if result.exhausted else NoWin.UNDECIDED
    tiles = array("i", map(recording.tile.__getitem__, recording.pops))
    return Racer(RACERS[name], tiles, Won(result.route) if result.won else lost)


def _exact(grid: Grid, pulse: Pulse) -> Racer:
    dungeon, tiles = Dungeon(grid), array("i")

    def watch(place: int) -> None:
        if len(tiles) == _MOST_EXACT_POPS:
            raise Spent
        x, y = dungeon.terrain.cell(place)
        tiles.append(y * grid.width + x)

    return Racer(RACERS[EXACT], tiles, shortest_win(Budget(pulse=pulse), dungeon, watch))


def race_length(racers: tuple[Racer, ...]) -> int:
    return max(len(racer.tiles) for racer in racers)

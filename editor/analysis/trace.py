"""The benchmark's search on a level, recorded stage by stage, with why each stage failed."""

from collections import Counter
from dataclasses import dataclass

from editor.benchmark.recording import NEVER, Fate, Recording, record
from editor.benchmark.solver import HEALTH_WEIGHT, STAGES, Stage, solve
from editor.game.grid import Cell, Grid
from editor.game.pulse import Pulse, keep_going
from editor.game.rules import MOVES, Run, State, replay
from editor.game.tiles import ENEMIES, ITEMS
from editor.game.words import counted, percent
from editor.search.budget import Budget, Won
from editor.search.dungeon import Dungeon
from editor.search.shortest import shortest_win

_MOST_POPS = 100_000
_MOST_ITEM_ENTRIES = 30_000_000  # Each recorded state holds the items that it has taken.
_SECONDS_FOR_SHORTEST = 2


@dataclass(frozen=True, slots=True)
class StageTrace:
    recording: Recording
    diagnosis: str
    missed: Cell | None = None
    """Where the shortest win takes a step that this stage never got round to."""


def recordable_pops(grid: Grid) -> int:
    return min(_MOST_POPS, _MOST_ITEM_ENTRIES // (1 + grid.count(*ITEMS)))


def trace_search(
    grid: Grid, budget: int, only: Stage | None, pulse: Pulse = keep_going
) -> tuple[StageTrace, ...]:
    """One stage, or all that the benchmark runs. None at all where its solver doesn't run."""
    if not (solution := solve(grid, budget, pulse)):
        return ()
    limit = min(budget, recordable_pops(grid))
    shortest = shortest_win(Budget(_SECONDS_FOR_SHORTEST, pulse=pulse), Dungeon(grid))
    best = replay(grid, shortest.route) if isinstance(shortest, Won) else None
    traces = []
    for stage in [only] if only else STAGES[: len(solution.pops)]:
        recording, expanded = record(grid, stage, limit, pulse)
        traces.append(_diagnosed(recording, expanded, best, cut_short=limit < budget))
    return tuple(traces)


def _diagnosed(
    recording: Recording, expanded: dict[State, int], best: Run | None, cut_short: bool
) -> StageTrace:
    result, pops = recording.result, counted(len(recording.pops), "pop")
    assert result
    if result.won:
        text = f"Wins after {pops}, in {counted(len(result.route), 'move')}."
        if best and len(best.moves) < len(result.route):
            text += (
                f" The shortest win takes {len(best.moves)}: the first win found ends the search."
            )
        return StageTrace(recording, text)
    if result.exhausted:
        return StageTrace(
            recording, f"Tries every state in {pops}. The hero dies on every way out."
        )
    if cut_short:
        return StageTrace(recording, f"Only the first {pops} of this stage are recorded.")
    tiles = Counter(state.position for state in expanded)
    wasted = 1 - recording.fates.count(Fate.EXPANDED) / len(recording.pops)
    text = (
        f"Runs out of its {pops}. {percent(wasted)} go on repeats and deaths, the rest on "
        f"{counted(len(tiles), 'tile')} over and over, as each set of taken items is a new state."
    )
    if not best:
        return StageTrace(recording, text)
    move = next(index for index, state in enumerate(best.states) if state not in expanded)
    first_child = recording.parent.index(expanded[best.states[move - 1]], 1)
    node = first_child + list(MOVES).index(best.moves[move - 1])
    text += f"\nIt follows the shortest win for {move - 1} of {counted(len(best.moves), 'move')}. "
    return StageTrace(recording, text + _left_waiting(recording, node, best, move), best.path[move])


def _left_waiting(recording: Recording, node: int, best: Run, move: int) -> str:
    queued = [other for other, at in enumerate(recording.popped_at) if at == NEVER]
    if not recording.stage.best_first:
        ahead = counted(sum(other < node for other in queued), "older node")
        return f"Breadth-first must try every shorter walk first; the next move is behind {ahead}."
    ahead = counted(sum(recording.priority[n] < recording.priority[node] for n in queued), "node")
    met, parent = best.events[move - 1], recording.parent[node]
    if met in ENEMIES:
        cost = f"fights the {met.label}, and h adds {HEALTH_WEIGHT} for each health lost"
    elif recording.h(node) > recording.h(parent):
        cost = "leads away from the exit, which raises h"
    else:
        cost = "makes the route longer"
    return f"The next one {cost}. It stays in the queue, behind {ahead}."

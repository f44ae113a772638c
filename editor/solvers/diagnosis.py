"""Why a recorded search ended as it did."""

from dataclasses import replace

import numpy as np

from editor.benchmark.solver import HEALTH_WEIGHT
from editor.game.pulse import Pulse, keep_going
from editor.game.rules import Run, replay
from editor.game.tiles import ENEMIES
from editor.game.words import counted, percent
from editor.search.budget import Budget, Won
from editor.search.dungeon import Dungeon
from editor.search.shortest import shortest_win
from editor.solvers.solver import Answer, Question, Solver, best_answer
from editor.solvers.trace import NEVER, Ending, Fate, Trace

_SECONDS_FOR_SHORTEST = 2


def diagnosed_answer(solver: Solver, question: Question, pulse: Pulse = keep_going) -> Answer:
    """For a traced question."""
    answer, grid = best_answer(solver, question, pulse), question.grid
    if not answer.traces:
        return answer
    shortest = shortest_win(Budget(_SECONDS_FOR_SHORTEST, pulse=pulse), Dungeon(grid))
    best = replay(grid, shortest.route) if isinstance(shortest, Won) else None
    traces = (trace if trace.remark else _diagnosed(trace, best) for trace in answer.traces)
    return replace(answer, traces=tuple(traces))


def _diagnosed(trace: Trace, best: Run | None) -> Trace:
    pops = counted(len(trace.visited), "pop")
    if trace.ending is Ending.WON:
        moves = int(trace.depth[trace.visited[-1]])
        text = f"Wins after {pops}, in {counted(moves, 'move')}."
        if best and len(best.moves) < moves:
            text += f" The shortest win takes {len(best.moves)}."
        return replace(trace, remark=text)
    if trace.ending is Ending.EXHAUSTED:
        return replace(
            trace, remark=f"Tries every state in {pops}. The hero dies on every way out."
        )
    if trace.ending is Ending.CUT_SHORT:
        return replace(trace, remark=f"Only the first {pops} of this stage are recorded.")
    expanded = trace.visited[trace.fates == Fate.EXPANDED]
    tiles = counted(len(np.unique(trace.tile[expanded])), "tile")
    text = (
        f"Runs out of its {pops}. {percent(1 - len(expanded) / len(trace.visited))} go on repeats "
        f"and deaths, the rest on {tiles} over and over, as each set of taken items is a new state."
    )
    if not best:
        return replace(trace, remark=text)
    by_state, node, move = dict(zip(trace.state[expanded].tolist(), expanded, strict=True)), 0, 0
    while (parent := by_state.get(int(trace.state[node]))) is not None:
        move += 1
        children = np.flatnonzero(trace.parent == parent).tolist()
        node = next(child for child in children if trace.cell(child) == best.path[move])
    text += f"\nIt follows the shortest win for {move - 1} of {counted(len(best.moves), 'move')}. "
    return replace(trace, remark=text + _waiting(trace, node, best, move), missed=best.path[move])


def _waiting(trace: Trace, node: int, best: Run, move: int) -> str:
    queued = np.flatnonzero(trace.first_visit == NEVER)
    if "f" not in trace.figures:
        ahead = counted(int((queued < node).sum()), "older node")
        return f"Breadth-first must try every shorter walk first; the next move is behind {ahead}."
    h, f, met = trace.figures["h"], trace.figures["f"], best.events[move - 1]
    if met in ENEMIES:
        cost = f"fights the {met.label}, and h adds {HEALTH_WEIGHT} for each health lost"
    elif h[node] > h[trace.parent[node]]:
        cost = "leads away from the exit, which raises h"
    else:
        cost = "makes the route longer"
    ahead = counted(int((f[queued] < f[node]).sum()), "node")
    return f"The next one {cost}. It stays in the queue, behind {ahead}."

"""Records one stage of the benchmark's solver, by wrapping its queue."""

from __future__ import annotations

import contextlib
from dataclasses import replace
from typing import TYPE_CHECKING

from editor.benchmark.solver import HEALTH_WEIGHT, Stage, StageRunner
from editor.game.grid import Grid
from editor.game.rules import MOVES, State, Status, start_state, step
from editor.game.tiles import MAX_HEALTH, Tile
from editor.search.budget import Budget, Spent
from editor.solvers.traces.builder import TraceBuilder, recordable_visits
from editor.solvers.traces.call_log import CONSTANT
from editor.solvers.traces.fates import NO_NODE, Ending, Fate

if TYPE_CHECKING:
    from editor.solvers.traces.trace import Trace

_LETTERS = "".join(MOVES)
_FATES = {Status.LOSE: Fate.DEAD, Status.WIN: Fate.WON, Status.RUNNING: Fate.REPEATED}


def record(grid: Grid, stage: Stage, most_pops: int, budget: Budget) -> Trace:
    """Returns a trace that is cut short where memory or time allows no more."""
    builder, (real_push, real_pop) = TraceBuilder(grid), stage.new_queue()
    waiting: dict[int, list[int]] = {}
    states: list[State] = []
    depths: list[int] = []
    popped = NO_NODE

    def push(priority: float) -> None:
        if popped == NO_NODE:
            state, depth = start_state(grid), 0
        else:  # Its children come in fours.
            state, _ = step(grid, states[popped], _LETTERS[(len(states) - 1) % 4])
            depth = depths[popped] + 1
            builder.revise(Fate.EXPANDED)
        node = builder.add_state(popped, state)
        states.append(state)
        depths.append(depth)
        builder.note(node, "h", priority - stage.depth_weight * depth)
        if stage.best_first:
            builder.note(node, "f", priority)
        # A node's bumps into walls share one float, and are the same state.
        waiting.setdefault(id(priority), []).append(node)
        real_push(priority)

    def pop() -> float:
        nonlocal popped
        if builder.visit_count:
            budget.spend()
        priority = real_pop()
        popped = waiting[id(priority)].pop(0)
        if not waiting[id(priority)]:
            del waiting[id(priority)]
        builder.visit(popped, _FATES[states[popped].status])
        return priority

    limit, ending = min(most_pops, recordable_visits(grid)), Ending.CUT_SHORT
    with contextlib.suppress(Spent):
        result = StageRunner(grid).run(stage, limit, queue=(push, pop))
        if result.won or result.exhausted:
            ending = Ending.WON if result.won else Ending.EXHAUSTED
        elif limit == most_pops:
            ending = Ending.GAVE_UP
    return _with_terms(builder.finish(stage.name, ending))


def _with_terms(trace: Trace) -> Trace:
    """Adds the terms of h. The solver keeps only their sum, so they come from the states."""
    import numpy as np

    grid, (y, x) = trace.grid, np.divmod(trace.tile, trace.grid.width)
    exit_x, exit_y = grid.find(Tile.EXIT)[0]
    distance = abs(x - exit_x) + abs(y - exit_y)
    wounds = HEALTH_WEIGHT * (MAX_HEALTH - trace.health)
    constant = np.full(len(x), (grid.width + 2) * (grid.height + 2))
    treasure = trace.figures["h"] - distance - wounds - constant
    terms = {"distance": distance, "wounds": wounds, "treasure": treasure, CONSTANT: constant}
    return replace(
        trace, figures=trace.figures | {k: v.astype(np.float32) for k, v in terms.items()}
    )

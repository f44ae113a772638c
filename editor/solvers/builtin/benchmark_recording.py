"""A trace of one stage of the benchmark's solver, made by standing between it and its queue."""

from dataclasses import replace

import numpy as np

from editor.benchmark.solver import HEALTH_WEIGHT, Stage, StageRunner
from editor.game.grid import Grid
from editor.game.pulse import Pulse
from editor.game.rules import MOVES, State, Status, start_state, step
from editor.game.tiles import MAX_HEALTH, Tile
from editor.solvers.traces.call_log import CONSTANT
from editor.solvers.traces.trace import (
    NO_NODE,
    Ending,
    Fate,
    Trace,
    TraceBuilder,
    recordable_visits,
)

_LETTERS = "".join(MOVES)
_FATES = {Status.LOSE: Fate.DEAD, Status.WIN: Fate.WON, Status.RUNNING: Fate.REPEATED}


def record(grid: Grid, stage: Stage, budget: int, pulse: Pulse) -> Trace:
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
        priority = real_pop()
        popped = waiting[id(priority)].pop(0)
        builder.visit(popped, _FATES[states[popped].status])
        return priority

    limit = min(budget, recordable_visits(grid))
    result = StageRunner(grid).run(stage, limit, pulse, (push, pop))
    if result.won or result.exhausted:
        ending = Ending.WON if result.won else Ending.EXHAUSTED
    else:
        ending = Ending.GAVE_UP if limit == budget else Ending.CUT_SHORT
    return _with_terms(builder.finish(stage.name, ending))


def _with_terms(trace: Trace) -> Trace:
    """The solver's h is one number, so its terms are worked out from the states."""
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

"""A trace of one stage of the benchmark's solver, made by standing between it and its queue."""

from editor.benchmark.solver import Stage, StageRunner
from editor.game.grid import Grid
from editor.game.pulse import Pulse
from editor.game.rules import MOVES, State, Status, start_state, step
from editor.solvers.trace import NO_NODE, Ending, Fate, Trace, TraceBuilder, recordable_visits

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
        return builder.finish(stage.name, Ending.WON if result.won else Ending.EXHAUSTED)
    return builder.finish(stage.name, Ending.GAVE_UP if limit == budget else Ending.CUT_SHORT)

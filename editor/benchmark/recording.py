"""A record of one stage of the real solver, made by standing between it and its queue."""

from array import array
from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial

from editor.benchmark.solver import Solver, Stage, StageResult
from editor.game.grid import Grid
from editor.game.pulse import Pulse
from editor.game.rules import MOVES, State, Status, start_state, step

NEVER = 2**31 - 1
_LETTERS = "".join(MOVES)
_column = partial(array, "i")


class Fate(IntEnum):
    """What came of popping a node."""

    EXPANDED = 0
    REPEATED = 1
    DEAD = 2
    WON = 3


@dataclass(slots=True)
class Recording:
    """Nodes are numbered as pushed: the start, then four for each expansion."""

    stage: Stage
    result: StageResult | None = None
    tile: "array[int]" = field(default_factory=_column)
    """By node, as an index into the grid's tiles."""
    health: "array[int]" = field(default_factory=_column)
    depth: "array[int]" = field(default_factory=_column)
    parent: "array[int]" = field(default_factory=_column)
    priority: "array[float]" = field(default_factory=lambda: array("d"))
    popped_at: "array[int]" = field(default_factory=_column)
    pops: "array[int]" = field(default_factory=_column)
    """The nodes in the order popped."""
    fates: "array[int]" = field(default_factory=_column)

    def h(self, node: int) -> float:
        return self.priority[node] - self.stage.depth_weight * self.depth[node]

    def moves_to(self, node: int) -> str:
        moves = []
        while node:
            moves.append(_LETTERS[(node - 1) % 4])
            node = self.parent[node]
        return "".join(reversed(moves))


def record(
    grid: Grid, stage: Stage, budget: int, pulse: Pulse
) -> tuple[Recording, dict[State, int]]:
    """Also gives each expanded state with its node."""
    recording = Recording(stage)
    real_push, real_pop = stage.new_queue()
    waiting: dict[int, list[int]] = {}
    states: list[State] = []
    expanded: dict[State, int] = {}

    def push(priority: float) -> None:
        node = len(states)
        parent = recording.pops[-1] if node else 0
        if node:
            recording.fates[-1] = Fate.EXPANDED
            expanded[states[parent]] = parent
        move = _LETTERS[(node - 1) % 4]
        state = step(grid, states[parent], move)[0] if node else start_state(grid)
        states.append(state)
        recording.tile.append(state.position[1] * grid.width + state.position[0])
        recording.health.append(state.health)
        recording.depth.append(recording.depth[parent] + 1 if node else 0)
        recording.parent.append(parent)
        recording.priority.append(priority)
        recording.popped_at.append(NEVER)
        # A node's bumps into walls share one float, and are the same state.
        waiting.setdefault(id(priority), []).append(node)
        real_push(priority)

    def pop() -> float:
        priority = real_pop()
        node = waiting[id(priority)].pop(0)
        recording.popped_at[node] = len(recording.pops)
        recording.pops.append(node)
        ended = {Status.LOSE: Fate.DEAD, Status.WIN: Fate.WON}
        recording.fates.append(ended.get(states[node].status, Fate.REPEATED))
        return priority

    recording.result = Solver(grid).run(stage, budget, pulse, (push, pop))
    return recording, expanded

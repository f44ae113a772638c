"""Finds the heuristic that a student's search uses, and holds its values against the truth."""

import contextlib
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from editor.features.debugger.counterexamples.shrinking import size_of
from editor.features.debugger.counterexamples.small_levels import level_from
from editor.features.debugger.counterexamples.state_space import StateSpace, TooLarge
from editor.features.debugger.running.messages import Observed, Readings
from editor.features.homework.level_sets import MarkedLevel, marked_level
from editor.game.grid import Cell, Grid
from editor.solvers.game import State
from editor.solvers.scripts.messages import End

_BARE_ROOMS = ("........./....@...H/.........", "H......../....@..../.........")
"""A heuristic plainly helps here. They are wide, so that a tile given as (y, x) lies outside."""
_LEAST_HELP = 1.05
_MOST_LEVELS, _MOST_STATES = 30, 1500
_ROUNDING = 1e-6


@dataclass(frozen=True, slots=True)
class OverestimatedState:
    grid: Grid
    route: str
    """The moves from the start to the state."""
    state: State
    h: float
    left: int


@dataclass(frozen=True, slots=True)
class HeuristicCheck:
    name: str
    is_used: bool
    """Whether the search takes more effort when the function is made to give 0."""
    states_checked: int = 0
    overestimate: OverestimatedState | None = None


def check_heuristic(
    probe: Callable[..., Observed], levels: Sequence[MarkedLevel]
) -> HeuristicCheck | None:
    """Finds the work's heuristic, and checks it against the true number of moves left.

    Returns None if the search calls no function that we can read as an estimate.
    """
    rooms = [marked_level(level_from(text)) for text in _BARE_ROOMS]
    usual = [probe(room, reads_heuristics=True) for room in rooms]
    names = [x for x, read in usual[0].readings.items() if _falls_to_the_exit(read, rooms[0].grid)]
    if "heuristic" not in names and len(names) != 1:
        return None
    name = "heuristic" if "heuristic" in names else names[0]
    silenced = [probe(room, reads_heuristics=True, silenced=name) for room in rooms]
    if _effort(silenced) <= _LEAST_HELP * _effort(usual):
        return HeuristicCheck(name, is_used=False)
    checked = 0
    spread = levels[:: math.ceil(len(levels) / _MOST_LEVELS) or 1]
    for level in sorted(spread, key=lambda level: size_of(level.grid)):
        if space := _space(level.grid):
            readings = probe(level, reads_heuristics=True).readings.get(name, {})
            for subject, h in readings.items():
                if not (truth := _truths(level.grid).get(subject)):
                    continue
                (left, state), checked = truth, checked + 1
                if h > left + _ROUNDING:
                    over = OverestimatedState(level.grid, space.route_to(state), state, h, left)
                    return HeuristicCheck(name, True, checked, over)
    return HeuristicCheck(name, True, checked)


def _effort(runs: Sequence[Observed]) -> float:
    """Adds up the work that these runs did.

    A run that doesn't return counts as worse than any that does.
    """
    return sum(run.effort + (0 if run.end is End.RETURNED else 1e6) for run in runs)


def _falls_to_the_exit(readings: Readings, room: Grid) -> bool:
    """Tells an estimate of the moves left from g + h, which doesn't fall, and from a constant."""
    by_cell = {(x.position if isinstance(x, State) else x): h for x, h in readings.items()}
    if not all(cell in room for cell in by_cell):
        return False
    on_the_way = [h for (x, y), h in sorted(by_cell.items()) if y == 1 and x >= 4]
    return len(on_the_way) > 1 and on_the_way[-1] < on_the_way[0]


@cache
def _space(grid: Grid) -> StateSpace | None:
    with contextlib.suppress(TooLarge):
        return StateSpace(grid, _MOST_STATES)
    return None


@cache
def _truths(grid: Grid) -> dict[State | Cell, tuple[int, State]]:
    """Gives the true moves left, with the state. A tile stands for its farthest state."""
    space = _space(grid)
    assert space
    truths: dict[State | Cell, tuple[int, State]] = {}
    for state in space.winning_states():
        truths[state] = truth = space.left[space.situation(*state[:2], state.taken)], state
        if truth[0] > truths.get(state.position, (-1,))[0]:
            truths[state.position] = truth
    return truths

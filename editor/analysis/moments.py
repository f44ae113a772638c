"""Says which of the choices within the hero's reach still leave a win, at any moment of a game."""

import contextlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum

from editor.game.grid import Cell, Grid
from editor.game.health import health_after
from editor.game.pulse import Pulse, keep_going
from editor.game.rules import Run, State, Status, start_state
from editor.game.terrain import Terrain
from editor.game.tiles import Tile
from editor.search.budget import Budget, Spent
from editor.search.losing import win_left
from editor.search.walking import safe_ground, within_reach

_QUICK_STEPS = 20_000
_SECONDS_BETWEEN_REPORTS = 0.1


class Prospect(Enum):
    WIN_LEFT = "leaves a win"
    NO_WIN = "leaves none"
    FATAL = "kills"
    UNDECIDED = "undecided"


@dataclass(frozen=True, slots=True)
class Moment:
    grid: Grid
    state: State
    choices: Mapping[Cell, Prospect]
    """Holds each fight, potion and exit that can be walked to, the nearest first."""
    final: bool = False
    """If true, the search is over, so what is undecided stays so."""


def last_stop(run: Run) -> State:
    """Returns the state after the run's last fight or potion. Walking on changes no choice."""
    if run.end.status is not Status.RUNNING:
        return run.end
    return run.states[run.stops[-1] if run.stops else 0]


def unsearched(grid: Grid, state: State) -> Moment:
    """Returns the moment with only what takes no search: the exit, and the fights that kill."""
    choices = {}
    if state.status is Status.RUNNING:
        terrain = Terrain(grid)
        ground = safe_ground(terrain, map(terrain.place, state.taken))
        for cell in map(terrain.cell, within_reach(terrain, terrain.place(state.position), ground)):
            if grid[cell] is Tile.EXIT:
                choices[cell] = Prospect.WIN_LEFT
            else:
                survived = health_after(state.health, grid[cell])
                choices[cell] = Prospect.UNDECIDED if survived else Prospect.FATAL
    return Moment(grid, state, choices)


def moments(
    grid: Grid, state: State | None, seconds: float, pulse: Pulse = keep_going
) -> Iterator[Moment]:
    """Yields the moment at this state, or else at the start, with ever more choices proven.

    It yields nothing unless the level has one player and one exit.
    """
    if not grid.has_ends:
        return
    state = state or start_state(grid)
    budget, moment = Budget(seconds, pulse=pulse), unsearched(grid, state)
    choices, reported = dict(moment.choices), budget.seconds_left
    # The easy ones go first, so that a hard one can't take their time.
    for quick in True, False:
        waiting = [cell for cell, prospect in choices.items() if prospect is Prospect.UNDECIDED]
        for done, cell in enumerate(waiting):
            if budget.seconds_left <= 0:
                break
            share = budget.share(1 / (len(waiting) - done))
            after = State(cell, health_after(state.health, grid[cell]), state.taken.plus(cell))
            with contextlib.suppress(Spent):
                wins = win_left(budget.limited(_QUICK_STEPS) if quick else share, grid, after)
                choices[cell] = Prospect.WIN_LEFT if wins else Prospect.NO_WIN
            if reported - budget.seconds_left > _SECONDS_BETWEEN_REPORTS:
                yield replace(moment, choices=dict(choices))
                reported = budget.seconds_left
    yield replace(moment, choices=choices, final=True)

"""Runs a solver on a level, and judges its answer against the right one."""

import time
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from editor.features.debugger.counterexamples.runners import Behaviour, Runner
from editor.features.debugger.counterexamples.state_space import StateSpace, TooLarge
from editor.game.errors import InputError
from editor.game.grid import Grid
from editor.game.pulse import Pulse
from editor.game.rules import replay, start_state
from editor.search.budget import Budget, Spent
from editor.search.moves_left import MovesLeft
from editor.solvers.scripts.messages import End, Request

_MOST_STATES = 3000
_EXPANSIONS_ALLOWED, _EXPANSIONS_FOR_A_STATE = 2000, 30
_LEAST_SECONDS, _TIMES_ITS_SLOWEST = 0.5, 10
_LEAST_READING = 0.001
"""Windows counts processor time in steps of 16 ms, so a quick answer reads as 0 there."""


class Failure(StrEnum):
    NO_ROUTE = "no-route"
    NOT_A_WIN = "not-a-win"
    LONGER = "longer"
    ERROR = "error"
    ENDLESS = "endless"


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A level with its right answer."""

    grid: Grid
    shortest: str | None
    space: StateSpace | None
    """This is None where the level has too many states to list."""


def small_puzzle(grid: Grid) -> Puzzle | None:
    try:
        space = StateSpace(grid, _MOST_STATES)
    except TooLarge:
        return None
    return Puzzle(grid, space.shortest, space)


@dataclass(frozen=True, slots=True)
class Trial:
    puzzle: Puzzle
    seen: Behaviour
    failure: Failure | None

    @property
    def grid(self) -> Grid:
        return self.puzzle.grid

    @property
    def route(self) -> str | None:
        return self.seen.reply.route or None

    @property
    def was_stopped(self) -> bool:
        """True if the solver was still searching at its limit, which alone is no failure."""
        return self.seen.reply.end in (End.OUT_OF_EXPANSIONS, End.OUT_OF_TIME, End.OUT_OF_MEMORY)

    @property
    def ran_out_of_time(self) -> bool:
        return self.seen.reply.end is End.OUT_OF_TIME

    @property
    def passed(self) -> bool:
        return not (self.failure or self.was_stopped)

    @property
    def won(self) -> bool:
        return self.puzzle.shortest is not None and (self.passed or self.failure is Failure.LONGER)


class Bench:
    """Tries one solver on level after level. Its methods raise Spent after the deadline.

    Its clock is the processor time of this thread and of the solver, so load doesn't move it.
    """

    def __init__(self, runner: Runner, any_win: bool, pulse: Pulse) -> None:
        self.runner, self.any_win, self._pulse = runner, any_win, pulse
        self.deadline = 0.0
        self.reload = False
        """Whether each run starts from a freshly loaded script."""
        self.seed: int | None = None
        self.patience = 1
        """A factor for the expansions allowed, which rises once the solver proves to be slow."""
        self.slowest: float | None = None
        """The seconds that its slowest answer took, apart from the first of each process."""
        self.start_up = 0.0
        """The seconds that the slowest of those first answers took, with any imports."""
        self._answers = 0
        self._seconds_elsewhere = 0.0

    @property
    def now(self) -> float:
        return time.thread_time() + self._seconds_elsewhere

    @property
    def seconds_left(self) -> float:
        return self.deadline - self.now

    def allow(self, seconds: float) -> None:
        """Moves the deadline on, if it would leave less time than this."""
        self.deadline = max(self.deadline, self.now + seconds)

    def restart(self) -> None:
        """Makes the next run the first of a fresh process."""
        self.runner.close()
        self._answers = 0

    def puzzle(self, grid: Grid, share: float = 1) -> Puzzle:
        """Solves the level within that share of the time left."""
        if puzzle := small_puzzle(grid):
            return puzzle
        moves_left = MovesLeft(grid, Budget(share * self.seconds_left, pulse=self._pulse))
        return Puzzle(grid, moves_left.way_out(start_state(grid)), None)

    def run(self, puzzle: Puzzle, traced: bool = False, **conditions: Any) -> Trial:
        """Runs the solver on a level, and judges its answer.

        `conditions` are fields of the Request. Raises InputError if the script can't load.
        """
        self._pulse()
        if (seconds := self.seconds_left) <= 0:
            raise Spent
        if self.slowest is not None or self.start_up:
            usual = max(_LEAST_SECONDS, _TIMES_ITS_SLOWEST * (self.slowest or self.start_up))
            seconds = min(seconds, usual + (0 if self._answers else 2 * self.start_up))
        states = len(puzzle.space) if puzzle.space else 10 * _MOST_STATES
        expansions = self.patience * (_EXPANSIONS_ALLOWED + _EXPANSIONS_FOR_A_STATE * states)
        request = Request(puzzle.grid, seconds, expansions, seed=self.seed, reload=self.reload)
        began = self.now
        seen = self.runner.run(replace(request, **conditions), traced, self._pulse)
        self._seconds_elsewhere += max(0, seen.reply.seconds - (self.now - began))
        if seen.reply.end in (End.UNLOADABLE, End.NOT_RUN):
            raise InputError(seen.reply.detail)
        trial = Trial(puzzle, seen, failure_of(puzzle, seen, self.any_win))
        if not trial.was_stopped:
            if self._answers:
                self.slowest = max(self.slowest or _LEAST_READING, self.now - began)
            else:
                self.start_up = max(self.start_up, self.now - began)
            self._answers += 1
        if seen.reply.ends_the_process:
            self._answers = 0
        return trial


def failure_of(puzzle: Puzzle, seen: Behaviour, any_win: bool = False) -> Failure | None:
    end, route, shortest = seen.reply.end, seen.reply.route, puzzle.shortest
    if end in (End.RAISED, End.EXITED):
        return Failure.ERROR
    if end is End.UNUSABLE:
        return Failure.NOT_A_WIN
    if end is not End.RETURNED:
        return None
    if not route:
        return Failure.NO_ROUTE if shortest else None
    if not (run := replay(puzzle.grid, route)).won:
        return Failure.NOT_A_WIN
    return None if any_win or run.moves_played == len(shortest or "") else Failure.LONGER

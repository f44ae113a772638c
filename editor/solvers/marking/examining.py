"""Runs one student's script on the level sets, and notes what it does. Rubrics play no part.

Every limit is one of expansions or of processor time, so the notes don't depend on the load.
"""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Any

from editor.game.grid import Cell, Grid
from editor.game.pulse import keep_going
from editor.game.rules import replay
from editor.game.tiles import Tile
from editor.solvers.counterexamples.runners import Runner, runner_for
from editor.solvers.counterexamples.shrinking import size_of
from editor.solvers.counterexamples.small_levels import level_from
from editor.solvers.counterexamples.state_space import StateSpace, TooLarge
from editor.solvers.counterexamples.trials import Puzzle, Trial, failure_of
from editor.solvers.diagnosis.order import ROUNDING
from editor.solvers.game import State
from editor.solvers.marking import stray_lines
from editor.solvers.marking.level_sets import LevelSet, MarkedLevel, marked_level
from editor.solvers.scripts.messages import End, Reply, Request
from editor.solvers.scripts.script import script_solver
from editor.solvers.traces.trace import Trace

_MOST_STRAY_LINES, _MOST_SLOW_LOADS = 50, 2
_LEVELS_TO_ESTIMATE_IN_A_SET, _STATES_TO_ESTIMATE, _MOST_STATES = 3, 60, 1500
_RING, _RING_DOORS = "@../.#./..H", ((1, 0), (0, 1))


@dataclass(frozen=True, slots=True)
class Attempt:
    """One run on one level, and what its recording shows."""

    level: MarkedLevel
    trial: Trial
    expansions: int
    """Steps that are tried from one state in a row count as one expansion."""
    recorded_win: int | None
    """The moves of the shortest win that the recorded search reached."""
    is_route_recorded: bool

    @property
    def reached_the_shortest(self) -> bool:
        """Whether the search came upon a shortest win, if there is one, whatever it returned."""
        return not self.level.shortest or self.recorded_win == len(self.level.shortest)

    @property
    def is_right(self) -> bool:
        return self.trial.passed and not self.trial.seen.reply.borrowed


@dataclass(frozen=True, slots=True)
class Overestimate:
    grid: Grid
    route: str
    """The moves from the start to the state."""
    state: State
    h: float
    left: int


@dataclass(slots=True)
class Observations:
    load_error: str = ""
    stray_lines: list[str] = field(default_factory=list)
    """A sentence for each top-level statement that was left out."""
    attempts: list[list[Attempt]] = field(default_factory=list)
    """These are by set. A set ends at its first wrong answer, unless it measures effort."""
    ignores_hidden_wall: bool = False
    borrowed: str = ""
    states_estimated: int = 0
    is_heuristic_constant: bool = True
    overestimate: Overestimate | None = None

    @property
    def all_attempts(self) -> list[Attempt]:
        return [attempt for attempts in self.attempts for attempt in attempts]


def examine(script: Path, sets: Sequence[LevelSet]) -> Observations:
    """Stray lines are removed from the script and its neighbours, so these have to be copies."""
    with contextlib.closing(runner_for(script_solver(script, unattended=True))) as runner:
        return examine_with(runner, script, sets)


def examine_with(runner: Runner, script: Path, sets: Sequence[LevelSet]) -> Observations:
    examiner = _Examiner(runner, script)
    if examiner.load(sets[0].levels[0]):
        examiner.try_sets(sets)
        examiner.try_hidden_walls()
        examiner.try_heuristic(sets)
    return examiner.seen


class _Examiner:
    def __init__(self, runner: Runner, script: Path) -> None:
        self._runner, self._script = runner, script
        self.seen = Observations()
        self._ring = marked_level(level_from(_RING))

    def load(self, level: MarkedLevel) -> bool:
        """Leaves out one top-level statement after another, until the script loads."""
        said, slow_loads = self.seen.stray_lines, 0
        for line in stray_lines.remove_trial_runs(self._script):
            said.append(f"{self._script.name}, line {line}: it only tries the solver out")
        for _ in range(_MOST_STRAY_LINES):
            reply = self._run(level, searches=False).trial.seen.reply
            if reply.end in (End.RETURNED, End.UNUSABLE):
                return True
            slow_loads += reply.ends_the_process
            problem = _why_it_does_not_load(reply)
            if not reply.statement or slow_loads > _MOST_SLOW_LOADS:
                break
            file, line = Path(reply.statement[0]), reply.statement[1]
            if "SyntaxError" in problem or not stray_lines.remove_statement(file, line):
                break
            said.append(problem)
        self.seen.load_error = problem
        return False

    def try_sets(self, sets: Sequence[LevelSet]) -> None:
        for each in sets:
            self.seen.attempts.append(attempts := [])
            for level in () if self._only_runs_out_of_time else each.levels:
                attempts.append(attempt := self._run(level))
                self.seen.borrowed = self.seen.borrowed or attempt.trial.seen.reply.borrowed
                if attempt.trial.was_stopped or not (attempt.is_right or each.measures_effort):
                    break

    @property
    def _only_runs_out_of_time(self) -> bool:
        """Tells whether it never even answered on the first and smallest level."""
        first = self.seen.all_attempts[:1]
        return any(attempt.trial.seen.reply.end is End.OUT_OF_TIME for attempt in first)

    def try_hidden_walls(self) -> None:
        """Shuts each of two equal ways in turn, without showing that in `game.content`.

        A search takes the other way. A script that works its route out elsewhere, and then walks
        it for the record, wins only while its own way is open. Failing both times shows nothing.
        """
        if any(attempt.recorded_win for attempt in self.seen.all_attempts):
            self.seen.ignores_hidden_wall = sum(map(self._wins_despite, _RING_DOORS)) == 1

    def _wins_despite(self, wall: Cell) -> bool:
        route = self._run(self._ring, hidden_wall=wall).trial.route
        return replay(self._ring.grid.painted({wall: Tile.SOLID}), route or "").won

    def try_heuristic(self, sets: Sequence[LevelSet]) -> None:
        seen = self.seen
        # A search may fill the tables that its heuristic reads, so it runs first if it ends.
        searches = not any(each.trial.seen.reply.ends_the_process for each in seen.all_attempts)
        ended = {each.level for each in seen.all_attempts if not each.trial.was_stopped}
        for level, space, states in _states_to_estimate(tuple(sets)):
            reply = self._run(
                level, searches=searches or level in ended, states_to_estimate=states
            ).trial.seen.reply
            if reply.ends_the_process:
                return
            if reply.borrowed and not seen.borrowed:
                seen.borrowed = reply.borrowed
            if not reply.estimates:
                continue
            values = {s: reply.estimates[s.position, s.health, s.taken] for s in states}
            seen.states_estimated += len(states)
            seen.is_heuristic_constant &= (
                len({h for s, h in values.items() if s.status == "running"}) < 2
            )
            for state, h in values.items():
                left = space.left[space.situation(state.position, state.health, state.taken)]
                if h > left + ROUNDING:
                    route = space.route_to(state)
                    seen.overestimate = Overestimate(level.grid, route, state, h, left)
                    return

    def _run(self, level: MarkedLevel, **conditions: Any) -> Attempt:
        request = Request(
            level.grid,
            level.processor_seconds,
            level.expansions_allowed,
            seed=0,
            reload=True,
            own_work_only=True,
        )
        seen = self._runner.run(replace(request, **conditions), True, keep_going)
        if seen.reply.end is End.UNLOADABLE and conditions.get("searches", True):
            seen = replace(seen, reply=replace(seen.reply, end=End.RAISED))
        puzzle, trace = Puzzle(level.grid, level.shortest, None), seen.trace
        trial = Trial(puzzle, replace(seen, trace=None), failure_of(puzzle, seen))
        if not trace:
            return Attempt(level, trial, seen.calls, None, False)
        wins = trace.depth[trace.on_exit]
        is_recorded = trial.won and _is_recorded(trace, level.grid, trial.route or "")
        return Attempt(
            level, trial, len(trace.visited), int(wins.min()) if len(wins) else None, is_recorded
        )


def _is_recorded(trace: Trace, grid: Grid, route: str) -> bool:
    """Tells whether the search was given each move of the route, from a state of its health."""
    run = replay(grid, route)
    nodes = list(zip(trace.tile.tolist(), trace.health.tolist(), strict=True))
    moves = {
        (nodes[parent], node)
        for parent, node in zip(trace.parent.tolist(), nodes, strict=True)
        if parent >= 0
    }
    stops = [(s.position[1] * grid.width + s.position[0], s.health) for s in run.states]
    return all(move in moves for move in pairwise(stops) if move[0] != move[1])


def _why_it_does_not_load(reply: Reply) -> str:
    if reply.end is End.UNLOADABLE:
        return reply.detail
    if reply.end is End.EXITED:
        return "it ends its own process while it loads"
    if reply.end is End.OUT_OF_MEMORY:
        return "it runs out of memory while it loads"
    return f"{reply.detail or 'loading'}: it was still running when its time was up"


@cache
def _states_to_estimate(
    sets: tuple[LevelSet, ...],
) -> list[tuple[MarkedLevel, StateSpace, tuple[State, ...]]]:
    """Picks states that have a win left: all of a shortest win, and others at random."""
    picked = []
    for level in sorted(_spread(sets), key=lambda level: size_of(level.grid)):
        with contextlib.suppress(TooLarge):
            space = StateSpace(level.grid, _MOST_STATES)
            states = space.winning_states()
            chosen = set(Random(0).sample(states, min(len(states), _STATES_TO_ESTIMATE)))
            shortest = level.shortest or ""
            kept = (s for s in states if s in chosen or shortest.startswith(space.route_to(s)))
            picked.append((level, space, tuple(kept)))
    return picked


def _spread(sets: Sequence[LevelSet]) -> Iterator[MarkedLevel]:
    for each in sets:
        winnable = [level for level in each.levels if level.shortest]
        yield from winnable[:: max(1, len(winnable) // _LEVELS_TO_ESTIMATE_IN_A_SET)]

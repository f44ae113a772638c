"""Runs one student's work on the level sets, and notes what it does. Rubrics play no part.

Every limit is one of effort or of processor time, so the notes don't depend on the load.
"""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from editor.features.debugger.counterexamples.runners import Behaviour, runner_for
from editor.features.debugger.counterexamples.small_levels import level_from
from editor.features.debugger.counterexamples.trials import Puzzle, Trial, failure_of
from editor.features.debugger.running.messages import Observed, Probe, Work
from editor.features.debugger.running.solver import submission_solver
from editor.features.homework.heuristic_check import HeuristicCheck, check_heuristic
from editor.features.homework.level_sets import MarkedLevel, MarkingSet, marked_level
from editor.game.pulse import keep_going
from editor.solvers.scripts.messages import End

_SECONDS_TO_LOAD_AGAIN = 0.5
"""Only the first load may import large libraries, and each level needs another."""
_MOST_SLOW_STATEMENTS = 3
_MOST_TIME_OUTS = 2
"""A set ends after this many. So does all marking, if no level has been answered by then."""
_RING, _RING_DOORS = "@../.#./..H", ((1, 0), (0, 1))


class CannotRun(Exception):
    """The work can't be run as the student ran it. The message says why."""


@dataclass(frozen=True, slots=True)
class LevelRun:
    level: MarkedLevel
    trial: Trial
    seen: Observed


@dataclass(slots=True)
class Observations:
    work: Work
    runs: list[list[LevelRun]] = field(default_factory=list)
    """These are by set, and lack the levels that weren't tried after its time-outs."""
    follows_the_game: bool = False
    """Whether it found the other way to the exit, each time that one of two was withheld."""
    heuristic: HeuristicCheck | None = None
    doubts: dict[str, None] = field(default_factory=dict)
    """The ways in which it may have run otherwise than for the student, each once and in order."""

    @property
    def all_runs(self) -> list[LevelRun]:
        return [run for runs in self.runs for run in runs]


def examine(work: Work, sets: Sequence[MarkingSet]) -> Observations:
    """Runs a student's work on every set of levels, and returns what was seen. Raises CannotRun."""
    with contextlib.closing(_Examiner(work)) as examiner:
        examiner.load(sets[0].levels[0])
        examiner.try_sets(sets)
        seen = examiner.seen
        if any(run.seen.reached_exit for run in seen.all_runs):
            seen.follows_the_game = examiner.try_withheld_ways()
            answered = [run.level for run in seen.all_runs if not run.trial.was_stopped]
            seen.heuristic = check_heuristic(examiner.probe, answered)
    return seen


class _Examiner:
    def __init__(self, work: Work) -> None:
        self.seen = Observations(work)
        self._runner = runner_for(submission_solver(work))

    def close(self) -> None:
        self._runner.close()

    def load(self, level: MarkedLevel) -> None:
        """Loads the work, leaving out any top-level statements that take too long."""
        while slow := self._slow_load(level):
            work = self.seen.work
            if not slow.statement or len(work.too_slow) == _MOST_SLOW_STATEMENTS:
                raise CannotRun(f"{slow.detail or 'loading'}: it was still loading after its time")
            self.seen = Observations(replace(work, too_slow=(*work.too_slow, slow.statement)))
            self._runner = runner_for(submission_solver(self.seen.work))

    def _slow_load(self, level: MarkedLevel) -> Observed | None:
        for seconds in level.seconds, _SECONDS_TO_LOAD_AGAIN:
            seen = self.probe(level, searches=False, seconds=seconds)
            if seen.end is End.OUT_OF_TIME:
                return seen
            if seen.end is not End.RETURNED:
                raise CannotRun("; ".join(self.seen.doubts) or "it runs out of memory as it loads")
        return None

    def try_sets(self, sets: Sequence[MarkingSet]) -> None:
        for each in sets:
            self.seen.runs.append(runs := list[LevelRun]())
            for level in each.levels:
                if _time_outs(runs) >= _MOST_TIME_OUTS or self._never_answers:
                    break
                puzzle, seen = Puzzle(level.grid, level.shortest, None), self.probe(level)
                trial = Trial(puzzle, Behaviour(seen), failure_of(puzzle, Behaviour(seen)))
                runs.append(LevelRun(level, trial, seen))

    @property
    def _never_answers(self) -> bool:
        return _time_outs(self.seen.all_runs) == len(self.seen.all_runs) >= _MOST_TIME_OUTS

    def try_withheld_ways(self) -> bool:
        """Shuts each of two equal ways in turn, without showing that in `game.content`.

        A search takes the other way. Work that gets its route elsewhere gives the same one twice,
        or gives one only once. Whether the route is right is judged with the level sets.
        """
        ring = marked_level(level_from(_RING))
        first, second = (self.probe(ring, withheld=door) for door in _RING_DOORS)
        routes = {first.route or None, second.route or None}
        differ = len(routes) == 2 and None not in routes
        return first.reached_exit and second.reached_exit and (differ or routes == {None})

    def probe(self, level: MarkedLevel, **conditions: Any) -> Observed:
        """Runs the work once. `conditions` are fields of the Probe."""
        request = Probe(level.grid, level.seconds, seed=0, most_effort=level.most_effort)
        reply = self._runner.run(replace(request, **conditions), False, keep_going).reply
        seen = reply if isinstance(reply, Observed) else Observed(reply.end, reply.detail)
        self.seen.doubts |= dict.fromkeys(seen.doubts)
        if seen.end is End.EXITED:
            self.seen.doubts[f"its process ended, with status {seen.detail}"] = None
        if seen.end in (End.UNLOADABLE, End.NOT_RUN):
            raise CannotRun("; ".join(self.seen.doubts | {seen.detail: None}))
        return seen


def _time_outs(runs: Sequence[LevelRun]) -> int:
    return sum(run.seen.ends_the_process for run in runs)

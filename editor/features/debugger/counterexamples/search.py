"""Tries levels until a solver fails, shrinks that level, and confirms the failure."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from editor.features.debugger.conditions import Conditions
from editor.features.debugger.counterexamples.causes import with_cause
from editor.features.debugger.counterexamples.levels import ENDLESS_STATES, Levels
from editor.features.debugger.counterexamples.report import Counterexample, Report
from editor.features.debugger.counterexamples.runners import runner_for
from editor.features.debugger.counterexamples.series import SeriesSearch
from editor.features.debugger.counterexamples.shrinking import shrunk, size_of
from editor.features.debugger.counterexamples.small_levels import (
    level_from,
    open_tiles,
)
from editor.features.debugger.counterexamples.trials import (
    Bench,
    Failure,
    Puzzle,
    Trial,
)
from editor.game.errors import InputError
from editor.game.grid import Grid
from editor.game.pulse import Pulse, keep_going
from editor.search.budget import Spent
from editor.solvers.scripts.messages import End
from editor.solvers.solver import Solver, needs_ends

_SECONDS_FOR_A_STAGE = 3
"""Shrinking, confirming and the experiments each get this long, even after a late find."""
_TRIVIAL = ("@H", "H@", "@.H", "@..H")
_MORE_FAILURES, _LEVELS_FOR_MORE = 5, 60
_SMALL_ENOUGH = 8
_QUICK_TO_LOAD_SECONDS = 0.03
_RERUNS, _FRESH_PROCESSES, _LOADS_FOR_A_SERIES = 10, 8, 30
_ENDLESS_CALLS, _QUICK_CALLS = 200_000, 200
_ENDLESS_SECONDS, _ENDLESS_TIMES_ITS_SLOWEST = 3, 100


def find_counterexample(
    solver: Solver,
    start: Sequence[Grid] = (),
    any_win: bool = False,
    seconds: float = 10,
    seed: int = 0,
    heuristic: str = "manhattan",
    weight: float = 1,
    pulse: Pulse = keep_going,
) -> Report:
    """Looks for a small level on which the solver is wrong, and reports what it found.

    Given levels to `start` from, it tries no others. Raises InputError if a script can't be loaded.
    """
    for grid in start:
        if not grid.has_ends:
            raise InputError(needs_ends(grid).remark.rstrip("."))
    with contextlib.closing(runner_for(solver, heuristic, weight)) as runner:
        return _Search(Bench(runner, any_win, pulse), Random(seed)).run(start, seconds)


class _Search:
    def __init__(self, bench: Bench, chance: Random) -> None:
        self._bench = bench
        self._report = Report()
        self._levels = Levels(bench, chance)
        self._passed: list[Puzzle] = []

    def run(self, start: Sequence[Grid], seconds: float) -> Report:
        bench, report = self._bench, self._report
        bench.allow(seconds)
        deadline, last = bench.deadline, None
        with contextlib.suppress(Spent):
            for trial in self._levels.given(start) if start else self._levels.ours(seconds):
                report.levels_tried += trial.puzzle is not last  # A brief run may be repeated.
                last = trial.puzzle
                if trial.failure:
                    report.found = self._pursue(trial, look_for_more=not start)
                elif trial.was_stopped:
                    report.found = self._endless(trial)
                else:
                    report.held += 1
                    report.sizes.add(trial.grid.size)
                    self._passed.append(trial.puzzle)
                if report.found:
                    return report
                bench.deadline, bench.reload = deadline, False
            # A lone level would otherwise never be tried after an earlier call.
            if self._passed and (again := bench.run(self._passed[0])).failure:
                report.found = self._pursue(again, look_for_more=False)
        return report

    def _pursue(self, trial: Trial, look_for_more: bool) -> Counterexample | None:
        """Shrinks a failed trial into a counterexample. Returns None unless it can be repeated."""
        bench, seed = self._bench, self._bench.seed
        bench.allow(_SECONDS_FOR_A_STAGE)
        again = bench.run(
            trial.puzzle, reload=True, most_expansions=None, seconds=bench.seconds_left
        )
        if not (again.failure or again.passed):
            return None
        # It is loaded before each run, unless that is slow.
        bench.reload = again.seen.reply.load_seconds < _QUICK_TO_LOAD_SECONDS
        if again.failure and (found := self._alone(trial, look_for_more)):
            return found
        bench.seed = seed
        self._report.unconfirmed += 1
        loading = again.seen.reply.load_seconds + bench.start_up / 2
        return self._after_others(trial, _SECONDS_FOR_A_STAGE + _LOADS_FOR_A_SERIES * loading)

    def _after_others(
        self, trial: Trial, seconds: float, endless_after: tuple[int, float] | None = None
    ) -> Counterexample | None:
        bench, search = self._bench, SeriesSearch(self._bench, endless_after)
        bench.allow(_SECONDS_FOR_A_STAGE + seconds)
        if not (series := search.find(self._passed, trial.puzzle)):
            return None
        bench.allow(_SECONDS_FOR_A_STAGE)
        series, is_minimal = search.with_smaller_levels(series, seconds)
        before = tuple(puzzle.grid for puzzle in series.before)
        is_endless = series.trial.failure is Failure.ENDLESS
        return Counterexample(
            series.trial,
            is_minimal=is_minimal,
            seconds_waited=endless_after[1] if endless_after else 0,
            conditions=Conditions(bench.seed, before, bench.any_win, is_endless),
        )

    def _alone(self, trial: Trial, look_for_more: bool) -> Counterexample | None:
        """Returns None unless the failure comes again, with nothing kept from earlier calls."""
        bench = self._bench
        failures = [(trial, bench.seed), *(self._more_failures() if look_for_more else ())]
        failures.sort(key=lambda pair: size_of(pair[0].grid))
        results = []
        enough_at = bench.now + _SECONDS_FOR_A_STAGE / 3
        for failure, bench.seed in failures:
            results.append((*self._shrink(failure), bench.seed))
            if open_tiles(results[-1][0].grid) <= _SMALL_ENOUGH or bench.now > enough_at:
                break
        small, is_minimal, bench.seed = min(results, key=lambda result: size_of(result[0].grid))
        if not (confirmed := self._confirm(small)):
            return None
        confirmed = replace(confirmed, is_minimal=is_minimal)
        bench.allow(_SECONDS_FOR_A_STAGE)
        others = [failure.puzzle for failure, _ in failures]
        return with_cause(bench, confirmed, others)

    def _more_failures(self) -> list[tuple[Trial, int | None]]:
        """Finds other failures, which may shrink further, and on which a cause can be tested."""
        bench = self._bench
        failures: list[tuple[Trial, int | None]] = []
        until = bench.now + _SECONDS_FOR_A_STAGE / 3
        with contextlib.suppress(Spent):
            for puzzle in islice(self._levels.small, _LEVELS_FOR_MORE):
                if len(failures) == _MORE_FAILURES or bench.now > until:
                    break
                if puzzle.shortest and (trial := bench.run(puzzle)).failure:
                    failures.append((trial, bench.seed))
        return failures

    def _shrink(self, trial: Trial) -> tuple[Trial, bool]:
        """Returns the trial on the smallest failing level, and whether there was time to finish."""
        bench, was_stopped = self._bench, trial.was_stopped
        needs_a_win = trial.failure in (Failure.NO_ROUTE, Failure.LONGER)

        def fails_on(grid: Grid) -> Trial | None:
            if not (puzzle := bench.puzzle(grid)).shortest and needs_a_win:
                return None
            tried = bench.run(puzzle)
            return tried if (tried.was_stopped if was_stopped else tried.failure) else None

        try:
            for smaller in shrunk(trial, fails_on):
                trial = smaller
        except Spent:
            return trial, False
        return trial, True

    def _confirm(self, trial: Trial) -> Counterexample | None:
        """Runs it in a fresh process, and then with other seeds to see whether it always fails."""
        bench, fresh = self._bench, None
        bench.allow(_SECONDS_FOR_A_STAGE + 2 * (bench.start_up + (bench.slowest or 0)))
        with contextlib.suppress(Spent):
            for _ in range(_FRESH_PROCESSES):
                bench.restart()
                limits = {"most_expansions": None, "seconds": bench.seconds_left}
                if (fresh := bench.run(trial.puzzle, traced=True, reload=True, **limits)).failure:
                    break
        if not (fresh and fresh.failure):
            return None
        reruns: list[Trial] = []
        with contextlib.suppress(Spent):
            reruns += (
                bench.run(trial.puzzle, seed=seed)
                for seed in range(_RERUNS)
                if bench.seconds_left > _SECONDS_FOR_A_STAGE / 2
            )
        reruns = [rerun for rerun in reruns if not rerun.ran_out_of_time]
        routes = {each.route for each in (fresh, *reruns)}
        return Counterexample(
            fresh,
            passes=sum(rerun.passed for rerun in reruns),
            reruns=len(reruns),
            is_random=len(routes) > 1 or len({rerun.seen.calls for rerun in reruns}) > 1,
            is_confirmed=bench.runner.can_start_afresh,
            conditions=Conditions(bench.seed, any_win=bench.any_win),
        )

    def _endless(self, trial: Trial) -> Counterexample | None:
        """Turns a run that had to be stopped into a counterexample, if the search is endless.

        A search is endless only if it far outruns a tiny level. Otherwise it is just slow.
        """
        bench = self._bench
        if bench.slowest is None and trial.seen.goal_tests:
            trial = self._stopped_on_a_trivial_level() or trial
        if bench.slowest is None and self._passed:
            for _ in range(2):  # The first answer of a process isn't timed.
                bench.run(self._passed[0], reload=True)
        if not trial.puzzle.space or len(trial.puzzle.space) > 3 * ENDLESS_STATES:
            return None
        small, is_minimal = self._shrink(trial)
        if not small.puzzle.space or len(small.puzzle.space) > ENDLESS_STATES:
            return None
        quick_elsewhere = (bench.slowest or bench.seconds_left) * _ENDLESS_TIMES_ITS_SLOWEST
        if not small.seen.calls and (bench.slowest is None or quick_elsewhere > bench.seconds_left):
            return None
        bench.allow(least := _ENDLESS_SECONDS + 2 * bench.start_up)
        bench.restart()
        enough = max(least, bench.seconds_left / 2, 2 * quick_elsewhere)
        seconds, calls = min(enough, bench.seconds_left), _ENDLESS_CALLS
        long = bench.run(small.puzzle, reload=True, most_expansions=calls, seconds=seconds)
        if long.failure:
            return self._pursue(long, look_for_more=False)
        # If it is now quick, then what it had kept from earlier calls held it up.
        if long.passed and long.seen.calls <= _QUICK_CALLS and quick_elsewhere < _ENDLESS_SECONDS:
            limits = calls, max(1, quick_elsewhere)
            return self._after_others(small, 2 * _SECONDS_FOR_A_STAGE, limits)
        outran_calls = long.seen.reply.end is End.OUT_OF_EXPANSIONS
        outran_time = long.was_stopped and bench.slowest is not None and seconds > quick_elsewhere
        if not (outran_calls or outran_time):
            bench.patience = min(2 * bench.patience + long.seen.calls // 1000, calls // 1000)
            return None
        conditions = Conditions(bench.seed, any_win=bench.any_win, was_endless=True)
        endless = replace(long, failure=Failure.ENDLESS)
        found = Counterexample(
            endless, is_minimal=is_minimal, seconds_waited=seconds, conditions=conditions
        )
        bench.allow(_SECONDS_FOR_A_STAGE)
        return with_cause(bench, found, [])

    def _stopped_on_a_trivial_level(self) -> Trial | None:
        """Returns a run that had to be stopped even on a trivial level, if there is one.

        A solver that hangs after reaching the exit may give no other time to compare with.
        """
        bench, seconds = self._bench, _SECONDS_FOR_A_STAGE / 3
        bench.allow(_SECONDS_FOR_A_STAGE)
        trials = (bench.run(bench.puzzle(level_from(text)), seconds=seconds) for text in _TRIVIAL)
        return next((trial for trial in trials if trial.was_stopped), None)

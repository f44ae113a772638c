"""Tries small levels until a solver fails, shrinks that level, and confirms the failure."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random

from editor.features.debugger.counterexamples.causes import with_cause
from editor.features.debugger.counterexamples.forgetting import PROBES
from editor.features.debugger.counterexamples.report import Counterexample, Report
from editor.features.debugger.counterexamples.runners import runner_for
from editor.features.debugger.counterexamples.shrinking import shrunk, size_of
from editor.features.debugger.counterexamples.small_levels import (
    level_from,
    open_tiles,
    random_levels,
)
from editor.features.debugger.counterexamples.trials import (
    Bench,
    Failure,
    Puzzle,
    Trial,
    small_puzzle,
)
from editor.game.errors import InputError
from editor.game.grid import Grid
from editor.game.pulse import Pulse, keep_going
from editor.search.budget import Spent
from editor.solvers.scripts.messages import End
from editor.solvers.solver import Solver, needs_ends

_SECONDS_FOR_A_STAGE = 3
"""Shrinking, confirming and the experiments each get this long, even after a late find."""
_RANDOM_FIRST, _WINNABLE_FIRST = 20, 120
_CLASSICS = (
    *PROBES,
    "**$@$$ooooH",
    "@*ooo*ooH",
    "...##/@#.#H/.....",
    "@./../../.#/.H",
    ".....##/@###.#H/.......",
    "......####/@####...../..####..#H/#......###",
)
"""Levels that need a way back, a detour or many states, which random ones seldom do."""
_SIMPLEST_UNWINNABLE = ("@.#H", "@oooH", "@..#H/...##")
_TRIVIAL = ("@H", "H@", "@.H", "@..H")
_MORE_FAILURES, _LEVELS_FOR_MORE = 5, 60
_FEW_STATES, _SMALL_ENOUGH = 400, 8
_QUICK_TO_LOAD_SECONDS = 0.03
_RERUNS, _FRESH_PROCESSES = 10, 8
_ENDLESS_STATES, _ENDLESS_CALLS = 20, 200_000
_ENDLESS_SECONDS, _ENDLESS_TIMES_ITS_SLOWEST = 3, 100


def find_counterexample(
    solver: Solver,
    start: Grid | None = None,
    any_win: bool = False,
    seconds: float = 10,
    seed: int = 0,
    heuristic: str = "manhattan",
    weight: float = 1,
    pulse: Pulse = keep_going,
) -> Report:
    """Looks for a small level on which the solver is wrong, and reports what it found.

    With a `start`, only that level is tried. Raises InputError if a script can't be loaded.
    """
    if start and not start.has_ends:
        raise InputError(needs_ends(start).remark.rstrip("."))
    with contextlib.closing(runner_for(solver, heuristic, weight)) as runner:
        return _Search(Bench(runner, any_win, pulse), Random(seed)).run(start, seconds)


class _Search:
    def __init__(self, bench: Bench, chance: Random) -> None:
        self._bench, self._chance = bench, chance
        self._report = Report(any_win=bench.any_win)
        self._puzzles = self._random_puzzles()
        self._has_failed = False

    def run(self, start: Grid | None, seconds: float) -> Report:
        bench, report = self._bench, self._report
        bench.allow(seconds)
        deadline = bench.deadline
        with contextlib.suppress(Spent):
            for trial in self._first_trials(start):
                report.levels_tried += 1
                if trial.failure:
                    report.found = self._pursue(trial, look_for_more=start is None)
                elif trial.was_stopped:
                    report.found = self._endless(trial)
                else:
                    report.held += 1
                if report.found:
                    break
                bench.deadline = deadline
        return report

    def _first_trials(self, start: Grid | None) -> Iterator[Trial]:
        bench = self._bench
        if start:
            puzzle = bench.puzzle(start)
            bench.seed = self._chance.getrandbits(32)
            yield bench.run(puzzle, most_expansions=None)
            return
        for puzzle in self._puzzles:
            bench.seed = self._chance.getrandbits(32)
            yield bench.run(puzzle)

    def _random_puzzles(self) -> Iterator[Puzzle]:
        """Yields small levels to try the solver on, both random and classic.

        Levels that can be won come first, since a failure on one of them says more.
        """
        puzzles = filter(None, map(small_puzzle, random_levels(Random(self._chance.random()))))
        winnable = (p for p in puzzles if p.shortest and len(p.space or ()) < _FEW_STATES)
        for count, classics in (_RANDOM_FIRST, _CLASSICS), (_WINNABLE_FIRST, _SIMPLEST_UNWINNABLE):
            yield from islice(winnable, count)
            yield from (self._bench.puzzle(level_from(text)) for text in classics)
        yield from (p for p in puzzles if p.shortest or self._chance.random() < 0.3)

    def _pursue(self, trial: Trial, look_for_more: bool) -> Counterexample | None:
        """Shrinks a failed trial into a counterexample.

        Returns None unless the failure comes again, with nothing kept from earlier calls.
        """
        bench = self._bench
        bench.allow(_SECONDS_FOR_A_STAGE)
        if not (self._has_failed or self._fails_afresh(trial)):
            return None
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
            bench.reload = True
            return None
        confirmed = replace(confirmed, is_minimal=is_minimal)
        bench.allow(_SECONDS_FOR_A_STAGE)
        others = [failure.puzzle for failure, _ in failures]
        return with_cause(bench, confirmed, others)

    def _fails_afresh(self, trial: Trial) -> bool:
        """Decides whether to load the script before each run, as is done unless that is slow."""
        bench, self._has_failed = self._bench, True
        again = bench.run(
            trial.puzzle, reload=True, most_expansions=None, seconds=bench.seconds_left
        )
        bench.reload = not again.failure or again.seen.reply.load_seconds < _QUICK_TO_LOAD_SECONDS
        self._report.unconfirmed += again.passed
        return bool(again.failure)

    def _more_failures(self) -> list[tuple[Trial, int | None]]:
        """Finds other failures, which may shrink further, and on which a cause can be tested."""
        bench = self._bench
        failures: list[tuple[Trial, int | None]] = []
        until = bench.now + _SECONDS_FOR_A_STAGE / 3
        with contextlib.suppress(Spent):
            for puzzle in islice(self._puzzles, _LEVELS_FOR_MORE):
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
        bench, fresh, has_passed = self._bench, None, False
        bench.allow(_SECONDS_FOR_A_STAGE + 2 * (bench.start_up + (bench.slowest or 0)))
        with contextlib.suppress(Spent):
            for _ in range(_FRESH_PROCESSES):
                bench.runner.close()
                limits = {"most_expansions": None, "seconds": bench.seconds_left}
                if (fresh := bench.run(trial.puzzle, traced=True, reload=True, **limits)).failure:
                    break
                has_passed |= fresh.passed
        if not (fresh and fresh.failure):
            self._report.unconfirmed += has_passed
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
        )

    def _endless(self, trial: Trial) -> Counterexample | None:
        """Turns a run that had to be stopped into a counterexample, if the search is endless.

        A search is endless only if it far outruns a tiny level. Otherwise it is just slow.
        """
        bench = self._bench
        if bench.slowest is None and trial.seen.goal_tests:
            trial = self._stopped_on_a_trivial_level() or trial
        if not trial.puzzle.space or len(trial.puzzle.space) > 3 * _ENDLESS_STATES:
            return None
        small, _ = self._shrink(trial)
        if not small.puzzle.space or len(small.puzzle.space) > _ENDLESS_STATES:
            return None
        quick_elsewhere = (bench.slowest or bench.seconds_left) * _ENDLESS_TIMES_ITS_SLOWEST
        if not small.seen.calls and (bench.slowest is None or quick_elsewhere > bench.seconds_left):
            return None
        bench.allow(_ENDLESS_SECONDS + 2 * bench.start_up)
        bench.runner.close()
        seconds, calls = bench.seconds_left, _ENDLESS_CALLS
        long = bench.run(small.puzzle, reload=True, most_expansions=calls, seconds=seconds)
        if long.failure:
            return self._pursue(long, look_for_more=False)
        outran_calls = long.seen.reply.end is End.OUT_OF_EXPANSIONS
        outran_time = long.was_stopped and bench.slowest is not None and seconds > quick_elsewhere
        if not (outran_calls or outran_time):
            bench.patience = min(2 * bench.patience + long.seen.calls // 1000, calls // 1000)
            return None
        found = Counterexample(replace(long, failure=Failure.ENDLESS), seconds_waited=seconds)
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

"""Finds the shortest series of levels after which a solver fails one that it passes alone."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from editor.features.debugger.counterexamples.shrinking import shrunk, without_a_line
from editor.features.debugger.counterexamples.small_levels import level_from
from editor.features.debugger.counterexamples.trials import Bench, Failure, Puzzle, Trial
from editor.game.grid import Grid
from editor.search.budget import Spent

_REPEATS, _REPEATS_IN_NEW_PROCESSES, _REPEATS_IF_ENDLESS = 8, 4, 2
_MOST_SHRUNK, _MOST_TRIED_ALONE = 3, 30


@dataclass(frozen=True, slots=True)
class Series:
    before: tuple[Puzzle, ...]
    trial: Trial

    @property
    def grids(self) -> list[Grid]:
        return [each.grid for each in (*self.before, self.trial.puzzle)]


class SeriesSearch:
    """Replays series of levels from a fresh start. Its methods raise Spent when time is up."""

    def __init__(self, bench: Bench, endless_after: tuple[int, float] | None = None) -> None:
        """With `endless_after`, a last run that takes those calls or seconds fails too."""
        self._bench, self._endless_after = bench, endless_after
        self._needs_new_processes = False
        """Whether it keeps something that outlives loading it again, as in a library."""

    def find(self, earlier: Sequence[Puzzle], last: Puzzle) -> Series | None:
        """Returns the fewest of the earlier levels after which it fails the last one.

        Chance is ruled out by repeats: it must always pass alone, and always fail after them.
        """
        self._needs_new_processes = not self._run((), last).passed
        if not self._run((), last, in_a_new_process=True).passed:
            return None
        singles = [(each,) for each in (last, *reversed(earlier[-_MOST_TRIED_ALONE:]))]
        found = (self._failure(before, last) for before in (singles[0], earlier, *singles[1:2]))
        if not (series := next(filter(None, found), None)):
            return None
        if len(series.before) > 1:
            series = next(filter(None, (self._failure(each, last) for each in singles)), series)
        return self._confirmed(self._shortened(series))

    def with_smaller_levels(self, series: Series, seconds: float) -> tuple[Series, bool]:
        """Returns it on the smallest levels, and whether there was time to finish."""
        smallest, is_minimal = series, False
        with contextlib.suppress(Spent):
            for smaller in self._shrunk(series):
                smallest = smaller
            is_minimal = True
        self._bench.allow(seconds)
        with contextlib.suppress(Spent):
            is_the_same = smallest.grids == series.grids
            if confirmed := series if is_the_same else self._confirmed(smallest):
                return confirmed, is_minimal
        return series, False

    def _run(self, before: Sequence[Puzzle], last: Puzzle, in_a_new_process: bool = False) -> Trial:
        bench = self._bench
        if in_a_new_process or self._needs_new_processes:
            bench.restart()
        for index, puzzle in enumerate(before):
            bench.run(puzzle, reload=not index, most_expansions=None, seconds=bench.seconds_left)
        calls, seconds = self._endless_after or (None, bench.seconds_left)
        trial = bench.run(last, reload=not before, most_expansions=calls, seconds=seconds)
        is_endless = self._endless_after and trial.was_stopped
        return replace(trial, failure=Failure.ENDLESS) if is_endless else trial

    def _failure(self, before: Sequence[Puzzle], last: Puzzle) -> Series | None:
        trial = self._run(before, last)
        return Series(tuple(before), trial) if trial.failure else None

    def _confirmed(self, series: Series) -> Series | None:
        before, last = series.before, series.trial.puzzle
        repeats = _REPEATS_IN_NEW_PROCESSES if self._needs_new_processes else _REPEATS
        for _ in range(_REPEATS_IF_ENDLESS if self._endless_after else repeats):
            if not (self._run((), last).passed and self._failure(before, last)):
                return None
        trial = self._run(before, last, in_a_new_process=True)
        return Series(before, trial) if trial.failure else None

    def _shortened(self, series: Series) -> Series:
        """Leaves out half of the earlier levels at once, then each quarter, and so on."""
        count = len(series.before) // 2
        while count:
            start = 0
            while start < len(series.before) > count:
                fewer = series.before[:start] + series.before[start + count :]
                if shorter := self._failure(fewer, series.trial.puzzle):
                    series = shorter
                else:
                    start += count
            count //= 2
        return series

    def _shrunk(self, series: Series) -> Iterator[Series]:
        """Shrinks all copies of a level together, as a failure may need the same one twice."""
        tiniest = self._bench.puzzle(level_from("@H"))
        for last in tiniest, series.trial.puzzle:
            found = self._failure([tiniest] * len(series.before), last)
            if found and self._run((), last).passed:
                yield (series := found)
                break
        while smaller := self._all_without_a_line(series):
            yield (series := smaller)
        puzzles = {each.grid: each for each in (series.trial.puzzle, *series.before)}
        for puzzle in list(puzzles.values())[:_MOST_SHRUNK]:
            yield from (series := each for each in self._with_one_shrunk(series, puzzle))

    def _all_without_a_line(self, series: Series) -> Series | None:
        """Cuts the same row or column from each level, as a failure may need them to match."""
        for cut in zip(*map(without_a_line, series.grids), strict=False):
            if all(grid.has_ends for grid in cut):
                *before, last = map(self._bench.puzzle, cut)
                if (found := self._failure(before, last)) and self._run((), last).passed:
                    return found
        return None

    def _with_one_shrunk(self, series: Series, puzzle: Puzzle) -> Iterator[Series]:
        found: dict[Grid, Series] = {}

        def fails_on(grid: Grid) -> Trial | None:
            smaller = self._bench.puzzle(grid)
            *before, last = (
                smaller if each.grid == puzzle.grid else each
                for each in (*series.before, series.trial.puzzle)
            )
            if not ((failure := self._failure(before, last)) and self._run((), last).passed):
                return None
            found[grid] = failure
            return replace(failure.trial, puzzle=smaller)

        return (found[each.grid] for each in shrunk(replace(series.trial, puzzle=puzzle), fails_on))

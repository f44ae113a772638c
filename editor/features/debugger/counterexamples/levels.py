"""Decides which levels a solver is tried on, in which order, and for how long."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from random import Random

from editor.features.debugger.counterexamples.forgetting import PROBES
from editor.features.debugger.counterexamples.large_levels import pack_levels, shaped_levels
from editor.features.debugger.counterexamples.small_levels import level_from, random_levels
from editor.features.debugger.counterexamples.trials import Bench, Puzzle, Trial, small_puzzle
from editor.game.grid import Grid
from editor.search.budget import Spent

ENDLESS_STATES = 20
"""A search is called endless only on a level with at most this many states."""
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
_FEW_STATES = 400
_SHAPED_FOR_A_REAL_ONE, _SHAPED_IN_A_ROUND, _SMALL_IN_A_ROUND = 2, 12, 30
_SECONDS_FOR_A_LARGE_LEVEL = _LEAST_SECONDS_AT_FIRST = 1
_SHARE_FOR_LARGE_LEVELS, _SHARE_FOR_STOPPED_RUNS = 0.6, 0.2
"""Large levels are left out once they have had this much of the time, or wasted this much."""


class Levels:
    """Its iterators raise Spent when the bench's time is up."""

    def __init__(self, bench: Bench, chance: Random) -> None:
        self._bench, self._chance = bench, chance
        self.small = self._small_puzzles(Random(chance.random()))
        self._seconds_for_large = self._seconds_to_waste = 0.0

    def given(self, grids: Sequence[Grid]) -> Iterator[Trial]:
        """Tries the levels in their order. No one of several may have over half of what is left."""
        bench = self._bench
        for index, grid in enumerate(grids, 1):
            share = 1 if index == len(grids) else 0.5
            try:
                puzzle = bench.puzzle(grid, share)
            except Spent:
                continue
            bench.seed = self._chance.getrandbits(32)
            # A brief run on a tiny level leaves the time to show that a search is endless.
            brief = max(_LEAST_SECONDS_AT_FIRST, _SHARE_FOR_STOPPED_RUNS * bench.seconds_left)
            is_tiny = puzzle.space and len(puzzle.space) <= ENDLESS_STATES
            if is_tiny and brief < share * bench.seconds_left:
                trial = bench.run(puzzle, most_expansions=None, seconds=brief)
                if trial.seen.calls or not trial.ran_out_of_time:
                    yield trial
                if not trial.ran_out_of_time:
                    continue
            yield bench.run(puzzle, most_expansions=None, seconds=share * bench.seconds_left)

    def ours(self, seconds: float) -> Iterator[Trial]:
        """Tries a few tiny levels, then real ones, and then all shapes in turn for ever."""
        self._seconds_for_large = _SHARE_FOR_LARGE_LEVELS * seconds
        self._seconds_to_waste = _SHARE_FOR_STOPPED_RUNS * seconds
        shaped = shaped_levels(Random(self._chance.random()))
        yield self._first(max(_LEAST_SECONDS_AT_FIRST, _SHARE_FOR_STOPPED_RUNS * seconds))
        yield from self._small(_RANDOM_FIRST + len(_CLASSICS) - 1)
        # They take turns, so that a slow solver meets each kind before its share is spent.
        for grid in pack_levels():
            yield from self._large([grid, *islice(shaped, _SHAPED_FOR_A_REAL_ONE)])
        yield from self._small(_WINNABLE_FIRST)
        while True:
            yield from self._small(_SMALL_IN_A_ROUND)
            yield from self._large(islice(shaped, _SHAPED_IN_A_ROUND))

    def _first(self, seconds: float) -> Trial:
        """Limits the first run, which has no earlier time to go by, and might otherwise take all.

        A script that hasn't called the game by then may still be importing, and gets the rest.
        """
        bench, puzzle = self._bench, next(self.small)
        bench.seed = self._chance.getrandbits(32)
        trial = bench.run(puzzle, seconds=min(seconds, bench.seconds_left))
        may_be_importing = trial.ran_out_of_time and not trial.seen.calls
        return bench.run(puzzle) if may_be_importing and bench.seconds_left > 0 else trial

    def _small(self, count: int) -> Iterator[Trial]:
        for puzzle in islice(self.small, count):
            self._bench.seed = self._chance.getrandbits(32)
            yield self._bench.run(puzzle)

    def _large(self, grids: Iterable[Grid]) -> Iterator[Trial]:
        bench = self._bench
        for grid in grids:
            if min(self._seconds_for_large, self._seconds_to_waste) <= 0:
                return
            began, slowest = bench.now, bench.slowest
            puzzle, bench.seed = bench.puzzle(grid), self._chance.getrandbits(32)
            trial = bench.run(puzzle, seconds=min(_SECONDS_FOR_A_LARGE_LEVEL, bench.seconds_left))
            if not trial.failure:
                bench.slowest = slowest  # An endless run is told by the times on small levels.
            self._seconds_for_large -= bench.now - began
            self._seconds_to_waste -= bench.now - began if trial.was_stopped else 0
            yield trial

    def _small_puzzles(self, chance: Random) -> Iterator[Puzzle]:
        """Levels that can be won come first, since a failure on one of them says more."""
        puzzles = filter(None, map(small_puzzle, random_levels(chance)))
        winnable = (p for p in puzzles if p.shortest and len(p.space or ()) < _FEW_STATES)
        for count, classics in (_RANDOM_FIRST, _CLASSICS), (_WINNABLE_FIRST, _SIMPLEST_UNWINNABLE):
            yield from islice(winnable, count)
            yield from (self._bench.puzzle(level_from(text)) for text in classics)
        yield from (p for p in puzzles if p.shortest or self._chance.random() < 0.3)

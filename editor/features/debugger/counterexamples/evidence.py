"""The runs that the experiments share, each made once, and what a recorded one shows."""

from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np

from editor.features.debugger.counterexamples.small_levels import level_from
from editor.features.debugger.counterexamples.trials import Bench, Puzzle, Trial
from editor.game.words import counted
from editor.solvers.scripts.messages import Situation
from editor.solvers.traces.fates import Fate


class RecordedSearch:
    """A trial's trace, read against its level's state space. Lists are indexed by node."""

    def __init__(self, trial: Trial) -> None:
        assert trial.seen.trace and trial.puzzle.space
        self.trial, self.trace, self.space = trial, trial.seen.trace, trial.puzzle.space
        self.states = [self.trace.state_of(node) for node in range(len(self.trace.parent))]
        self.situations = [self.space.situation(s.position, s.health, s.taken) for s in self.states]
        self.depth: list[int] = self.trace.depth.tolist()
        # A search that expands the start again has begun a new pass, as IDA* does.
        restarts = np.flatnonzero((self.trace.visited == 0) & (self.trace.fates == Fate.EXPANDED))
        self.passes, self._last_pass = len(restarts), int(restarts[-1]) if len(restarts) else 0

    @cached_property
    def expanded(self) -> set[Situation]:
        return {self.situations[node] for node in np.flatnonzero(self.trace.is_expanded)}

    @cached_property
    def expanded_in_last_pass(self) -> set[Situation]:
        return {self.situations[node] for node in self.trace.visited[self._last_pass :]}

    @cached_property
    def dropped_in_last_pass(self) -> set[Situation]:
        """Returns the living states, off the exit, that were generated and never expanded."""
        trace = self.trace
        nodes = np.flatnonzero(
            (trace.born >= self._last_pass) & (trace.health > 0) & ~trace.on_exit
        )
        return {self.situations[node] for node in nodes} - self.expanded_in_last_pass

    @cached_property
    def wins(self) -> list[int]:
        return list(map(int, np.flatnonzero(self.trace.on_exit)))

    @cached_property
    def left_waiting(self) -> list[int]:
        """Returns the nodes on a shortest win whose state was never expanded by so short a way."""
        on_the_way = [
            node
            for node, situation in enumerate(self.situations)
            if self.space.is_on_a_shortest_win(situation, self.depth[node])
        ]
        done = {self.situations[node] for node in on_the_way if self.trace.is_expanded[node]}
        return [node for node in on_the_way if self.situations[node] not in done]


def recorded(trial: Trial) -> RecordedSearch | None:
    trace = trial.seen.trace
    return RecordedSearch(trial) if trace and len(trace.visited) and trial.puzzle.space else None


def in_words(situation: Situation) -> str:
    (x, y), health, taken = situation
    return f"{x}, {y} with {health} health and {counted(len(taken), 'item')} gone"


class Evidence:
    """Runs the experiments that look for the cause of a failure, and remembers their results.

    Its methods raise Spent when time is up.
    """

    def __init__(self, bench: Bench, trial: Trial, others: Sequence[Puzzle]) -> None:
        self.bench, self.trial, self.search = bench, trial, recorded(trial)
        self._others = [each for each in others if each.space and each.grid != trial.grid]
        self._runs: dict[object, Trial] = {}
        self._puzzle = cache(lambda text: bench.puzzle(level_from(text)))
        self.to_its_end = cache(self._to_its_end)

    def run(self, level: str | Puzzle, **conditions: object) -> Trial:
        puzzle = self._puzzle(level) if isinstance(level, str) else level
        if (key := (puzzle.grid, *conditions.items())) not in self._runs:
            self._runs[key] = self.bench.run(puzzle, traced=True, **conditions)
        return self._runs[key]

    @property
    def has_run_out_of_time(self) -> bool:
        """Whether any experiment's run was stopped for time, and so showed nothing."""
        return any(trial.ran_out_of_time for trial in self._runs.values())

    @cached_property
    def failures(self) -> list[Trial]:
        """Returns the small level's trial, and those of the other levels on which it fails."""
        return [self.trial, *(trial for trial in map(self.run, self._others) if trial.failure)]

    def _to_its_end(self, level: str | Puzzle) -> RecordedSearch | None:
        """Runs the search with the exit closed, which shows all that it would ever expand.

        Returns None if it doesn't end, or if closing the exit changed it in some other way.
        """
        if not self.bench.runner.can_close_the_exit:
            return None
        closed = self.run(level, exit_closed=True)
        if closed.was_stopped or not (search := recorded(closed)):
            return None
        usual = recorded(self.run(level))
        before = {each for each in usual.expanded if each[0] != search.space.exit} if usual else ()
        return search if search.expanded.issuperset(before) else None

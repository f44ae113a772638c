"""A recorded search as it stood after any one visit."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from editor.game.grid import Cell, Grid
from editor.game.rules import Run, replay
from editor.solvers.trace import Column, Fate, Trace


def tile_counts(grid: Grid, tiles: Column) -> dict[Cell, int]:
    counts = np.bincount(tiles)
    return {
        (tile % grid.width, tile // grid.width): int(counts[tile])
        for tile in np.flatnonzero(counts).tolist()
    }


@dataclass(frozen=True)
class Moment:
    trace: Trace
    first: int
    """Where this trace begins on the whole timeline."""
    visit: int
    """Within the trace, from 0."""

    @property
    def node(self) -> int:
        return int(self.trace.visited[self.visit])

    @property
    def fate(self) -> Fate:
        return Fate(int(self.trace.fates[self.visit]))

    @cached_property
    def run(self) -> Run:
        return replay(self.trace.grid, self.trace.moves_to(self.node))

    @cached_property
    def fates(self) -> list[int]:
        """How many visits so far met each fate."""
        so_far = self.trace.fates[: self.visit + 1]
        return [int(count) for count in np.bincount(so_far, minlength=len(Fate))]

    @cached_property
    def heat(self) -> dict[Cell, int]:
        return tile_counts(self.trace.grid, self.trace.tile[self.trace.visited[: self.visit + 1]])

    @cached_property
    def queued(self) -> NDArray[np.intp]:
        trace = self.trace
        return np.flatnonzero((trace.born <= self.visit) & (trace.first_visit > self.visit))

    @cached_property
    def frontier(self) -> dict[Cell, int]:
        return tile_counts(self.trace.grid, self.trace.tile[self.queued])

    @cached_property
    def upcoming(self) -> list[int]:
        """The first few queued nodes. Ties are in the order in which they did come out."""
        nodes, trace = self.queued, self.trace
        if "f" in trace.figures:
            nodes = nodes[np.lexsort((trace.first_visit[nodes], trace.figures["f"][nodes]))]
        return [int(node) for node in nodes[:5]]

    def visits_at(self, cell: Cell) -> list[int]:
        """The visits of this whole trace that brought a new state to the tile."""
        trace = self.trace
        here = trace.tile[trace.visited] == cell[1] * trace.grid.width + cell[0]
        visits: list[int] = np.flatnonzero(here & (trace.fates != Fate.REPEATED)).tolist()
        return visits


class Timeline:
    """All of an answer's traces, one after another."""

    def __init__(self, traces: tuple[Trace, ...]) -> None:
        self.traces = traces
        *self.firsts, self.length = accumulate((len(t.visited) for t in traces), initial=0)
        self._last = Moment(traces[0], 0, 0)

    def at(self, index: int) -> Moment:
        if index != self._last.first + self._last.visit:
            number = bisect_right(self.firsts, index) - 1
            first = self.firsts[number]
            self._last = Moment(self.traces[number], first, index - first)
        return self._last

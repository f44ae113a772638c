"""A recorded search as it stood after any one pop."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from editor.analysis.trace import StageTrace
from editor.benchmark.recording import Fate, Recording
from editor.game.grid import Cell, Grid
from editor.game.rules import Run, replay


def tile_counts(grid: Grid, tiles: NDArray[np.intc]) -> dict[Cell, int]:
    counts = np.bincount(tiles)
    return {
        (tile % grid.width, tile // grid.width): int(counts[tile])
        for tile in np.flatnonzero(counts).tolist()
    }


@dataclass(frozen=True)
class Moment:
    grid: Grid
    stage: StageTrace
    first: int
    """Where this stage begins on the whole timeline."""
    pop: int
    """Within the stage, from 0."""

    @property
    def recording(self) -> Recording:
        return self.stage.recording

    @property
    def node(self) -> int:
        return self.recording.pops[self.pop]

    @property
    def fate(self) -> Fate:
        return Fate(self.recording.fates[self.pop])

    @cached_property
    def run(self) -> Run:
        return replay(self.grid, self.recording.moves_to(self.node))

    @cached_property
    def fates(self) -> list[int]:
        """How many pops so far met each fate."""
        so_far = np.asarray(self.recording.fates)[: self.pop + 1]
        return [int(count) for count in np.bincount(so_far, minlength=len(Fate))]

    @cached_property
    def heat(self) -> dict[Cell, int]:
        popped = np.asarray(self.recording.pops)[: self.pop + 1]
        return tile_counts(self.grid, np.asarray(self.recording.tile)[popped])

    @cached_property
    def queued(self) -> NDArray[np.intp]:
        pushed = 1 + 4 * self.fates[Fate.EXPANDED]
        return np.flatnonzero(np.asarray(self.recording.popped_at)[:pushed] > self.pop)

    @cached_property
    def frontier(self) -> dict[Cell, int]:
        return tile_counts(self.grid, np.asarray(self.recording.tile)[self.queued])

    @cached_property
    def upcoming(self) -> list[int]:
        """The first few queued nodes. Ties are in the order in which they did come out."""
        nodes, recording = self.queued, self.recording
        if recording.stage.best_first and len(nodes):
            priorities = np.asarray(recording.priority)[nodes]
            bar = np.partition(priorities, min(4, len(nodes) - 1))[:5].max()
            nodes, priorities = nodes[priorities <= bar], priorities[priorities <= bar]
            nodes = nodes[np.lexsort((np.asarray(recording.popped_at)[nodes], priorities))]
        return [int(node) for node in nodes[:5]]

    def cell_of(self, node: int) -> Cell:
        y, x = divmod(self.recording.tile[node], self.grid.width)
        return x, y

    def pops_at(self, cell: Cell) -> list[int]:
        """The pops of this whole stage that brought a new state to the tile."""
        recording = self.recording
        here = (
            np.asarray(recording.tile)[np.asarray(recording.pops)]
            == cell[1] * self.grid.width + cell[0]
        )
        pops: list[int] = np.flatnonzero(
            here & (np.asarray(recording.fates) != Fate.REPEATED)
        ).tolist()
        return pops


class SearchReplay:
    """All recorded stages on one timeline."""

    def __init__(self, grid: Grid, stages: tuple[StageTrace, ...]) -> None:
        self._grid = grid
        self.stages = stages
        *self.firsts, self.length = accumulate((len(s.recording.pops) for s in stages), initial=0)
        self._last = Moment(grid, stages[0], 0, 0)

    def at(self, index: int) -> Moment:
        if index != self._last.first + self._last.pop:
            number = bisect_right(self.firsts, index) - 1
            first = self.firsts[number]
            self._last = Moment(self._grid, self.stages[number], first, index - first)
        return self._last

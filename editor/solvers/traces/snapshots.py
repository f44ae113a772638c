"""Shows a recorded search as it stood after any one visit."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from editor.game.grid import Cell, Grid
from editor.solvers.traces.fates import Fate
from editor.solvers.traces.trace import NEVER, Column, Trace
from editor.solvers.traces.tree import SearchTree


def tile_counts(grid: Grid, tiles: Column) -> dict[Cell, int]:
    counts = np.bincount(tiles)
    return {
        (tile % grid.width, tile // grid.width): int(counts[tile])
        for tile in np.flatnonzero(counts).tolist()
    }


def main_visits(trace: Trace) -> NDArray[np.intp]:
    """Returns the visits other than the pops of bumps, repeats and deaths."""
    return np.flatnonzero(~np.isin(trace.fates, (Fate.REPEATED, Fate.DEAD)))


class Chapter:
    """One trace, with the indexes that make any snapshot of it quick."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.main_visits = main_visits(trace)
        self.tiles = trace.tile[trace.visited[trace.expansions]]
        self.tree = SearchTree(trace, self.main_visits)
        # A script's own queue can't be seen, but the order in which it came out can.
        unknown = np.zeros(len(trace.parent))
        h, f = (np.nan_to_num(trace.figures.get(name, unknown)) for name in "hf")
        self.queue = np.lexsort((h, f, trace.first_visit))
        self.enters, self.leaves = trace.born[self.queue], trace.first_visit[self.queue]
        self.matters = self._matters()[self.queue]

    def _matters(self) -> NDArray[np.bool_]:
        """Returns a mask of the expanded nodes, and one node of each unexpanded living state."""
        trace = self.trace
        matters = np.zeros(len(trace.parent), bool)
        matters[np.unique(trace.state, return_index=True)[1]] = True
        main = trace.visited[self.main_visits]
        matters &= (trace.health > 0) & ~np.isin(trace.state, trace.state[main])
        matters[main] = True
        return matters


@dataclass(frozen=True)
class Snapshot:
    chapter: Chapter
    visit: int
    every_pop: bool

    @property
    def trace(self) -> Trace:
        return self.chapter.trace

    @property
    def node(self) -> int:
        return int(self.trace.visited[self.visit])

    @property
    def fate(self) -> Fate:
        return Fate(int(self.trace.fates[self.visit]))

    @cached_property
    def expansions(self) -> int:
        return int(np.searchsorted(self.trace.expansions, self.visit, "right"))

    @cached_property
    def heat(self) -> dict[Cell, int]:
        return tile_counts(self.trace.grid, self.chapter.tiles[: self.expansions])

    @cached_property
    def queued(self) -> NDArray[np.intp]:
        """The frontier, in the order in which it will be visited, or else by f and h."""
        chapter = self.chapter
        waiting = (chapter.enters <= self.visit) & (chapter.leaves > self.visit)
        return chapter.queue[waiting if self.every_pop else waiting & chapter.matters]

    @cached_property
    def upcoming(self) -> NDArray[np.intp]:
        """The start of `queued` that is visited later, which is all whose order is known."""
        return np.extract(self.trace.first_visit[self.queued] != NEVER, self.queued)

    @cached_property
    def reached(self) -> NDArray[np.intp]:
        """The nodes visited so far, and then the frontier with its next node last."""
        visits = self.chapter.main_visits
        return np.concatenate([self.trace.visited[visits[visits <= self.visit]], self.queued[::-1]])

    def node_on_each_tile(self) -> dict[Cell, int]:
        """Returns for each tile the first node visited there, or else the next that will be."""
        nodes = np.concatenate([self.reached[: len(self.reached) - len(self.queued)], self.queued])
        firsts = np.unique(self.trace.tile[nodes], return_index=True)[1]
        return {self.trace.cell(node): node for node in nodes[firsts].tolist()}

    @cached_property
    def branches(self) -> list[tuple[Cell, Cell]]:
        """The moves from parent to child in the tree so far, with one for each pair of tiles."""
        trace, count = self.trace, len(self.trace.grid.tiles)
        nodes = self.reached[trace.parent[self.reached] >= 0]
        moves = trace.tile[trace.parent[nodes]].astype(np.int64) * count + trace.tile[nodes]
        return [
            (trace.cell(int(trace.parent[node])), trace.cell(node))
            for node in nodes[np.unique(moves, return_index=True)[1]].tolist()
        ]

    def visits_at(self, cell: Cell) -> NDArray[np.intp]:
        """Returns every visit to this cell in the whole trace, including later ones."""
        trace, visits = self.trace, self.chapter.main_visits
        return np.extract(
            trace.tile[trace.visited[visits]] == cell[1] * trace.grid.width + cell[0], visits
        )

    def standing(self, node: int) -> str:
        """Returns a few words on what has become of a node by now."""
        first = int(self.trace.first_visit[node])
        if first > self.visit:
            return "never expanded" if first == NEVER else "waiting"
        fate = self.fate if node == self.node else Fate(int(self.trace.fates[first]))
        bumped = node and self.trace.tile[node] == self.trace.tile[self.trace.parent[node]]
        return "a bump: skipped" if bumped and fate is Fate.REPEATED else _STANDINGS[fate]


_STANDINGS = {
    Fate.EXPANDED: "expanded",
    Fate.STEPPED: "stepped from",
    Fate.REPEATED: "seen before: skipped",
    Fate.DEAD: "dead: skipped",
    Fate.WON: "the win",
}


class Timeline:
    """Joins all chapters into one sequence of steps, which are expansions or else all pops."""

    def __init__(self, chapters: tuple[Chapter, ...], every_pop: bool = False) -> None:
        self.chapters, self.every_pop = chapters, every_pop
        self._visits = [
            np.arange(len(each.trace.visited)) if every_pop else each.main_visits
            for each in chapters
        ]
        *self.firsts, self.length = accumulate(map(len, self._visits), initial=0)
        self._last = -1, Snapshot(chapters[0], 0, every_pop)

    def at(self, index: int) -> Snapshot:
        if index != self._last[0]:
            number = bisect_right(self.firsts, index) - 1
            visit = int(self._visits[number][index - self.firsts[number]])
            self._last = index, Snapshot(self.chapters[number], visit, self.every_pop)
        return self._last[1]

    def index_of(self, chapter: Chapter, visit: int) -> int:
        """Returns the step of that visit, or else the last step before it."""
        number = self.chapters.index(chapter)
        within = int(np.searchsorted(self._visits[number], visit, "right")) - 1
        return self.firsts[number] + max(0, within)


def expansion_rows(traces: Sequence[Trace]) -> Iterator[dict[str, Any]]:
    """Yields each expansion with its step in the debugger, and the step that generated it."""
    first_step = 1
    for trace in traces:
        visits = main_visits(trace)
        for visit in trace.expansions.tolist():
            node = int(trace.visited[visit])
            state, born = trace.state_of(node), trace.born[node]
            yield {name: trace.figure(name, node) for name in trace.figures} | {
                "step": first_step + int(np.searchsorted(visits, visit)),
                "parent_step": first_step + int(np.searchsorted(visits, born))
                if born >= 0
                else None,
                "x": state.position[0],
                "y": state.position[1],
                "health": state.health,
                "items_gone": len(state.taken),
                "g": int(trace.depth[node]),
            }
        first_step += len(visits)

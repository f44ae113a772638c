"""Shows a search's tree along the way to one node: its forks, and the branches at each."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from editor.solvers.traces.fates import NO_NODE
from editor.solvers.traces.trace import Column, Trace

_FARTHEST = 300


class SearchTree:
    """Arranges the nodes that a search visited as a tree.

    Nodes are numbered depth-first, so that every subtree is one range and is quick to count.
    """

    def __init__(self, trace: Trace, visits: NDArray[np.intp]) -> None:
        self.trace = trace
        members = np.unique(trace.visited[visits])
        nodes, parents = members.tolist(), trace.parent[members].tolist()
        size = [0] * (len(trace.parent) + 1)  # The last is the roots' parent.
        for node, parent in zip(nodes[::-1], parents[::-1], strict=True):
            size[node] += 1
            size[parent] += size[node]
        start, free = [0] * len(size), [0] * len(size)
        for node, parent in zip(nodes, parents, strict=True):
            start[node], free[node] = free[parent], free[parent] + 1
            free[parent] += size[node]
        self._start, self._size = np.array(start, np.int32), np.array(size, np.int32)
        self._in_order = np.zeros(len(members), np.int32)
        self._in_order[self._start[members]] = members
        self._visited_at = trace.first_visit[self._in_order]

    def tally(self, visit: int) -> Column:
        """Returns running totals of the nodes visited by then, for `sizes` and `children`."""
        totals = np.zeros(len(self._in_order) + 1, np.int32)
        np.cumsum(self._visited_at <= visit, out=totals[1:])
        return totals

    def sizes(self, nodes: list[int], tally: Column) -> Column:
        start = self._start[nodes]
        return np.asarray(tally[start + self._size[nodes]] - tally[start])

    def children(self, node: int, tally: Column) -> list[tuple[int, int]]:
        """Returns the children that the tally counts, each with the size of its subtree."""
        found, at = [], int(self._start[node]) + 1
        while at < self._start[node] + self._size[node]:
            child = int(self._in_order[at])
            after = at + int(self._size[child])
            if size := int(tally[after] - tally[at]):
                found.append((child, size))
            at = after
        return found


@dataclass(frozen=True, slots=True)
class Fork:
    node: int
    corridor: int
    """The moves since the fork before, on which the search had no second way."""
    branches: list[tuple[int, int]]
    """The children off the trunk, each with the size of its subtree."""


class Trunk:
    """The way from the start through `node`, continued down its largest branch."""

    def __init__(self, tree: SearchTree, node: int, visit: int) -> None:
        self._tree, self._tally = tree, tree.tally(visit)
        self._nodes = nodes = tree.trace.lineage(node)
        through = len(nodes) - 1
        while len(nodes) < through + _FARTHEST and (below := tree.children(nodes[-1], self._tally)):
            nodes.append(max(below, key=lambda child: child[1])[0])
        sizes = tree.sizes(nodes, self._tally)
        kept = sizes - np.append(sizes[1:], 0) > 1
        kept[[0, through, -1]] = True
        self._depths: list[int] = np.flatnonzero(kept).tolist()
        self.row = self._depths.index(through)
        """The row of `node`."""

    def __len__(self) -> int:
        return len(self._depths)

    def fork(self, row: int) -> Fork:
        depth = self._depths[row]
        onward = self._nodes[depth + 1] if depth + 1 < len(self._nodes) else NO_NODE
        children = self._tree.children(self._nodes[depth], self._tally)
        corridor = depth - self._depths[row - 1] if row else 0
        return Fork(self._nodes[depth], corridor, [each for each in children if each[0] != onward])

"""The record of one search, whoever made it.

A *node* is a state with the way that led to it, and may have any number of children. A *visit*
is the search taking one node in hand. Both are kept as columns, so that a million stay small.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from editor.game.cell_set import CellSet
from editor.game.grid import Cell, Grid
from editor.game.rules import Run, State, Status, replay
from editor.game.tiles import ITEMS, MAX_HEALTH, Tile
from editor.solvers.traces.call_log import CONSTANT
from editor.solvers.traces.fates import NO_NODE, Ending, Fate

Column: TypeAlias = NDArray[np.int32]
NEVER = 2**31 - 1
_SAMPLE = 2000
assert MAX_HEALTH < 256, "a trace and a call log pack health into a byte"


@dataclass(frozen=True, eq=False)
class Trace:
    grid: Grid
    title: str
    ending: Ending

    # By node, in the order generated.
    parent: Column
    tile: Column
    """The node's position, as an index into the grid's tiles."""
    health: Column
    taken: Column
    """A number that is equal for nodes that have taken the same items."""
    born: Column
    """The visit that generated the node, or -1 for the root."""
    figures: dict[str, NDArray[np.float32]]
    """The noted figures, such as `h` and `f`. A node without one has NaN."""

    # By visit.
    visited: Column
    fates: Column

    last_goal: int | None = field(default=None, kw_only=True)
    """The node of a true goal test after which the search made no more calls."""
    remark: str = field(default="", kw_only=True)
    """A solver that can explain itself gives this in the place of a diagnosis."""

    @cached_property
    def expansions(self) -> NDArray[np.intp]:
        """The visits that asked for successors, all at once or one by one."""
        return np.flatnonzero((self.fates == Fate.EXPANDED) | (self.fates == Fate.STEPPED))

    @cached_property
    def is_expanded(self) -> NDArray[np.bool_]:
        """A mask of the nodes that were expanded."""
        expanded = np.zeros(len(self.parent), bool)
        expanded[self.visited[self.expansions]] = True
        return expanded

    @cached_property
    def steps(self) -> NDArray[np.intp]:
        """The nodes that `Game.step` made."""
        return np.flatnonzero(np.isin(self.born, np.flatnonzero(self.fates == Fate.STEPPED)))

    @cached_property
    def on_exit(self) -> NDArray[np.bool_]:
        """A mask of the nodes that stand alive on the exit."""
        return np.asarray((self.tile == self.grid.tiles.index(Tile.EXIT)) & (self.health > 0))

    @cached_property
    def depth(self) -> Column:
        """Each node's moves from the start, which is g. It is found by pointer jumping."""
        depth, jump = (self.parent != NO_NODE).astype(np.int32), self.parent.copy()
        while (climbing := np.flatnonzero(jump != NO_NODE)).size:
            depth[climbing] += depth[jump[climbing]]
            jump[climbing] = jump[jump[climbing]]
        return np.asarray(depth, np.int32)

    @cached_property
    def state(self) -> Column:
        """A number for each node, which is equal for nodes of the same state."""
        packed = self.taken.astype(np.int64) << 32 | self.tile << 8 | self.health
        return np.unique(packed, return_inverse=True)[1].astype(np.int32)

    @cached_property
    def first_visit(self) -> Column:
        """Each node's first visit, or NEVER."""
        first = np.full(len(self.parent), NEVER, np.int32)
        nodes, visits = np.unique(self.visited, return_index=True)
        first[nodes] = visits
        return first

    @cached_property
    def terms(self) -> tuple[str, ...]:
        """The names of the other figures, if they add up to h wherever it is noted."""
        names = tuple(name for name in self.figures if name not in ("g", "h", "f"))
        if not names or "h" not in self.figures:
            return ()
        noted = np.isfinite(self.figures["h"])
        total = np.sum([self.figures[name][noted] for name in names], axis=0)
        return names if np.allclose(total, self.figures["h"][noted], atol=1e-3) else ()

    @cached_property
    def shares_in_f(self) -> tuple[float, float] | None:
        """The weights of g and h in f, if f is a weighted sum of the two."""
        if not self.figures.keys() >= {"h", "f"}:
            return None
        h, f = self.figures["h"], self.figures["f"]
        nodes = np.flatnonzero(np.isfinite(h) & np.isfinite(f))[:_SAMPLE]
        terms, f = np.column_stack([self.depth[nodes], h[nodes]]).astype(float), f[nodes]
        fitted = np.linalg.lstsq(terms, f, rcond=None)[0].round(4) if len(nodes) else (1, 1)
        for of_g, of_h in (1, 1), (0, 1), fitted:
            if np.allclose(terms @ (of_g, of_h), f, atol=0.05):
                return float(of_g), float(of_h)
        return None

    @property
    def has_constant(self) -> bool:
        return CONSTANT in self.figures

    def cell(self, node: int) -> Cell:
        y, x = divmod(int(self.tile[node]), self.grid.width)
        return x, y

    def figure(self, name: str, node: int) -> float | None:
        value = float(self.figures[name][node]) if name in self.figures else np.nan
        return None if np.isnan(value) else value

    def lineage(self, node: int) -> list[int]:
        """Returns the nodes from the start to this one."""
        nodes, parents = [], self.parent.data
        while node != NO_NODE:
            nodes.append(node)
            node = parents[node]
        return nodes[::-1]

    def path(self, node: int) -> tuple[Cell, ...]:
        """Returns the cells from the start to this node, without wall bumps."""
        tiles = self.tile[self.lineage(node)]
        y, x = np.divmod(tiles[np.diff(tiles, prepend=-1) != 0], self.grid.width)
        return tuple(zip(x.tolist(), y.tolist(), strict=True))

    def state_of(self, node: int) -> State:
        """Rebuilds a node's state. Its taken items are all those on the way to it."""
        cell, health, key = self.cell(node), int(self.health[node]), int(self.taken[node])
        if key not in self._taken_sets:
            self._taken_sets[key] = CellSet(at for at in self.path(node) if self.grid[at] in ITEMS)
        status = Status.WIN if self.grid[cell] is Tile.EXIT else Status.RUNNING
        return State(cell, health, self._taken_sets[key], status if health else Status.LOSE)

    @cached_property
    def _taken_sets(self) -> dict[int, CellSet]:
        return {}

    def win_by(self, route: str) -> int | None:
        """Returns the node on the exit that this route leads to, if the search made it."""
        moves = effective_moves(replay(self.grid, route))
        ends = np.flatnonzero(self.on_exit & (self.depth == len(moves))).tolist()
        return next((node for node in ends[-1000:] if self.moves_to(node) == moves), None)

    def with_win(self, route: str) -> Trace:
        """Returns a copy that ends by visiting the winning node, which a log can't show."""
        if self.ending is not Ending.WON or (node := self.win_by(route)) is None:
            return self
        visited, fates = np.append(self.visited, node), np.append(self.fates, Fate.WON)
        return replace(self, visited=visited.astype(np.int32), fates=fates.astype(np.int32))

    def moves_to(self, node: int) -> str:
        """Returns the moves from the start to this node, without wall bumps."""
        width = self.grid.width
        letters = {-1: "L", 1: "R", -width: "U", width: "D"}
        steps = np.diff(self.tile[self.lineage(node)]).tolist()
        return "".join(letters.get(step, "") for step in steps)


def effective_moves(run: Run) -> str:
    """Returns the moves without bumps and those after the end, which change nothing."""
    bumps = set(run.bumps)
    return "".join(run.moves[i] for i in range(run.moves_played) if i not in bumps)

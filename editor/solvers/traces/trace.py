"""The record of one search, whoever made it.

A *node* is a state with the way that led to it, and may have any number of children. A *visit*
is the search taking one node in hand. Both are kept as columns, so that a million stay small.
"""

from __future__ import annotations

from array import array
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from enum import Enum, IntEnum
from functools import cached_property
from typing import TypeAlias

from editor.game.cell_set import CellSet
from editor.game.grid import MAX_SIDE, Cell, Grid
from editor.game.rules import MOVES, Run, State, Status, replay
from editor.game.tiles import ITEMS, MAX_HEALTH, Tile
from editor.solvers.lazy_numpy import NDArray, np
from editor.solvers.traces.call_log import CONSTANT, MOST_VISITS

Column: TypeAlias = "NDArray[np.int32]"
NO_NODE = -1
NEVER = 2**31 - 1
_SAMPLE = 2000
assert MAX_HEALTH < 256, "a trace and a call log pack health into a byte"
_MOST_ITEM_BITS = 1_000_000_000


class Fate(IntEnum):
    """The outcome of a visit."""

    EXPANDED = 0
    REPEATED = 1
    DEAD = 2
    WON = 3
    STEPPED = 4
    """Single moves were tried from it, by `Game.step`."""


class Ending(Enum):
    WON = "won"
    EXHAUSTED = "tried every state"
    GAVE_UP = "ran out of its budget"
    FAILED = "ended without a win"
    BROKE = "raised an error"
    RESTARTED = "started again"
    CUT_SHORT = "is recorded only so far"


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


def recordable_visits(grid: Grid) -> int:
    """Returns fewer for a tall level, where a node's set of taken items needs more bits."""
    rows = max((y + 1 for _, y in grid.find(*ITEMS)), default=1)
    return min(MOST_VISITS, _MOST_ITEM_BITS // (len(MOVES) * rows * MAX_SIDE))


class TraceBuilder:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._nodes, self._visits = array("i"), array("i")
        self._taken: dict[Hashable, int] = {}
        self._figures: dict[str, dict[int, float]] = {}

    @property
    def visit_count(self) -> int:
        return len(self._visits) // 2

    def add(self, parent: int, cell: Cell, health: int, taken: Hashable) -> int:
        """Adds a node that the latest visit generated, and returns its number."""
        taken_number = self._taken.setdefault(taken, len(self._taken))
        tile = cell[1] * self._grid.width + cell[0]
        self._nodes.extend((parent, tile, health, taken_number, self.visit_count - 1))
        return len(self._nodes) // 5 - 1

    def add_state(self, parent: int, state: State) -> int:
        return self.add(parent, state.position, state.health, state.taken)

    def note(self, node: int, name: str, value: float) -> None:
        self._figures.setdefault(name, {})[node] = value

    def visit(self, node: int, fate: Fate) -> None:
        self._visits.extend((node, fate))

    def revise(self, fate: Fate) -> None:
        """Changes the fate of the latest visit."""
        self._visits[-1] = fate

    def finish(self, title: str, ending: Ending, remark: str = "") -> Trace:
        parent, tile, health, taken, born = np.array(self._nodes, np.int32).reshape(-1, 5).T.copy()
        visited, fates = np.array(self._visits, np.int32).reshape(-1, 2).T.copy()
        figures = {name: np.full(len(parent), np.nan, np.float32) for name in self._figures}
        for name, values in self._figures.items():
            figures[name][list(values)] = list(values.values())
        nodes = parent, tile, health, taken, born
        return Trace(self._grid, title, ending, *nodes, figures, visited, fates, remark=remark)

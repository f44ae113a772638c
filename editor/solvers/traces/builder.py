"""Records a search of ours as it runs, and makes a trace of it at the end."""

from __future__ import annotations

from array import array
from collections.abc import Hashable
from typing import TYPE_CHECKING

from editor.game.grid import MAX_SIDE, Cell, Grid
from editor.game.rules import MOVES, State
from editor.game.tiles import ITEMS
from editor.solvers.traces.call_log import MOST_VISITS
from editor.solvers.traces.fates import Ending, Fate

if TYPE_CHECKING:
    from editor.solvers.traces.trace import Trace

_MOST_ITEM_BITS = 1_000_000_000


def recordable_visits(grid: Grid) -> int:
    """Returns how many visits a trace may hold: fewer on a tall level, whose states are larger."""
    rows = max((y + 1 for _, y in grid.find(*ITEMS)), default=1)
    return min(MOST_VISITS, _MOST_ITEM_BITS // (len(MOVES) * rows * MAX_SIDE))


class TraceBuilder:
    """Collects nodes and visits one at a time. Only `finish` needs NumPy."""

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
        import numpy as np

        from editor.solvers.traces.trace import Trace

        parent, tile, health, taken, born = np.array(self._nodes, np.int32).reshape(-1, 5).T.copy()
        visited, fates = np.array(self._visits, np.int32).reshape(-1, 2).T.copy()
        figures = {name: np.full(len(parent), np.nan, np.float32) for name in self._figures}
        for name, values in self._figures.items():
            figures[name][list(values)] = list(values.values())
        nodes = parent, tile, health, taken, born
        return Trace(self._grid, title, ending, *nodes, figures, visited, fates, remark=remark)

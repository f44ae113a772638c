"""Finds the first state at which a search's h was above the true moves left."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from editor.game.grid import Grid
from editor.game.rules import State
from editor.game.terrain import Terrain
from editor.game.tiles import Tile
from editor.search.moves_left import MovesLeft
from editor.solvers.traces.call_log import CONSTANT
from editor.solvers.traces.trace import Trace

_ROUNDING = 1e-4


@dataclass(frozen=True, slots=True)
class Overestimate:
    node: int
    state: State
    route: str
    h: float
    left: int

    def fields(self) -> dict[str, Any]:
        h = round(self.h, 4)
        return {
            "position": list(self.state.position),
            "health": self.state.health,
            "taken": sorted(map(list, self.state.taken)),
            "route": self.route,
            "h": min(int(h) if h.is_integer() else h, 1e38),  # JSON has no infinity.
            "left": self.left,
        }


def varying_h(trace: Trace) -> NDArray[np.float32]:
    """Returns h without its constant, which changes none of the search's choices."""
    return trace.figures["h"] - np.nan_to_num(trace.figures.get(CONSTANT, np.float32(0)))


def walks_to_exit(grid: Grid) -> NDArray[np.int_]:
    """Returns each tile's distance from the exit, with walls as the only obstacle."""
    terrain = Terrain(grid)
    distances = terrain.distances(map(terrain.place, grid.find(Tile.EXIT)))
    return np.array([distances[terrain.place(cell)] for cell in grid.cells()])


def first_overestimate(
    trace: Trace, h: NDArray[np.float32], moves_left: MovesLeft
) -> Overestimate | None:
    """Searches only where h is above the plain walk to the exit. Raises Spent."""
    for node in np.flatnonzero(h > walks_to_exit(trace.grid)[trace.tile] + _ROUNDING).tolist():
        left = moves_left.of(state := trace.state_of(node))
        if left is not None and h[node] > left + _ROUNDING:
            return Overestimate(node, state, trace.moves_to(node), float(h[node]), left)
    return None

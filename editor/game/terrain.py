"""Walking over a grid, with walls as the only obstacle."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import compress

from editor.game.grid import Cell, Grid

UNREACHABLE = 1 << 30


class Terrain:
    """The grid with its solid border, flattened: a place is an index, a move an addition."""

    def __init__(self, grid: Grid) -> None:
        self.stride = stride = grid.width + 2
        starts = range(0, len(grid.tiles), grid.width)
        rows = bytes(2).join(grid.tiles[start : start + grid.width] for start in starts)
        self.tiles = bytes(stride + 1) + rows + bytes(stride + 1)
        self.steps = (-1, 1, -stride, stride)
        """Left, right, up, down."""

    @cached_property
    def open_places(self) -> list[int]:
        return list(compress(range(len(self.tiles)), self.tiles))

    def place(self, cell: Cell) -> int:
        return (cell[1] + 1) * self.stride + cell[0] + 1

    def cell(self, place: int) -> Cell:
        return place % self.stride - 1, place // self.stride - 1

    def moves(self, places: list[int]) -> str:
        """Spells a walk through adjacent places as a string of LRUD."""
        letters = dict(zip(self.steps, "LRUD", strict=True))
        return "".join(letters[places[i] - places[i - 1]] for i in range(1, len(places)))

    def distances(self, sources: Iterable[int]) -> list[int]:
        """Moves from the nearest source to every place."""
        distance = [UNREACHABLE] * len(self.tiles)
        queue = list(sources)
        for place in queue:
            distance[place] = 0
        for place in queue:
            for step in self.steps:
                near = place + step
                if self.tiles[near] and distance[near] == UNREACHABLE:
                    distance[near] = distance[place] + 1
                    queue.append(near)
        return distance


@lru_cache(maxsize=4)
def _cells_by_place(width: int, height: int) -> list[Cell]:
    return [(x, y) for y in range(-1, height + 1) for x in range(-1, width + 1)]


@lru_cache(maxsize=8)
def regions(grid: Grid) -> tuple[tuple[Cell, ...], ...]:
    """Returns the connected areas of non-solid tiles, in reading order."""
    terrain = Terrain(grid)
    unvisited, stride = bytearray(terrain.tiles), terrain.stride
    cells = _cells_by_place(*grid.size)
    found = []
    for first in terrain.open_places:
        if not unvisited[first]:
            continue
        unvisited[first] = 0
        region = [first]
        for place in region:
            for near in place - 1, place + 1, place - stride, place + stride:
                if unvisited[near]:
                    unvisited[near] = 0
                    region.append(near)
        found.append(tuple([cells[place] for place in region]))
    return tuple(found)

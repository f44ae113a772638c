"""Gives the levels that meet a solver's limits: our pack, and wide, tall, open and winding ones."""

from collections.abc import Iterator
from functools import cache
from itertools import cycle
from random import Random

from editor.features.debugger.counterexamples.small_levels import open_tiles, without_pockets
from editor.formats import files
from editor.game.grid import Grid
from editor.game.tiles import ITEMS, Tile
from editor.resources import resource_folder

_SHAPES = (
    # The ranges of the width and the height, the share of walls, and the most items.
    ((17, 40), (2, 4), 0.1, 4),
    ((2, 4), (17, 40), 0.1, 4),
    ((7, 12), (7, 12), 0, 6),
    ((7, 12), (7, 12), 0.33, 0),
    ((6, 10), (6, 12), 0.3, 8),
    ((7, 12), (7, 12), 0.38, 0),
    ((13, 20), (13, 20), 0.3, 0),  # Here both x and y have two digits.
)


@cache
def pack_levels() -> tuple[Grid, ...]:
    """Returns the shipped puzzles, with the smallest first."""
    paths = sorted(resource_folder("levels").glob("[0-9]*.json"))
    return tuple(sorted((files.load(path).level.grid for path in paths), key=open_tiles))


def shaped_levels(chance: Random) -> Iterator[Grid]:
    """Yields levels for ever, each shape in turn. In each, a walk leads to the exit."""
    for shape in cycle(_SHAPES):
        while not (grid := _shaped(chance, *shape)):
            pass
        yield grid


def _shaped(
    chance: Random, widths: tuple[int, int], heights: tuple[int, int], walls: float, items: int
) -> Grid | None:
    width, height = chance.randint(*widths), chance.randint(*heights)
    tiles = chance.choices((Tile.SOLID, Tile.EMPTY), (walls, 1 - walls), k=width * height)
    for index in chance.sample(range(len(tiles)), chance.randint(0, items)):
        tiles[index] = chance.choice(sorted(ITEMS))
    player, way_out = max(
        (chance.sample(range(len(tiles)), 2) for _ in range(4)),
        key=lambda p: abs(p[0] % width - p[1] % width) + abs(p[0] // width - p[1] // width),
    )
    tiles[player], tiles[way_out] = Tile.PLAYER, Tile.EMPTY
    grid = without_pockets(Grid(width, height, bytes(tiles)))
    cell = way_out % width, way_out // width
    return None if grid[cell] is Tile.SOLID else grid.painted({cell: Tile.EXIT})

"""Square levels that are filled with one tile or a pattern, which are the hardest on memory."""

import tracemalloc
from random import Random

from editor.game.grid import MAX_SIDE, Grid
from editor.game.tiles import Tile

_ITEMS_AND_FLOOR = Tile.EMPTY, Tile.POTION, Tile.TREASURE, Tile.GOBLIN, Tile.OGRE


def _checkerboard(one, other):
    return lambda x, y, side: other if (x + y) % 2 else one


def _winding(*tiles):
    def tile_at(x, y, side):
        if y % 2:
            return Tile.EMPTY if x == (side - 1 if y % 4 == 1 else 0) else Tile.SOLID
        return tiles[(side - 1 - x if y % 4 else x) % len(tiles)]

    return tile_at


def _with_a_deadly_exit(tile):
    return lambda x, y, side: Tile.OGRE if x + y >= 2 * side - 6 else tile


FILLS = {
    **{tile.label: _checkerboard(tile, tile) for tile in Tile},
    "potions and goblins": _checkerboard(Tile.POTION, Tile.GOBLIN),
    "potions and ogres": _checkerboard(Tile.POTION, Tile.OGRE),
    "treasure and goblins": _checkerboard(Tile.TREASURE, Tile.GOBLIN),
    "treasure and walls": _checkerboard(Tile.TREASURE, Tile.SOLID),
    "mix": lambda x, y, side: Random(y * side + x).choice(_ITEMS_AND_FLOOR),
    "winding treasure": _winding(Tile.TREASURE),
    "winding fights": _winding(Tile.POTION, Tile.TREASURE, Tile.OGRE, Tile.EMPTY),
    "treasure, no win": _with_a_deadly_exit(Tile.TREASURE),
    "potions, no win": _with_a_deadly_exit(Tile.POTION),
}


def filled(name, side=MAX_SIDE):
    """Returns the level with the player at the top left, and the exit at the end of its way."""
    grid = Grid(
        side, side, bytes(FILLS[name](x, y, side) for y in range(side) for x in range(side))
    )
    end = (0, side - 1) if name.startswith("winding") else (side - 1, side - 1)
    return grid.painted({(0, 0): Tile.PLAYER, end: Tile.EXIT})


def peak_megabytes(function, *arguments):
    """Returns the most memory that the call held at once, and its result."""
    tracemalloc.start()
    try:
        result = function(*arguments)
        return tracemalloc.get_traced_memory()[1] / 1e6, result
    finally:
        tracemalloc.stop()

"""Makes the small levels that a solver is tried on, and writes them in one line."""

from collections.abc import Iterator, Sequence
from itertools import count, groupby
from random import Random

from editor.game.grid import Grid
from editor.game.terrain import UNREACHABLE, Terrain
from editor.game.tiles import ITEMS, Tile

_CHARACTERS = "#.@H*$go"
_MIXES = (
    # The weights of solid, empty, player, exit, potion, treasure, goblin and ogre.
    (1, 2, 0, 0, 2, 0, 2, 4),
    (2, 4, 0, 0, 2, 1, 2, 3),
    (1, 6, 0, 0, 1, 1, 1, 2),
    (3, 6, 0, 0, 1, 0, 1, 1),
)
_MOST_ITEMS = 9
_LEVELS_BEFORE_LARGER_ONES = 1500


def level_from(text: str) -> Grid:
    """Reads a level such as `@.o/#*H`, whose rows are joined by slashes."""
    return Grid.from_rows([list(map(_CHARACTERS.index, row)) for row in text.split("/")])


def level_text(grid: Grid) -> str:
    return "/".join("".join(_CHARACTERS[tile] for tile in row) for row in grid.rows())


def series_lines(grids: Sequence[Grid]) -> list[str]:
    """Writes each level on a line, and one that comes several times in a row only once."""
    runs = ((level_text(grid), len(list(same))) for grid, same in groupby(grids))
    return [text if times == 1 else f"{text}  ({times:,} times)" for text, times in runs]


def open_tiles(grid: Grid) -> int:
    return len(grid.tiles) - grid.count(Tile.SOLID)


def without_pockets(grid: Grid) -> Grid:
    """Fills in whatever the player can't walk to, except the exit."""
    terrain = Terrain(grid)
    distances = terrain.distances(map(terrain.place, grid.find(Tile.PLAYER)))
    pockets = (cell for cell in grid.cells() if distances[terrain.place(cell)] == UNREACHABLE)
    return grid.painted({cell: Tile.SOLID for cell in pockets if grid[cell] is not Tile.EXIT})


def random_levels(chance: Random) -> Iterator[Grid]:
    """Yields levels for ever. They start tiny, and are mostly no larger than 6×4."""
    for number in count():
        width, height = chance.randint(2, min(6, 3 + number // 10)), chance.randint(2, 4)
        if chance.random() < 0.25:
            width, height = chance.randint(3, min(9, 4 + number // 10)), 1
        elif number > _LEVELS_BEFORE_LARGER_ONES and chance.random() < 0.1:
            width, height = chance.randint(6, 12), chance.randint(5, 9)  # These meet any limits.
        if chance.random() < 0.3:
            width, height = height, width
        tiles = chance.choices(range(len(Tile)), chance.choice(_MIXES), k=width * height)
        items = [index for index, tile in enumerate(tiles) if tile in ITEMS]
        for index in chance.sample(items, max(0, len(items) - _MOST_ITEMS)):
            tiles[index] = chance.choice((Tile.EMPTY, Tile.EMPTY, Tile.SOLID))
        # The ends are mostly far apart, so that the items between them matter.
        pairs = [chance.sample(range(len(tiles)), 2) for _ in range(3)]
        player, way_out = max(
            pairs,
            key=lambda p: abs(p[0] % width - p[1] % width) + abs(p[0] // width - p[1] // width),
        )
        tiles[player], tiles[way_out] = Tile.PLAYER, Tile.EXIT
        yield without_pockets(Grid(width, height, bytes(tiles)))

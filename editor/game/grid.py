"""A level's tiles: immutable and hashable."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from numbers import Real
from typing import Any, Self

from editor.game.errors import InputError, quoted
from editor.game.tiles import Tile
from editor.game.words import counted

Cell = tuple[int, int]
"""(x, y) from the top left, without the border."""

MAX_SIDE = 128
_TILES = tuple(Tile)
_VALUES = frozenset(range(len(Tile)))


@dataclass(frozen=True, slots=True)
class Grid:
    width: int
    height: int
    tiles: bytes
    """Row by row, one byte a tile."""

    @classmethod
    def filled(cls, width: int, height: int, tile: Tile) -> Self:
        return cls(width, height, bytes([tile]) * (width * height))

    @classmethod
    def from_rows(cls, content: Any) -> Self:
        """Checks and adopts `content[y][x]`, given as lists, tuples or an array."""
        listed = _as_list(content, "a level")
        check_size(len(_as_list(listed[0], "row 1")) if listed else 0, len(listed))
        rows = [_as_list(row, f"row {y}") for y, row in enumerate(listed, 1)]
        if not any(rows):
            raise InputError("the level has no tiles")
        width = Counter(map(len, rows)).most_common(1)[0][0]
        for y, row in enumerate(rows, 1):
            if len(row) != width:
                raise InputError(f"row {y} has {counted(len(row), 'tile')}, the others {width}")
        values = list(chain.from_iterable(rows))
        if set(map(type, values)) == {int} and set(values) <= _VALUES:
            tiles = bytes(values)
        else:
            tiles = bytes(_as_tile(value, i % width, i // width) for i, value in enumerate(values))
        return cls(width, len(rows), tiles)

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def has_one_player(self) -> bool:
        """True if the level can be played, or a route replayed on it."""
        return self.count(Tile.PLAYER) == 1

    @property
    def has_ends(self) -> bool:
        """True if there is exactly one player and one exit, as every search needs."""
        return self.count(Tile.PLAYER) == self.count(Tile.EXIT) == 1

    def rows(self) -> list[list[int]]:
        starts = range(0, len(self.tiles), self.width)
        return [list(self.tiles[start : start + self.width]) for start in starts]

    def digit_rows(self) -> list[str]:
        digits = self.tiles.hex()[1::2]
        return [digits[start : start + self.width] for start in range(0, len(digits), self.width)]

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def __getitem__(self, cell: Cell) -> Tile:
        """Returns the tile there. Everything outside the level is solid."""
        x, y = cell
        inside = 0 <= x < self.width and 0 <= y < self.height
        return _TILES[self.tiles[y * self.width + x]] if inside else Tile.SOLID

    def cells(self) -> Iterator[Cell]:
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def count(self, *kinds: Tile) -> int:
        return sum(self.tiles.count(kind) for kind in kinds)

    def find(self, *kinds: Tile) -> list[Cell]:
        """Returns the cells that hold any of these tiles, row by row."""
        places = []
        for kind in kinds:
            index = -1
            while (index := self.tiles.find(kind, index + 1)) >= 0:
                places.append(index)
        return [(index % self.width, index // self.width) for index in sorted(places)]

    def painted(self, changes: Mapping[Cell, Tile]) -> "Grid":
        """Returns a copy with these tiles changed. Cells outside the level are ignored."""
        tiles = bytearray(self.tiles)
        for (x, y), tile in changes.items():
            if (x, y) in self:
                tiles[y * self.width + x] = tile
        return Grid(self.width, self.height, bytes(tiles))


def check_size(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        raise InputError(f"the level is {width}×{height} tiles; the limit is {MAX_SIDE}×{MAX_SIDE}")


def _as_list(value: Any, what: str) -> Sequence[Any]:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if not isinstance(value, list | tuple):
        raise InputError(f"{what} must be a list, not {quoted(value)}")
    return value


def _as_tile(value: Any, x: int, y: int) -> int:
    if isinstance(value, float | Real) and not isinstance(value, bool) and value in _VALUES:
        return int(float(value))
    raise InputError(f"{quoted(value)} at row {y + 1}, column {x + 1} is not a tile (0 to 7)")

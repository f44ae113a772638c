"""Sets of cells as the bits of one integer, so that digging can try thousands of shapes."""

from collections.abc import Iterator

from editor.game.grid import Cell
from editor.game.terrain import UNREACHABLE
from editor.search.dungeon import bits


class Bitboard:
    """Holds sets of cells as the bits of an integer, so that a whole set moves with one shift.

    Each row has a spare bit, so that a sideways shift can't wrap into the next.
    """

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.stride = width + 1
        self.all = sum((1 << width) - 1 << y * self.stride for y in range(height))

    def bit(self, cell: Cell) -> int:
        x, y = cell
        return 1 << y * self.stride + x if 0 <= x < self.width and 0 <= y < self.height else 0

    def cells(self, mask: int) -> Iterator[Cell]:
        return ((index % self.stride, index // self.stride) for index in bits(mask))

    def block(self, left: int, top: int, width: int, height: int) -> int:
        """Returns the mask of a rectangle, or 0 unless it lies wholly inside the board."""
        if not self.bit((left, top)) or not self.bit((left + width - 1, top + height - 1)):
            return 0
        return sum((1 << width) - 1 << y * self.stride + left for y in range(top, top + height))

    def grown(self, mask: int) -> int:
        return (mask | mask << 1 | mask >> 1 | mask << self.stride | mask >> self.stride) & self.all

    def grown_with_corners(self, mask: int) -> int:
        wide = (mask | mask << 1 | mask >> 1) & self.all
        return (wide | wide << self.stride | wide >> self.stride) & self.all

    def flood(self, seed: int, within: int, most_moves: int = UNREACHABLE) -> int:
        """Returns all that the seed spreads to, or all of `within` if that takes too many moves."""
        stride, edge, unseen = self.stride, seed, within & self.all & ~seed
        for _ in range(most_moves):
            if not (edge := (edge << 1 | edge >> 1 | edge << stride | edge >> stride) & unseen):
                return seed | (within & self.all & ~unseen)
            unseen ^= edge
        return seed | within

"""An immutable set of cells that takes one bit a tile.

A route keeps the items taken at each of its states. As frozensets, those of one route over the
largest level come to gigabytes.
"""

from collections.abc import Iterable, Iterator, Set
from typing import Any

from editor.game.grid import MAX_SIDE, Cell


class CellSet(Set[Cell]):
    """Holds an immutable set of cells as the bits of one integer.

    It compares with any set, but hashes unlike a frozenset, so don't mix the two as keys.
    """

    __slots__ = ("_bits",)

    def __init__(self, cells: Iterable[Cell] = (), bits: int = 0) -> None:
        for x, y in cells:
            bits |= 1 << y * MAX_SIDE + x
        self._bits = bits

    def plus(self, cell: Cell) -> "CellSet":
        return CellSet((cell,), self._bits)

    def without(self, other: "CellSet") -> "CellSet":
        return CellSet((), self._bits & ~other._bits)

    def __contains__(self, cell: Any) -> bool:
        x, y = cell
        return bool(0 <= x < MAX_SIDE and y >= 0 and self._bits >> y * MAX_SIDE + x & 1)

    def __iter__(self) -> Iterator[Cell]:
        digits, index = bin(self._bits)[:1:-1], -1
        while (index := digits.find("1", index + 1)) >= 0:
            yield index % MAX_SIDE, index // MAX_SIDE

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __eq__(self, other: object) -> bool:
        return self._bits == other._bits if isinstance(other, CellSet) else super().__eq__(other)

    def __hash__(self) -> int:
        return hash(self._bits)

    def __repr__(self) -> str:
        return f"CellSet({list(self)})"

    @classmethod
    def _from_iterable(cls, cells: Iterable[Any]) -> frozenset[Any]:
        """Makes the inherited operators, such as `&` and `-`, return plain frozensets."""
        return frozenset(cells)

"""Sets of taken items that stay small on a level with thousands of items."""

from editor.game.variants import MAX_SOLVER

_BLOCK_SIZE = 512
_NUMBER_BITS = MAX_SOLVER.bit_length()  # A pop makes at most one new block.
_NUMBER_MASK = (1 << _NUMBER_BITS) - 1


class ItemSets:
    """Splits a bit mask of items into blocks, and stores each different block once.

    A set is an integer that holds the number of each of its blocks, and 0 is the empty set.
    Equal sets are equal integers.
    """

    def __init__(self) -> None:
        self._blocks = [0]
        self._numbers = {0: 0}

    def has(self, items: int, item: int) -> int:
        number = items >> item // _BLOCK_SIZE * _NUMBER_BITS & _NUMBER_MASK
        return self._blocks[number] >> item % _BLOCK_SIZE & 1

    def plus(self, items: int, item: int) -> int:
        """Returns the set with one more item, by swapping the number of that item's block."""
        shift = item // _BLOCK_SIZE * _NUMBER_BITS
        old = items >> shift & _NUMBER_MASK
        block = self._blocks[old] | 1 << item % _BLOCK_SIZE
        new = self._numbers.setdefault(block, len(self._blocks))
        if new == len(self._blocks):
            self._blocks.append(block)
        return items ^ (old ^ new) << shift

"""How different two levels are, and how varied a set is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any, Self

import numpy as np

from editor.benchmark.scores import ramp
from editor.game.grid import Grid
from editor.game.tiles import Tile

_LETTERS = {Tile.POTION: "p", Tile.TREASURE: "$", Tile.GOBLIN: "1", Tile.OGRE: "2"}


@dataclass(frozen=True, slots=True)
class Signature:
    """All that diversity looks at."""

    tiles: bytes
    events: str

    @classmethod
    def of(cls, grid: Grid, info: Mapping[str, Any]) -> Self:
        visited = dict.fromkeys((at["x"] - 1, at["y"] - 1) for at in info["solution"])
        return cls(grid.tiles, "".join(_LETTERS.get(grid[cell], "") for cell in visited))


@lru_cache(maxsize=1 << 16)
def _likeness(first: str, second: str) -> float:
    return SequenceMatcher(None, first, second).ratio()


def pair_diversity(first: Signature, second: Signature, threshold: float) -> float:
    """Not symmetric, because difflib's ratio isn't."""
    differing = np.frombuffer(first.tiles, np.uint8) != np.frombuffer(second.tiles, np.uint8)
    share = int(np.count_nonzero(differing)) / len(first.tiles)
    difference = (1 - _likeness(first.events, second.events)) * 0.8 + share * 0.2
    return ramp(difference, 0, threshold, 1, 1)


def set_diversity(signatures: Sequence[Signature], threshold: float) -> list[float]:
    """A score a level, in the benchmark's order, which can put one beside its level."""
    similarity = 1 - np.array(
        [[pair_diversity(one, other, threshold) for other in signatures] for one in signatures]
    )
    left = list(range(len(signatures)))
    removed: list[tuple[int, float]] = []
    while left:
        # Summed afresh by numpy each round: its rounding decides which of two ties goes first.
        sums = similarity.sum(axis=1)
        row = int(sums.argmax())
        if sums[row] <= 1:
            break
        value = 1 - (sums[row] - 1) / np.count_nonzero(similarity[row] > 0)
        removed.append((left.pop(row), float(np.clip(value, 0, 1))))
        similarity = np.delete(np.delete(similarity, row, axis=0), row, axis=1)
    scores = [1.0] * len(left)
    for index, score in reversed(removed):
        scores.insert(index, score)
    return scores

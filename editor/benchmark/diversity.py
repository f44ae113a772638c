"""How different two levels are, and how varied a set is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self

from editor.benchmark.scores import ramp
from editor.game.grid import Grid
from editor.game.pulse import Pulse, keep_going
from editor.game.tiles import Tile

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

LETTERS = {Tile.POTION: "p", Tile.TREASURE: "$", Tile.GOBLIN: "1", Tile.OGRE: "2"}
_EVENTS_WEIGHT, _TILES_WEIGHT = 0.8, 0.2


@dataclass(frozen=True, slots=True)
class Signature:
    """All that diversity looks at."""

    tiles: bytes
    events: str

    @classmethod
    def of(cls, grid: Grid, info: Mapping[str, Any]) -> Self:
        visited = dict.fromkeys((at["x"] - 1, at["y"] - 1) for at in info["solution"])
        return cls(grid.tiles, "".join(LETTERS.get(grid[cell], "") for cell in visited))


@lru_cache(maxsize=1 << 16)
def likeness(first: str, second: str) -> float:
    return SequenceMatcher(None, first, second).ratio()


def differing_share(first: Signature, second: Signature) -> float:
    differences = int.from_bytes(first.tiles) ^ int.from_bytes(second.tiles)
    return (len(first.tiles) - differences.to_bytes(len(first.tiles)).count(0)) / len(first.tiles)


def difference(events_alike: float, tiles_differing: float) -> float:
    return (1 - events_alike) * _EVENTS_WEIGHT + tiles_differing * _TILES_WEIGHT


def pair_diversity(first: Signature, second: Signature, threshold: float) -> float:
    """Not symmetric, because difflib's ratio isn't."""
    alike = likeness(first.events, second.events)
    return ramp(difference(alike, differing_share(first, second)), 0, threshold, 1, 1)


def similarities(
    signatures: Sequence[Signature], threshold: float, pulse: Pulse = keep_going
) -> "NDArray[np.float64]":
    import numpy as np

    rows = []
    for one in signatures:
        pulse()
        rows.append(1 - np.array([pair_diversity(one, other, threshold) for other in signatures]))
    return np.array(rows)


def removals(
    similarity: "NDArray[np.float64]", pulse: Pulse = keep_going
) -> list[tuple[int, float]]:
    """Each level that is too like the rest, with its score, in the order of removal."""
    import numpy as np

    left = list(range(len(similarity)))
    removed: list[tuple[int, float]] = []
    while left:
        pulse()
        # Summed afresh by numpy each round: its rounding decides which of two ties goes first.
        sums = similarity.sum(axis=1)
        row = int(sums.argmax())
        if sums[row] <= 1:
            break
        value = 1 - (sums[row] - 1) / np.count_nonzero(similarity[row] > 0)
        removed.append((left.pop(row), float(np.clip(value, 0, 1))))
        similarity = np.delete(np.delete(similarity, row, axis=0), row, axis=1)
    return removed


def set_diversity(signatures: Sequence[Signature], threshold: float) -> list[float]:
    """A score a level, in the benchmark's order, which can put one beside its level."""
    removed = removals(similarities(signatures, threshold))
    scores = [1.0] * (len(signatures) - len(removed))
    for index, score in reversed(removed):
        scores.insert(index, score)
    return scores

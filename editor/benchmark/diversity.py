"""How different two levels are, and how alike every pair in a set is."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self

from editor.benchmark.likeness import likeness as likeness
from editor.benchmark.likeness import most_likeness
from editor.benchmark.scores import RAMP_GUARD, ramp
from editor.game.grid import Cell, Grid
from editor.game.pulse import Pulse, keep_going
from editor.game.tiles import Tile

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

LETTERS = {Tile.POTION: "p", Tile.TREASURE: "$", Tile.GOBLIN: "1", Tile.OGRE: "2"}
_EVENTS_WEIGHT, _TILES_WEIGHT = 0.8, 0.2
_ONE_HOT = bytes.maketrans(bytes(range(len(Tile))), bytes(1 << tile for tile in Tile))


@dataclass(frozen=True, slots=True)
class Signature:
    """All that diversity looks at."""

    tiles: bytes
    events: str
    one_hot: int = field(init=False, compare=False, repr=False)
    """A bit for each tile, so that two levels share as many bits as tiles."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "one_hot", int.from_bytes(self.tiles.translate(_ONE_HOT)))

    @classmethod
    def of(cls, grid: Grid, info: Mapping[str, Any]) -> Self:
        return cls.along(grid, ((at["x"], at["y"]) for at in info["solution"]))

    @classmethod
    def along(cls, grid: Grid, positions: Iterable[Cell]) -> Self:
        """Builds the signature of a route. Its positions count the border, as a solution's do."""
        visited = dict.fromkeys((x - 1, y - 1) for x, y in positions)
        return cls(grid.tiles, "".join(LETTERS.get(grid[cell], "") for cell in visited))


def differing_share(first: Signature, second: Signature) -> float:
    area = len(first.tiles)
    return (area - (first.one_hot & second.one_hot).bit_count()) / area


def difference(events_alike: Any, tiles_differing: Any) -> Any:
    """Combines the two measures of how levels differ. They may be numbers or arrays."""
    return (1 - events_alike) * _EVENTS_WEIGHT + tiles_differing * _TILES_WEIGHT


def pair_diversity(first: Signature, second: Signature, threshold: float) -> float:
    """Returns the benchmark's score for a pair. It is asymmetric, as difflib's ratio is."""
    differing = differing_share(first, second)
    events = first.events, second.events
    if first.events and difference(most_likeness(*events), differing) >= threshold:
        return 1.0
    return ramp(difference(likeness(*events), differing), 0, threshold, 1, 1)


def similarities(
    signatures: Sequence[Signature], threshold: float, pulse: Pulse = keep_going
) -> "NDArray[np.float64]":
    """Returns one minus `pair_diversity` for every pair, computed a row at a time."""
    import numpy as np

    count = len(signatures)
    tiles = np.frombuffer(b"".join(each.tiles for each in signatures), np.uint8).reshape(count, -1)
    by_place = np.ascontiguousarray(tiles.T)
    rows_of: dict[str, list[int]] = {}
    for row, signature in enumerate(signatures):
        rows_of.setdefault(signature.events, []).append(row)
    numbers = {events: number for number, events in enumerate(rows_of)}
    columns = np.array([numbers[each.events] for each in signatures])
    similarity = np.empty((count, count))
    kinds = list(rows_of)
    for events, rows in rows_of.items():
        # The bound stands in for the ratio wherever even the bound leaves a pair far enough apart.
        alike = np.array([most_likeness(events, other) for other in kinds])
        bounded = np.ones(len(kinds), bool)
        for row in rows:
            pulse()
            differing = (by_place != tiles[row, :, None]).sum(axis=0, dtype=np.uint16)
            shares = differing / len(by_place)
            near = columns[difference(alike[columns], shares) < threshold]
            for kind in set(near[bounded[near]].tolist()):
                alike[kind], bounded[kind] = likeness(events, kinds[kind]), False
            apart = difference(alike[columns], shares)
            similarity[row] = np.where(apart >= threshold, 0, 1 - apart / (threshold + RAMP_GUARD))
    return similarity

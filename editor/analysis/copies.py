"""Finds the levels of a set that are copies, turns or mirror images of each other."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from editor.game.grid import Grid
from editor.game.transforms import symmetries

_RELATIONS = ("copy", *["turn"] * 3, *["mirror"] * 4)
"""These are in the order of `symmetries`. A mirror image may be turned as well."""


def copies_among(grids: Sequence[Grid | None]) -> Iterator[Iterator[tuple[int, str]]]:
    """Yields, for each grid, the index of every other that it repeats, and how it does."""
    indexes = defaultdict(list)
    for index, grid in enumerate(grids):
        indexes[grid].append(index)

    def twins(index: int, grid: Grid | None) -> Iterator[tuple[int, str]]:
        relations: dict[Grid, str] = {}
        for image, relation in zip(symmetries(grid) if grid else (), _RELATIONS, strict=False):
            relations.setdefault(image, relation)
        for image, relation in relations.items():
            yield from ((other, relation) for other in indexes.get(image, ()) if other != index)

    return map(twins, range(len(grids)), grids)

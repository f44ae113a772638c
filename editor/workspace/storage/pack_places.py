"""Finding a level again in a pack that has been edited or reordered since it was read."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from editor.formats import own
from editor.game.level import Level


class Mark(NamedTuple):
    """What a level is known by: its name, and digests of its tiles and of all of it."""

    name: str
    tiles: str
    whole: str


def marks_of(levels: Iterable[Level]) -> tuple[Mark, ...]:
    def digest(data: bytes) -> str:
        return hashlib.blake2b(data, digest_size=10).hexdigest()

    return tuple(
        Mark(level.name, digest(level.grid.tiles), digest(own.write(level))) for level in levels
    )


def _grouped(
    marks: Sequence[Mark], taken: Iterable[int], key: Callable[[Mark], Hashable]
) -> dict[Hashable, list[int]]:
    groups = defaultdict(list)
    for index in sorted(set(range(len(marks))).difference(taken)):
        groups[key(marks[index])].append(index)
    return groups


def follow(before: Sequence[Mark], after: Sequence[Mark]) -> dict[int, int]:
    """Each level's new index by its old one. One that is gone, or in doubt, is left out."""
    places: dict[int, int] = {}
    now = _grouped(after, (), lambda mark: mark)
    for mark, old in _grouped(before, (), lambda mark: mark).items():
        new = now.get(mark, [])
        if len(new) == len(old):
            places |= zip(old, new, strict=True)
            continue
        stayed = set(old) & set(new)
        places |= {index: index for index in stayed}
        if len(new) > len(old):  # With fewer copies than before, any of them may be the lost one.
            places |= zip(sorted(set(old) - stayed), sorted(set(new) - stayed), strict=False)
    # An edited level is known by its name or its tiles, if no other that is left has them.
    for key in attrgetter("name"), attrgetter("tiles"):
        now = _grouped(after, places.values(), key)
        for value, old in _grouped(before, places, key).items():
            new = now.get(value, [])
            if len(old) == len(new) == 1 and (value or old == new):
                places[old[0]] = new[0]
    return places


def find(mark: Mark, index: int, marks: Sequence[Mark]) -> int | None:
    """Where a level is now, if only it and its old index are known."""
    return index if mark in marks[index : index + 1] else follow([mark], marks).get(0)


@dataclass(frozen=True, slots=True)
class Slot:
    """A level's place in a pack, as the pack was when last read."""

    index: int
    marks: tuple[Mark, ...]

    @property
    def mark(self) -> Mark:
        return self.marks[self.index]

    def among(self, marks: tuple[Mark, ...]) -> "Slot | None":
        index = follow(self.marks, marks).get(self.index)
        return None if index is None else Slot(index, marks)

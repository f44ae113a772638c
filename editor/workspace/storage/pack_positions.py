"""Finds a level again in a pack that has been edited or reordered since it was read."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from editor.formats import level_file
from editor.game.level import Level


class Fingerprint(NamedTuple):
    """Identifies a level by its name, a digest of its tiles and a digest of the whole level."""

    name: str
    tiles: str
    whole: str


def fingerprints_of(levels: Iterable[Level]) -> tuple[Fingerprint, ...]:
    def digest(data: bytes) -> str:
        return hashlib.blake2b(data, digest_size=10).hexdigest()

    return tuple(
        Fingerprint(level.name, digest(level.grid.tiles), digest(level_file.write(level)))
        for level in levels
    )


def _grouped(
    pack: Sequence[Fingerprint], taken: Iterable[int], key: Callable[[Fingerprint], Hashable]
) -> dict[Hashable, list[int]]:
    groups = defaultdict(list)
    for index in sorted(set(range(len(pack))).difference(taken)):
        groups[key(pack[index])].append(index)
    return groups


def follow(before: Sequence[Fingerprint], after: Sequence[Fingerprint]) -> dict[int, int]:
    """Maps each level's old index to its new one. Missing or ambiguous levels are left out."""
    new_indices: dict[int, int] = {}
    now = _grouped(after, (), lambda fingerprint: fingerprint)
    for fingerprint, old in _grouped(before, (), lambda fingerprint: fingerprint).items():
        new = now.get(fingerprint, [])
        if len(new) == len(old):
            new_indices |= zip(old, new, strict=True)
            continue
        stayed = set(old) & set(new)
        new_indices |= {index: index for index in stayed}
        if len(new) > len(old):  # With fewer copies than before, any of them may be the lost one.
            new_indices |= zip(sorted(set(old) - stayed), sorted(set(new) - stayed), strict=False)
    # An edited level is matched by its name or its tiles, if no other unmatched level has them.
    for key in attrgetter("name"), attrgetter("tiles"):
        now = _grouped(after, new_indices.values(), key)
        for value, old in _grouped(before, new_indices, key).items():
            new = now.get(value, [])
            if len(old) == len(new) == 1 and (value or old == new):
                new_indices[old[0]] = new[0]
    return new_indices


def find(fingerprint: Fingerprint, index: int, pack: Sequence[Fingerprint]) -> int | None:
    """Returns a level's index in the pack, given only its fingerprint and its old index."""
    if fingerprint in pack[index : index + 1]:
        return index
    return follow([fingerprint], pack).get(0)


@dataclass(frozen=True, slots=True)
class PackPosition:
    """Holds a level's index in a pack, with the pack's fingerprints as they were last read."""

    index: int
    fingerprints: tuple[Fingerprint, ...]

    @property
    def fingerprint(self) -> Fingerprint:
        return self.fingerprints[self.index]

    def among(self, fingerprints: tuple[Fingerprint, ...]) -> "PackPosition | None":
        index = follow(self.fingerprints, fingerprints).get(self.index)
        return None if index is None else PackPosition(index, fingerprints)

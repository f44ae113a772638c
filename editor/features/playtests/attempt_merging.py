"""Joins results that hold some of the same attempts, so that each attempt counts once.

An attempt is known by its id. Older files have no ids. They grew only at the end, and a second
game forked its file under a numbered name, so what two of them share is their first attempts.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from editor.features.playtests.formats.results import Attempt, Results


@dataclass(frozen=True, slots=True)
class ResultsFile:
    path: Path
    results: Results
    line: int = 0
    """The results came as a code on this line of a chat. It is 0 for a results file."""

    @property
    def player_label(self) -> str:
        """Returns the player's name or, if they gave none, where their results came from."""
        return self.results.player or self.path.stem + (f", line {self.line}" if self.line else "")


def is_fork(path: Path, origin: Path) -> bool:
    """Returns whether `path` has the name of `origin` with numbers added, as in `r-2.json`."""
    name = rf"{re.escape(origin.stem)}(-[0-9]+)+{re.escape(origin.suffix)}"
    return path.parent == origin.parent and bool(re.fullmatch(name, path.name))


def _begins(early: Attempt, late: Attempt) -> bool:
    return (
        early.grid == late.grid
        and late.moves.startswith(early.moves)
        and early.seconds <= late.seconds
    )


def _is_same(one: Attempt, other: Attempt) -> bool:
    if one.id and other.id:
        return one.id == other.id
    if _begins(one, other):
        return one.outcome == "playing" or _begins(other, one)
    return _begins(other, one) and other.outcome == "playing"


def _shared_start(one: ResultsFile, other: ResultsFile) -> int:
    """Returns how many first attempts are the same ones in both files."""
    if is_fork(one.path, other.path):
        one, other = other, one
    players, forked = {one.results.player, other.results.player}, is_fork(other.path, one.path)
    if len(players - {""}) > 1:
        return 0
    pairs = list(zip(one.results.attempts, other.results.attempts, strict=False))
    shared = next((n for n, pair in enumerate(pairs) if not _is_same(*pair)), len(pairs))
    if len(players) > 1:
        return shared if shared > 1 else 0  # The player may have given a name later.
    if shared == len(pairs):
        return shared
    early, late = pairs[shared]
    if forked and not (early.id or late.id) and early.outcome == "left" and _begins(early, late):
        return shared + 1  # The second game stored the first's unfinished attempt as left.
    # Two unnamed players may make the same short first attempt by chance.
    return shared if shared > 1 or forked or one.results.player else 0


def progress(attempt: Attempt) -> tuple[int, float, bool]:
    """Returns a key by which the latest copy of an attempt is the greatest."""
    return len(attempt.moves), attempt.seconds, attempt.outcome != "playing"


def _identities(read: Sequence[ResultsFile]) -> dict[int, list[object]]:
    """Returns a key for each attempt, by its file's index. The same attempt has the same key."""
    found: dict[int, list[object]] = {}
    lacking_ids: list[int] = []  # Two files with ids throughout needn't be compared.
    # Forks have longer names than their origin, and must take their keys from it.
    for index, file in sorted(enumerate(read), key=lambda item: len(item[1].path.name)):
        keys: list[object] = [each.id or (index, n) for n, each in enumerate(file.results.attempts)]
        has_ids = all(each.id for each in file.results.attempts)
        for earlier in lacking_ids if has_ids else found:
            shared = _shared_start(read[earlier], file)
            keys[:shared] = found[earlier][:shared]
        lacking_ids += [] if has_ids else [index]
        found[index] = keys
    return found


def without_repeats(read: Sequence[ResultsFile]) -> tuple[list[ResultsFile], list[Path]]:
    """Returns the files with those that share attempts joined, and the paths that repeated any."""
    # Each group holds the attempts of some joined files, under the index of the first.
    groups: dict[int, dict[object, Attempt]] = {}
    players, repeating = [file.results.player for file in read], []
    for index, keys in sorted(_identities(read).items()):
        file = read[index]
        related = [at for at, group in groups.items() if not group.keys().isdisjoint(keys)]
        if related:
            repeating.append(file.path)
        first = related[0] if related else index
        players[first] = next((players[at] for at in (*related, index) if players[at]), "")
        joined = groups.setdefault(first, {})
        others = [item for at in related[1:] for item in groups.pop(at).items()]
        for key, attempt in (*others, *zip(keys, file.results.attempts, strict=True)):
            joined[key] = max(attempt, joined.get(key, attempt), key=progress)
    kept = [
        replace(read[at], results=Results(players[at], tuple(group.values())))
        for at, group in groups.items()
        if group
    ]
    return kept, list(dict.fromkeys(repeating))

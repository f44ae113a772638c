"""Joins results that hold some of the same attempts, so that each attempt counts once.

An attempt is known by its id, and so is a player. The oldest files have no ids. They grew only at
the end, and a second game forked its file under a numbered name, so what two of them share is
their first attempts.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from editor.features.playtests.formats.results import Attempt, Results
from editor.formats.files import natural_order


@dataclass(frozen=True, slots=True)
class ResultsFile:
    path: Path
    results: Results
    line: int = 0
    """The results came as a code on this line of a chat. It is 0 for a results file."""
    older_name: str = ""
    """Copies without a player's id that were joined into these results had this name."""

    @property
    def player_label(self) -> str:
        """Returns the player's name or, if they gave none, where their results came from."""
        return self.results.player or self.source

    @property
    def source(self) -> str:
        return self.path.stem + (f", line {self.line}" if self.line else "")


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
    if one.results.player_id and one.results.player_id == other.results.player_id:
        players = {one.results.player}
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


def _woven(orders: Iterable[Iterable[object]]) -> list[object]:
    """Joins lists of keys. A new key goes before the next known one of its list, or else last."""
    woven: list[object] = []
    for order in orders:
        known = set(woven)
        new: list[object] = []
        before: dict[object, list[object]] = {}
        for key in dict.fromkeys(order):
            if key in known:
                before[key], new = new, []
            else:
                new.append(key)
        woven = [each for key in woven for each in (*before.get(key, ()), key)] + new
    return woven


def _claim_to_the_name(file: ResultsFile) -> tuple[object, ...]:
    """Returns a key by which the copy with a player's latest name is the greatest.

    An older host numbered namesakes, as in `Ann (2)`, and only that number keeps them apart.
    """
    found = file.results
    is_numbered = not found.player_id and bool(re.search(r" \([0-9]+\)$", found.player))
    moves = sum(len(each.moves) for each in found.attempts)
    known = bool(found.player_id), found.renames, bool(found.player)
    return *known, is_numbered, moves, file.line, found.player


def _joined(copies: Sequence[tuple[ResultsFile, list[object]]]) -> ResultsFile:
    latest: dict[object, Attempt] = {}
    for file, keys in copies:
        for key, attempt in zip(keys, file.results.attempts, strict=True):
            latest[key] = max(attempt, latest.get(key, attempt), key=progress)
    attempts = tuple(latest[key] for key in _woven(keys for _, keys in copies))
    files = [file for file, _ in copies]
    who = max(files, key=_claim_to_the_name).results
    name = who.player or max(file.results.player for file in files)
    joined = Results(name, attempts, player_id=who.player_id, renames=who.renames)
    older = [file for file in files if not file.results.player_id]
    older_name = max(older, key=_claim_to_the_name).results.player if older else ""
    return replace(files[0], results=joined, older_name=older_name)


def without_repeats(given: Iterable[ResultsFile]) -> tuple[list[ResultsFile], list[Path]]:
    """Joins the files that share an attempt or a player's id, whatever order they come in.

    It also returns the paths that repeated an attempt.
    """
    read = sorted(given, key=lambda file: (natural_order(str(file.path)), file.path, file.line))
    keys, repeating = _identities(read), []
    # Each group has its files' indices and all their keys, among which is the player's id.
    groups: list[tuple[list[int], set[object]]] = []
    for index, file in enumerate(read):
        members, held = [index], set(keys[index])
        if any(not held.isdisjoint(theirs) for _, theirs in groups):
            repeating.append(file.path)
        if file.results.player_id:
            held.add(("player", file.results.player_id))
        for related in [group for group in groups if not held.isdisjoint(group[1])]:
            groups.remove(related)
            members += related[0]
            held |= related[1]
        groups.append((sorted(members), held))
    ordered = sorted(members for members, _ in groups)
    kept = [_joined([(read[index], keys[index]) for index in members]) for members in ordered]
    return kept, list(dict.fromkeys(repeating))

"""Writes one player's results file, which several games may be writing at once."""

import contextlib
import os
import secrets
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count
from pathlib import Path

from editor.features.playtests.attempt_merging import ResultsFile, is_fork, without_repeats
from editor.features.playtests.formats import results
from editor.features.playtests.formats.results import Attempt, Results
from editor.formats import files
from editor.game.errors import InputError
from editor.game.words import file_stem
from editor.workspace.storage.folders import recovery_folder, results_folder

_SECONDS_TO_WAIT_FOR_THE_LOCK = 2


def _read(path: Path) -> Results | None:
    """Reads a results file. Returns None for a missing or empty file. Raises InputError."""
    data = files.raw_bytes(path) if os.path.lexists(path) else b""
    return results.read(data) if data else None


def _free_path(path: Path) -> Path:
    numbered = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(each for each in numbered if not os.path.lexists(each))


def _is_of(player: str, found: Results) -> bool:
    """Returns whether these results are this player's to continue.

    A game that is started without a name continues a file whose name was typed in it.
    """
    return found.player == player or (found.name_typed and not player)


def _files_of(player: str, path: Path) -> Iterator[ResultsFile]:
    """Yields this player's files among the path and its numbered neighbours."""
    forks: list[Path] = []
    with contextlib.suppress(OSError):
        forks = [each for each in path.parent.iterdir() if is_fork(each, path) and each.is_file()]
    for each in path, *sorted(forks, key=lambda fork: files.natural_order(fork.stem)):
        with contextlib.suppress(InputError):
            if (found := _read(each)) and _is_of(player, found):
                yield ResultsFile(each, found)


def usual_results_file(title: str, player: str) -> Path:
    """Returns the player's own file. Its name can't tell whose it is, since names are cut short."""
    named, unnamed = (
        results_folder() / f"{file_stem(stem)}-results.json"
        for stem in (f"{title} {player}", title)
    )
    typed = (file for file in _files_of(player, unnamed) if file.results.name_typed)
    own = chain(_files_of(player, named), typed)
    return next((file.path for file in own), None) or _free_path(named)


@contextlib.contextmanager
def _one_game_at_a_time() -> Iterator[None]:
    """Holds a lock if one can be had. Writing without it is better than not writing."""
    from filelock import FileLock  # It is slow to import, and most starts don't need it.

    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):
            lock = recovery_folder().with_name("results.lock")
            stack.enter_context(FileLock(lock, timeout=_SECONDS_TO_WAIT_FOR_THE_LOCK))
        yield


class ResultsLog:
    def __init__(self, path: Path, player: str, first: Path | None = None) -> None:
        """Reads any earlier results. Raises InputError if adding to the file would spoil it.

        The files of those who take turns at one game are numbered after the `first`.
        """
        self.path, self.problem = path.absolute(), ""
        self._first = first or self.path
        found = _read(path)
        earlier = found or Results(player)
        if player and earlier.player not in ("", player):
            raise InputError(f"it holds the results of {earlier.player}")
        self._players = {earlier.player, player or earlier.player}
        attempts = tuple(
            replace(each, outcome="left") if each.outcome == "playing" else each
            for each in earlier.attempts
        )
        self._has_known_id = bool(earlier.player_id)
        self.results = replace(
            earlier,
            player=player or earlier.player,
            attempts=attempts,
            player_id=earlier.player_id or secrets.token_hex(12),
        )
        own = _files_of(earlier.player, self.path) if found else ()
        self.forks = [
            file for file in own if file.path != self.path and file.results.player == earlier.player
        ]
        """An earlier release wrote these files for a second game. They are only read."""
        self._written, self._renamed = b"", False
        self.given_name = player

    def rename(self, name: str) -> None:
        self._players.add(name)
        renames, self._renamed = self.results.renames + 1, True
        self.results = replace(self.results, player=name, name_typed=True, renames=renames)

    def file_of(self, name: str) -> Path | None:
        """Returns the file of another player who has had a turn at this game under this name."""
        others = (file for file in _files_of("", self._first) if file.path != self.path)
        return next((file.path for file in others if file.results.player == name), None)

    def log_of(self, name: str) -> "ResultsLog":
        """Returns the log of the next player, whether new or known. Raises InputError."""
        path = self.file_of(name)
        log = ResultsLog(path or _free_path(self._first), "", self._first)
        if not path:
            log.rename(name)
        return log

    def recognise(self, other: Results) -> None:
        """Takes the id from other results of this player, unless the file came with one."""
        if other.player_id and not self._has_known_id:
            self.results = replace(self.results, player_id=other.player_id, renames=other.renames)
            self._has_known_id = True

    def other_packs(self) -> Iterator[Results]:
        """Yields this player's results for other packs, if the file is in the usual folder."""
        if self.path.parent == results_folder().absolute():
            known = {self.path, *(fork.path for fork in self.forks)}
            for path in sorted(set(self.path.parent.glob("*-results*.json")) - known):
                with contextlib.suppress(InputError):
                    if (found := _read(path)) and self._is_own(found):
                        yield found

    def _is_own(self, other: Results) -> bool:
        own = self.results
        is_same = other.player_id == own.player_id or other.player == own.player
        both_known = (own.name_typed or self._has_known_id) and (other.player or other.player_id)
        return _is_of(self.given_name, other) and (is_same or not both_known)

    def record(self, attempt: Attempt) -> None:
        """Adds the attempt, or replaces its earlier state."""
        by_id = {each.id or n: each for n, each in enumerate(self.results.attempts)}
        attempts = tuple((by_id | {attempt.id: attempt}).values())
        self.results = replace(self.results, attempts=attempts)

    def write(self) -> None:
        """Merges in other games' attempts and writes the file. A failure sets `problem`."""
        with _one_game_at_a_time():
            self._take_in_other_games()
            self._write_to(self.path)
            self._renamed = False

    def rescue(self) -> str:
        """Writes the results to the recovery folder instead. Returns what to tell the player."""
        told = f"your attempts couldn't be written to {self.path}: {self.problem}"
        self._write_to(spare := _free_path(recovery_folder() / "results" / self.path.name))
        return told if self.problem else f"{told}. They are in {spare} instead"

    def _write_to(self, path: Path) -> None:
        try:
            files.make_folder(path.parent)
            files.write(path, data := results.write(self.results))
            self._written, self.problem = data, ""
        except InputError as error:
            self.problem = str(error)

    def _take_in_other_games(self) -> None:
        try:
            data = files.raw_bytes(self.path)
        except InputError:
            return
        if data in (b"", self._written):
            return
        with contextlib.suppress(InputError):
            theirs = results.read(data)
            if theirs.name_typed and not (self.given_name or self._renamed):
                self._players.add(theirs.player)  # The player typed it in another window.
                self.results = replace(self.results, player=theirs.player, name_typed=True)
            if theirs.player in self._players or (theirs.name_typed and not self.given_name):
                both = replace(theirs, player=self.results.player), self.results
                kept = without_repeats([ResultsFile(self.path, each) for each in both])[0]
                attempts = tuple(each for file in kept for each in file.results.attempts)
                self.results = replace(
                    self.results,
                    attempts=attempts,
                    player_id=theirs.player_id or self.results.player_id,
                    renames=max(theirs.renames + self._renamed, self.results.renames),
                )
                return
        self.path = _free_path(self.path)  # Another file has replaced this player's.

"""One player going through a pack: which level they are on, and their results file."""

import contextlib
import os
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from editor.formats import files, results
from editor.formats.gathering import SourcedLevel, gather
from editor.formats.results import Attempt, Results
from editor.game.errors import InputError
from editor.game.tiles import Tile
from editor.game.words import file_stem
from editor.workspace.playtest import Playtest
from editor.workspace.storage import results_folder

_SECONDS_BETWEEN_WRITES = 1


def playable_levels(pack: str) -> list[SourcedLevel]:
    """Of a pack, a level or a folder. Raises InputError if there is none."""
    found = list(gather([pack]))
    levels = [each for each in found if isinstance(each, SourcedLevel)]
    if not levels:
        raise next(each for each in found if isinstance(each, InputError))
    if not (levels := [each for each in levels if each.level.grid.count(Tile.PLAYER) == 1]):
        raise InputError(f"{pack}: it has no level with exactly one player")
    return levels


def pack_title(path: Path, levels: Sequence[SourcedLevel]) -> str:
    """A pack's own name, or else that of the file or folder."""
    pack = files.load(path).pack if levels[0].in_pack and path.is_file() else None
    return (pack and pack.name) or path.resolve().stem


def _numbered(path: Path, number: int) -> Path:
    return path.with_stem(f"{path.stem}-{number}") if number > 1 else path


def _earlier(path: Path, player: str) -> Results:
    """Raises InputError for a file that adding to would spoil."""
    if not os.path.lexists(path) or not (data := files.raw_bytes(path)):
        return Results(player)
    earlier = results.read(data)
    if player and earlier.player not in ("", player):
        raise InputError(f"it holds the results of {earlier.player}")
    return replace(earlier, player=player or earlier.player)


def usual_results_file(title: str, player: str) -> Path:
    path = results_folder() / f"{file_stem(f'{title} {player}')}-results.json"
    for number in count(1):
        with contextlib.suppress(InputError):
            _earlier(_numbered(path, number), player)
            break
    return _numbered(path, number)


class Campaign:
    """Progress is what the results file says, so there is nothing else to store."""

    def __init__(self, title: str, levels: Sequence[SourcedLevel], path: Path, player: str) -> None:
        """Raises InputError if the results file can't be used."""
        self.title, self.levels, self.path, self.problem = title, levels, path.absolute(), ""
        earlier = _earlier(path, player)
        self._player = earlier.player
        self._attempts = [
            replace(each, outcome="left") if each.outcome == "playing" else each
            for each in earlier.attempts
        ]
        self._on_disk = self._read_back()
        self._until_write = 0.0
        grids = [each.level.grid for each in levels]
        beaten = {each.grid for each in self._attempts if each.outcome == "win"}
        self.won = {index for index, grid in enumerate(grids) if grid in beaten}
        played = [grids.index(each.grid) for each in self._attempts if each.grid in grids]
        self._begin(self.unwon_from(played[-1] if played else 0) or 0)
        self._write()
        if self.problem:
            raise InputError(self.problem)

    def unwon_from(self, index: int) -> int | None:
        """Going round to the first level. None once all are won."""
        order = [*range(index, len(self.levels)), *range(index)]
        return next((each for each in order if each not in self.won), None)

    def _begin(self, index: int) -> None:
        self.index, self.playtest = index, Playtest(self.levels[index].level.grid)
        self._seconds, self._recorded = 0.0, False

    def go_to(self, index: int, leaving: bool = False) -> None:
        """The same level again is a restart."""
        self._end("restart" if index == self.index and not leaving else "left")
        self._begin(index)

    def leave(self) -> None:
        self._end("left")

    def update(self, elapsed: float) -> None:
        if self.playtest.run.won:
            self._end("win")
            return
        self._seconds += elapsed
        self._until_write -= elapsed
        if self._until_write <= 0 and self.playtest.log:
            self._write()

    def _under_way(self, outcome: str) -> list[Attempt]:
        if self._recorded or not self.playtest.log:
            return []
        found = self.levels[self.index]
        return [Attempt(found.level.grid, found.title, self.playtest.log, self._seconds, outcome)]

    def _end(self, outcome: str) -> None:
        if self.playtest.run.won:
            self.won.add(self.index)
        if ended := self._under_way("win" if self.playtest.run.won else outcome):
            self._attempts += ended
            self._recorded = True
            self._write()

    def _read_back(self) -> bytes | None:
        try:
            return files.raw_bytes(self.path)
        except InputError:
            return None

    def _write(self) -> None:
        self._until_write = _SECONDS_BETWEEN_WRITES
        if self._read_back() not in (None, self._on_disk):  # Another game is writing there.
            self.path = next(
                p for n in count(2) if not os.path.lexists(p := _numbered(self.path, n))
            )
        data = results.write(Results(self._player, (*self._attempts, *self._under_way("playing"))))
        try:
            files.make_folder(self.path.parent)
            files.write(self.path, data)
            self._on_disk, self.problem = data, ""
        except InputError as error:
            self.problem = f"results can't be written: {error}"

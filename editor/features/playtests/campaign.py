"""Tracks one player's progress through a pack: the current level and those won."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, count
from pathlib import Path

from editor.features.playtests.attempt_merging import ResultsFile, without_repeats
from editor.features.playtests.formats.results import Attempt, Results
from editor.features.playtests.results_log import ResultsLog
from editor.formats import files
from editor.formats.gathering import SourcedLevel, gather, play_warnings
from editor.game.errors import InputError
from editor.game.grid import Grid
from editor.workspace.viewing.course import Course
from editor.workspace.viewing.playtest import Playtest

_SECONDS_BETWEEN_WRITES = 1


def read_for_play(pack: str) -> tuple[list[SourcedLevel], list[str]]:
    """Returns the playable levels of a pack, a level or a folder, and warnings about the rest.

    Raises InputError if none is playable.
    """
    found = list(gather([pack]))
    levels = [each for each in found if isinstance(each, SourcedLevel)]
    unreadable = [each for each in found if isinstance(each, InputError)]
    if not levels:
        raise unreadable[0]
    if not (playable := [each for each in levels if each.level.grid.has_one_player]):
        raise InputError(f"{pack}: it has no level with exactly one player")
    return playable, [*play_warnings(levels), *(f"left out {each}" for each in unreadable)]


def pack_title(path: Path, levels: Sequence[SourcedLevel]) -> str:
    """Returns the pack's own name, or else the name of the file or folder."""
    pack = files.load(path).pack if levels[0].in_pack and path.is_file() else None
    return (pack and pack.name) or path.resolve().stem


class Campaign(Course):
    """Derives the player's progress from the results file, so nothing else is stored."""

    wins_are_final = True

    def __init__(self, title: str, levels: Sequence[SourcedLevel], path: Path, player: str) -> None:
        """Starts or resumes a player's game through these levels.

        Raises InputError if the results file can't be used.
        """
        self.title, self.levels = title, levels
        self._until_write = 0.0
        # Ids that differ only in their ends take little room in a code.
        start = secrets.token_hex(6)
        self._ids = (f"{start}{number:x}" for number in count())
        self._by_grid: dict[Grid, list[int]] = {}
        for index, found in enumerate(levels):
            self._by_grid.setdefault(found.level.grid, []).append(index)
        self._take_up(ResultsLog(path, player))
        if self.log.problem:
            raise InputError(f"results can't be written: {self.log.problem}")

    def _take_up(self, log: ResultsLog) -> None:
        """Goes to where this log's player left off."""
        self.log, self.at_the_end = log, False
        self._ending_due = False
        """If true, a level was just won for the first time, and may have been the last one."""
        self._won: set[int] = set()
        self._elsewhere = self._attempts_at_drafts()
        for fork in self.log.forks:
            self._note_wins(fork.results.attempts)
        self._note_wins(attempts := (*self._elsewhere, *self.log.results.attempts))
        redrawn = {each.name for each in attempts if each.grid not in self._by_grid}
        self._changed = {index for index, found in enumerate(self.levels) if found.title in redrawn}
        visited = [(each.grid, each.name) for each in attempts]
        if self.log.results.current:
            visited.append(self.log.results.current)
        in_pack = (index for each in reversed(visited) for index in self._indices(*each))
        self._begin(self._unwon_from(next(in_pack, 0)))

    @property
    def path(self) -> Path:
        return self.log.path

    @property
    def count(self) -> int:
        return len(self.levels)

    @property
    def intro(self) -> str:
        return self.levels[self.index].level.intro

    @property
    def playtest(self) -> Playtest:
        return self._playtest

    @property
    def won(self) -> set[int]:
        return self._won

    @property
    def changed(self) -> set[int]:
        """Returns the levels still to win that had other tiles when the player tried them."""
        return self._changed - self.won

    def rename(self, name: str) -> None:
        self.log.rename(name)
        self._write()

    def hand_over(self, name: str) -> None:
        """Makes it another player's turn, unless this one's attempts can't be written."""
        self._record("playing")
        self._write()
        if not self.log.problem:
            self.leave()
            self._take_up(self.log.log_of(name))

    def results_so_far(self) -> Results:
        """Returns every attempt at this pack and its drafts, even the one under way."""
        self._record("playing")
        own = ResultsFile(self.path, self.log.results)
        joined = (file.results.attempts for file in without_repeats([own, *self.log.forks])[0])
        return replace(own.results, attempts=(*self._elsewhere, *chain.from_iterable(joined)))

    def _attempts_at_drafts(self) -> list[Attempt]:
        """Finds the player's attempts at drafts that have other titles but share a level."""
        titles, found = {each.title for each in self.levels}, []
        for other in self.log.other_packs():
            is_a_draft = any(each.grid in self._by_grid for each in other.attempts)
            if is_a_draft or self.log.given_name:
                self.log.recognise(other)
            if is_a_draft:
                found += [a for a in other.attempts if a.grid in self._by_grid or a.name in titles]
                own = self.log.results
                has_begun = own.name_typed or own.player or own.attempts or own.current
                if other.name_typed and not has_begun:
                    self.log.rename(other.player)
        return found

    def _indices(self, grid: Grid, name: str) -> list[int]:
        """Returns the levels with these tiles. The name only decides among several."""
        same = self._by_grid.get(grid, [])
        return [n for n in same if self.levels[n].title == name] or same

    def _note_wins(self, attempts: Iterable[Attempt]) -> None:
        for grid, name in {(each.grid, each.name) for each in attempts if each.outcome == "win"}:
            self._won.update(self._indices(grid, name))

    def _unwon_from(self, index: int) -> int:
        """Returns the first unwon level from `index`, wrapping round, or 0 if all are won."""
        order = [*range(index, len(self.levels)), *range(index)]
        return next((each for each in order if each not in self.won), 0)

    def _begin(self, index: int) -> None:
        found = self.levels[index]
        self.index, self._playtest = index, Playtest(found.level.grid)
        self._seconds, self._recorded, self._id = 0.0, False, next(self._ids)
        self.log.results = replace(self.log.results, current=(found.level.grid, found.title))
        self._write()

    def go_to(self, index: int) -> None:
        """Starts this level. Choosing the current level counts as a restart."""
        self._end("restart" if index == self.index else "left")
        self.at_the_end = False
        self._begin(index)

    def restart(self) -> None:
        self.go_to(self.index)

    def follow(self) -> None:
        if self.playtest.run.won and not self._recorded:
            self._end("win")
            self._write()

    def _still_to_play(self) -> Sequence[int]:
        """Passes over the levels that are won, unless the player is going round again."""
        return self.unwon if self.unwon or self._ending_due else self.playable

    def _reach_the_end(self) -> None:
        self._end("left")
        self.at_the_end, self._ending_due = True, False
        self._begin(self._unwon_from(0))

    def leave(self) -> None:
        self._end("left")
        self._write()

    def update(self, elapsed: float) -> None:
        self._until_write -= elapsed
        if not self.playtest.run.won:
            self._seconds += elapsed
        self.follow()
        under_way = self.playtest.log and not self._recorded
        if self._until_write <= 0 and (under_way or self.log.problem):
            self._record("playing")
            self._write()

    def _record(self, outcome: str) -> None:
        if self.playtest.log and not self._recorded:
            found, seconds = self.levels[self.index], round(self._seconds, 1)
            moves = self.playtest.log
            self.log.record(
                Attempt(found.level.grid, found.title, moves, seconds, outcome, self._id)
            )

    def _end(self, outcome: str) -> None:
        self._record("win" if self.playtest.run.won else outcome)
        self._recorded = True
        if self.playtest.run.won and self.index not in self.won:
            self._won.add(self.index)
            self._ending_due = True

    def _write(self) -> None:
        self._until_write = _SECONDS_BETWEEN_WRITES
        self.log.write()
        self._note_wins(self.log.results.attempts)  # Another window may have won some.

"""Loads the results that a window shows, from files and from a class that is playing."""

import os
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from editor.features.playtests.attempt_merging import ResultsFile, without_repeats
from editor.features.playtests.played_levels import (
    PlayedLevel,
    PlayerFigures,
    Turnout,
    played_levels,
    player_figures,
    turnouts,
)
from editor.features.playtests.players import players_of
from editor.features.playtests.results_files import read_all, read_live
from editor.features.playtests.statistics import PlaytestSummary, summarise_attempts
from editor.game.grid import Grid
from editor.game.level import Level
from editor.game.pulse import Pulse, keep_going
from editor.workspace.jobs.job import Job
from editor.workspace.storage.settings import Settings

RESULTS_MAPS = ("invitation", "hidden", "paths", "deaths", "lost")
if TYPE_CHECKING:
    from editor.features.playtests.live.invitation import Invitation

_GATHERING_SECONDS = 0.25  # Files that were dropped together arrive one by one.


@dataclass(frozen=True, slots=True)
class LoadedResults:
    files: tuple[ResultsFile, ...] = ()
    """These were read once. A live class's files are read anew each time, and aren't here."""
    levels: dict[Grid, PlayedLevel] = field(default_factory=dict)
    """Drafts that share a name are adjacent here."""
    tallies: dict[Grid, PlaytestSummary] = field(default_factory=dict)
    by_player: dict[Grid, PlayerFigures] = field(default_factory=dict)
    problems: tuple[str, ...] = ()
    """These say which of the newest files couldn't be read, and why."""
    repeats: bool = False
    players: dict[str, Turnout] = field(default_factory=dict)
    """Everyone is here by their label, with what they did on all the levels."""

    def drafts_of(self, grid: Grid) -> list[Grid]:
        """Returns this level and the others that have had one of its names."""
        names = set(self.levels[grid].names)
        return [g for g, level in self.levels.items() if g == grid or names & {*level.names}]


def load_results(
    held: tuple[ResultsFile, ...],
    paths: tuple[Path, ...],
    live: tuple[Path, ...] = (),
    served: tuple[Level, ...] = (),
    pulse: Pulse = keep_going,
) -> LoadedResults:
    """Adds `paths` to what is `held`. The `served` levels are listed first, even if unplayed."""
    read, problems = read_all(paths, pulse)
    every = tuple(dict.fromkeys([*held, *read]))
    kept, repeating = without_repeats([*read_live(live), *every])
    players = players_of(kept)
    unplayed = {level.grid: PlayedLevel(level.grid, [level.name]) for level in served}
    met = list((unplayed | played_levels(players)).values())
    ranks = {title: n for n, title in enumerate(dict.fromkeys(level.title for level in met))}
    levels = {level.grid: level for level in sorted(met, key=lambda each: ranks[each.title])}
    tallies = {
        grid: summarise_attempts(grid, level.logs, pulse=pulse) for grid, level in levels.items()
    }
    by_player = {grid: player_figures(level, tallies[grid]) for grid, level in levels.items()}
    uses = Counter(path.name for path in {*problems, *(file.path for file in read)})
    named = [f"{p.name if uses[p.name] == 1 else p}: {cause}" for p, cause in problems.items()]
    repeats = bool(repeating) or len(every) < len(held) + len(read)
    listed = turnouts(players, zip(levels.values(), by_player.values(), strict=True))
    return LoadedResults(every, levels, tallies, by_player, tuple(named), repeats, listed)


class ResultsLoader:
    """Remembers its files in the settings, and reads them when Results is next shown."""

    def __init__(self, job: Job[Any], settings: Settings) -> None:
        self._job, self._settings = job, settings
        self.loaded = LoadedResults()
        self.revision = self.arrivals = 0
        """These count the changes to `loaded` and to the live players, for redrawing."""
        self.waiting = tuple(map(Path, filter(os.path.exists, settings.results_files)))
        self.only_restored = True
        """If true, the user has added no file since the editor started."""
        self.came_from = ""
        """This mode was on screen when the first file arrived."""
        self.invitation: Invitation | None = None
        """This is the newest one, which may have been stopped."""
        self._live: dict[Path, None] = {}
        self._is_outdated = False
        self._reading: tuple[Path, ...] | None = None
        """The worker is reading these of the waiting files. It is None while the worker is idle."""

    @property
    def in_use(self) -> bool:
        return bool(self.loaded.levels or self.waiting or self.invitation)

    @property
    def listening(self) -> "Invitation | None":
        return self.invitation if self.invitation and self.invitation.running else None

    def add(self, path: Path, mode: str) -> None:
        if not self.in_use:
            self.came_from = mode
        self.waiting, self.only_restored = (*self.waiting, path), False

    def follow(self, invitation: "Invitation", mode: str) -> None:
        if not self.in_use:
            self.came_from = mode
        self.invitation, self._is_outdated = invitation, True

    def poll_invitation(self) -> None:
        """Takes in what the class has sent. Call it every frame, whichever mode is on show."""
        if self.listening:
            self._take_arrivals(self.listening)

    def stop_listening(self) -> None:
        if invitation := self.listening:
            invitation.stop()
            self._take_arrivals(invitation)

    def _take_arrivals(self, invitation: "Invitation") -> None:
        is_first = not invitation.players
        if arrived := invitation.poll():
            self._live |= dict.fromkeys(file.path for file in arrived)
            self._is_outdated, self.arrivals = True, self.arrivals + 1
            if is_first:
                self._remember(invitation.folder)

    def _remember(self, path: Path) -> None:
        remembered = self._settings.results_files
        if (name := str(path.absolute())) not in remembered:
            self._settings.results_files = [*remembered, name]

    def collect(self) -> bool:
        """Keeps `loaded` up to date. Returns True once, when all waiting files have been read."""
        job, has_read = self._job, False
        if self._reading == self.waiting and not job.running:
            failure = f"Reading failed: {job.error}"
            self.loaded = job.value or replace(self.loaded, problems=(failure,), repeats=False)
            for path in self.waiting:
                if any(file.path.is_relative_to(path) for file in self.loaded.files):
                    self._remember(path)
            has_read, self.waiting, self._reading = bool(self.waiting), (), None
            self.revision += 1
            job.drop()
        # New attempts wait for the work in hand, or a busy class would never let any finish.
        if self.waiting != (self._reading or ()) or (self._is_outdated and self._reading is None):
            self._reading, self._is_outdated = self.waiting, False
            job.delay = _GATHERING_SECONDS if self.waiting else 0
            served = self.invitation.pack.levels if self.invitation else ()
            job.want(load_results, self.loaded.files, self.waiting, tuple(self._live), served)
        return has_read

    def forget(self) -> None:
        """Stops any invitation and empties the list. The files stay on disk."""
        self.stop_listening()
        self.loaded, self.waiting, self.invitation = LoadedResults(), (), None
        self._live, self._is_outdated, self._reading = {}, False, None
        self._settings.results_files, self.revision = [], self.revision + 1
        self._job.release()

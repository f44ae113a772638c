"""Loads the results that a window shows. A worker reads and replays them."""

from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from editor.analysis.playtests import PlaytestSummary, summarise_attempts
from editor.game.grid import Grid
from editor.game.pulse import Pulse, keep_going
from editor.workspace.jobs.job import Job
from editor.workspace.playtests.attempt_merging import ResultsFile, without_repeats
from editor.workspace.playtests.played_levels import PlayedLevel, played_levels
from editor.workspace.playtests.results_files import read_all

_GATHERING_SECONDS = 0.25  # Files that were dropped together arrive one by one.


@dataclass(frozen=True, slots=True)
class LoadedResults:
    files: tuple[ResultsFile, ...] = ()
    levels: dict[Grid, PlayedLevel] = field(default_factory=dict)
    """Drafts that share a name are adjacent here."""
    tallies: dict[Grid, PlaytestSummary] = field(default_factory=dict)
    problems: tuple[str, ...] = ()
    """These say which of the newest files couldn't be read, and why."""
    repeats: bool = False


def load_results(
    held: tuple[ResultsFile, ...], paths: tuple[Path, ...], pulse: Pulse = keep_going
) -> LoadedResults:
    read, problems = read_all(paths, pulse)
    every = tuple(dict.fromkeys([*held, *read]))
    kept, repeating = without_repeats(every)
    met = list(played_levels(kept).values())
    ranks = {title: n for n, title in enumerate(dict.fromkeys(level.title for level in met))}
    levels = {level.grid: level for level in sorted(met, key=lambda each: ranks[each.title])}
    tallies = {
        grid: summarise_attempts(grid, level.logs, pulse=pulse) for grid, level in levels.items()
    }
    uses = Counter(path.name for path in {*problems, *(file.path for file in read)})
    named = [f"{p.name if uses[p.name] == 1 else p}: {cause}" for p, cause in problems.items()]
    repeats = bool(repeating) or len(every) < len(held) + len(read)
    return LoadedResults(every, levels, tallies, tuple(named), repeats)


class ResultsLoader:
    def __init__(self, job: Job[Any]) -> None:
        self._job = job
        job.delay = _GATHERING_SECONDS
        self.loaded = LoadedResults()
        self.waiting: tuple[Path, ...] = ()
        self.came_from = ""
        """This mode was on screen when the first file arrived."""

    @property
    def in_use(self) -> bool:
        return bool(self.loaded.levels or self.waiting)

    def add(self, path: Path, mode: str) -> None:
        if not self.in_use:
            self.came_from = mode
        self.waiting += (path,)
        self._job.want(load_results, self.loaded.files, self.waiting)

    def collect(self) -> bool:
        """Takes in the worker's result. Returns True once, when all waiting files are read."""
        if not self.waiting or self._job.running:
            return False
        failure = f"Reading failed: {self._job.error}"
        self.loaded = self._job.value or replace(self.loaded, problems=(failure,), repeats=False)
        self.waiting = ()
        self._job.drop()
        return True

    def forget(self) -> None:
        self.loaded, self.waiting = LoadedResults(), ()
        self._job.release()

"""The results that a window holds. A worker reads and replays them."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from editor.analysis.playtests import Tally, tally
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
    """Drafts of one name are side by side."""
    tallies: dict[Grid, Tally] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class LoadReport:
    """What came of the newest files."""

    loaded: LoadedResults
    problems: list[str]
    repeats: bool = False


def load_results(
    held: tuple[ResultsFile, ...], paths: tuple[Path, ...], pulse: Pulse = keep_going
) -> LoadReport:
    read, problems = read_all(paths, pulse)
    every = tuple(dict.fromkeys([*held, *read]))
    kept, repeating = without_repeats(every)
    met = list(played_levels(kept).values())
    places = {title: n for n, title in enumerate(dict.fromkeys(level.title for level in met))}
    levels = {level.grid: level for level in sorted(met, key=lambda each: places[each.title])}
    tallies = {grid: tally(grid, level.logs, pulse=pulse) for grid, level in levels.items()}
    uses = Counter(path.name for path in [*problems, *(file.path for file in read)])
    named = [f"{p.name if uses[p.name] == 1 else p}: {cause}" for p, cause in problems.items()]
    repeats = bool(repeating) or len(every) < len(held) + len(read)
    return LoadReport(LoadedResults(every, levels, tallies), named, repeats)


class ResultsLoader:
    def __init__(self, job: Job[Any]) -> None:
        self._job = job
        job.delay = _GATHERING_SECONDS
        self.loaded = LoadedResults()
        self.waiting: tuple[Path, ...] = ()
        self.came_from = ""
        """The mode that was on screen when the first file came."""

    @property
    def in_use(self) -> bool:
        return bool(self.loaded.levels or self.waiting)

    def add(self, path: Path, mode: str) -> None:
        if not self.in_use:
            self.came_from = mode
        self.waiting += (path,)
        self._job.want(load_results, self.loaded.files, self.waiting)

    def collect(self) -> LoadReport | None:
        """Once, when all that was waiting has been read."""
        job = self._job
        if not self.waiting or job.running:
            return None
        report: LoadReport = job.value or LoadReport(self.loaded, [f"Reading failed: {job.error}"])
        self.loaded, self.waiting = report.loaded, ()
        job.drop()
        return report

    def forget(self) -> None:
        self.loaded, self.waiting = LoadedResults(), ()
        self._job.release()

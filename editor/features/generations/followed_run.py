"""Follows the folder of a benchmark experiment, and grades its levels as they arrive."""

import math
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from editor.features.generations.grades import GenerationFigures, PassCounts, grade_all
from editor.features.generations.lineage import Generation, Lineage
from editor.features.generations.run_folders import FolderChanges, GenerationFolder, read_changes
from editor.formats.chromosomes import OTHER_PROBLEM, most_fitting
from editor.formats.gathering import SourcedLevel
from editor.game import variants
from editor.game.grid import Grid
from editor.game.level import Level
from editor.game.variants import Variant
from editor.game.words import counted
from editor.workspace.jobs.job import Job

LOOK_SECONDS = 2
_BATCH = 50
_GENERATIONS_A_FRAME = 4


class FollowedRun(Lineage):
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        super().__init__(self.folder.name, variants.NAMED[0])
        self.variant_assumed = True
        self.paused = False
        """If true, scoring is paused, though the folder is still read."""
        self.unread: list[str] = []
        """Each entry says why a file was left out."""
        self._folders: dict[str, tuple[GenerationFolder, Generation]] = {}
        self._shown: list[GenerationFolder] = []
        """This list has the folder of each entry in `generations`."""
        self._present: set[Grid] = set()
        self._waiting: list[Generation] = []
        self._batches: dict[int, tuple[Level, ...]] = {}
        self._unopened = 0
        """This counts the folders that have been found but not read yet."""
        self._resume, self._until_look, self._read_through = 0, 0.0, False

    @property
    def complete(self) -> bool:
        return self._read_through and not (self._waiting or self._unopened)

    @property
    def progress(self) -> tuple[int, int]:
        """Returns how many generations have been scored, and how many have been found."""
        return len(self.generations) - len(self._waiting), len(self.generations) + self._unopened

    @property
    def remark(self) -> str:
        if not self.unread:
            return ""
        if not self._shown and self.unread[0].endswith(OTHER_PROBLEM):
            return "This is a run of another of the benchmark's problems, not of MiniDungeons."
        return f"{counted(len(self.unread), 'file')} left out until readable. {self.unread[0]}."

    def label(self, index: int) -> str:
        return self._shown[self.playback.index].names[index].removesuffix(".json")

    def entry(self, index: int) -> SourcedLevel:
        """Returns a level with the whole run's variant, which its own file may not state."""
        folder = self._shown[self.playback.index]
        grid, name = folder.grids[index], f"{folder.name}/{self.label(index)}"
        level = Level(grid, self._variant_for(grid), name, targets=folder.targets[index])
        file = self.folder / folder.name / folder.names[index]
        return SourcedLevel(level, str(file), variant_assumed=self.variant_assumed)

    def work(self, jobs: Sequence[Job[Any]], elapsed: float) -> None:
        self.playback.update(elapsed)
        self._look(jobs[0], elapsed)
        for number, job in enumerate(jobs[1:]):
            if self.paused:
                job.drop()
            else:
                self._score(number, job)

    def _variant_for(self, grid: Grid) -> Variant:
        return self.variant if grid.size == self.variant.size else variants.assume(*grid.size)

    def _look(self, job: Job[Any], elapsed: float) -> None:
        self._until_look -= elapsed
        if self._until_look > 0:
            return
        stamps = {name: folder.stamp for name, (folder, _) in self._folders.items()}
        changes = job.want(read_changes, self.folder, stamps, self._resume)
        if job.running:
            return
        self.problem = f"The folder can't be read just now: {job.error}." if job.error else ""
        job.drop()
        self._resume = changes.resume if changes else 0
        self._until_look = 0 if self._resume else LOOK_SECONDS
        self._read_through = self._read_through or not self._resume
        if changes and (changes.read or self._folders.keys() - changes.present):
            self._take(changes)

    def _take(self, changes: FolderChanges) -> None:
        gone = [self._folders.pop(name)[0] for name in self._folders.keys() - changes.present]
        for folder in changes.read:
            earlier = self._folders.get(folder.name)
            if earlier and not set(earlier[0].grids) <= set(folder.grids):
                gone.append(earlier[0])
            self._folders[folder.name] = folder, Generation(folder.number, folder.grids)
        folders = [self._folders[name] for name in changes.present if name in self._folders]
        self._unopened = len(changes.present) - len(folders)
        self.unread = [problem for folder, _ in folders for problem in folder.problems]
        self._shown = [folder for folder, _ in folders if folder.grids]
        self.generations = [generation for folder, generation in folders if folder.grids]
        if self._choose_variant() or gone:
            self._present, self.tally = set(), PassCounts()
            self._count(self._shown)
        else:
            self._count(changes.read)
        # Every 64th generation is graded first, then every 32nd, so the curve takes shape early.
        by_coarseness = sorted(enumerate(self.generations), key=lambda at: -math.gcd(at[0], 64))
        self._waiting = [generation for _, generation in by_coarseness if not generation.census]
        at_newest = self.playback.index == self.playback.length
        self.playback.resize(max(0, len(self.generations) - 1))
        if at_newest:
            self.playback.seek(self.playback.length)
        self.revision += 1

    def _count(self, folders: Sequence[GenerationFolder]) -> None:
        for grid in {grid for folder in folders for grid in folder.grids} - self._present:
            self._present.add(grid)
            if grid in self.grades:
                self.tally = self.tally.plus(self.grades[grid])

    def _choose_variant(self) -> bool:
        """Picks the variant that fits most files. A change drops all grades and returns True."""
        if not self._shown:
            return False
        fits = Counter[Variant]()
        for folder in self._shown:
            fits.update(folder.fits)
        usual = variants.assume(*self._shown[0].grids[0].size)
        best = most_fitting(fits, usual)
        chosen = best[0] if best else usual
        file_count = sum(len(folder.grids) for folder in self._shown)
        self.variant_assumed = len(best) != 1 or fits[chosen] < file_count
        if chosen == self.variant:
            return False
        self.variant, self.grades, self._batches = chosen, {}, {}
        for generation in self.generations:
            generation.census = None
        return True

    def _score(self, number: int, job: Job[Any]) -> None:
        if (batch := self._batches.get(number)) and (grades := job.want(grade_all, batch)):
            for level, grade in zip(self._batches.pop(number), grades, strict=True):
                self.grades[level.grid] = grade
                if level.grid in self._present:
                    self.tally = self.tally.plus(grade)
        if job.error:
            self.paused, self.problem = True, job.status_text
        elif number not in self._batches:
            job.drop()
            if batch := self._next_batch():
                self._batches[number] = batch
                job.want(grade_all, batch)

    def _next_batch(self) -> tuple[Level, ...]:
        """Returns levels to grade, current generation first, and sums up finished generations."""
        taken = {level.grid for batch in self._batches.values() for level in batch}
        shown = [self.current] if self.current and not self.current.census else []
        wanted: dict[Grid, None] = {}
        for generation in dict.fromkeys([*shown, *self._waiting[:_GENERATIONS_A_FRAME]]):
            if missing := [grid for grid in generation.grids if grid not in self.grades]:
                wanted |= dict.fromkeys(grid for grid in missing if grid not in taken)
            else:
                generation.census = GenerationFigures.of(
                    [self.grades[grid] for grid in generation.grids]
                )
                self._waiting.remove(generation)
                self.revision += 1
        return tuple(Level(grid, self._variant_for(grid)) for grid in list(wanted)[:_BATCH])

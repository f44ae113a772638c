"""Defines a lineage: the generations of a run or an evolution, and the one being viewed."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from editor.features.generations.evolution import Individual
from editor.features.generations.grades import GenerationFigures, Grade, PassCounts
from editor.formats.gathering import SourcedLevel
from editor.game.grid import Grid
from editor.game.variants import Variant
from editor.workspace.jobs.job import Job
from editor.workspace.viewing.playback import Playback

_SPEEDS = (1, 2, 5, 10, 20, 60)


@dataclass(slots=True, eq=False)
class Generation:
    number: int
    grids: tuple[Grid, ...]
    census: GenerationFigures | None = None
    """This is None until all the generation's levels are graded."""


class Lineage(ABC):
    def __init__(self, title: str, variant: Variant) -> None:
        self.title, self.variant = title, variant
        self.generations: list[Generation] = []
        self.grades: dict[Grid, Grade] = {}
        self.tally = PassCounts()
        """This counts each graded level once, across all generations."""
        self.revision = 0
        """This number changes whenever the curves do."""
        self.problem = ""
        self.playback = Playback(_SPEEDS, 10)
        self._picked = 0

    @property
    def current(self) -> Generation | None:
        return self.generations[self.playback.index] if self.generations else None

    @property
    def picked(self) -> int:
        """Returns the selected level's index, which carries over between generations."""
        return min(self._picked, len(self.current.grids) - 1) if self.current else 0

    def pick(self, index: int) -> None:
        self._picked = max(0, index)

    @property
    def complete(self) -> bool:
        """Returns whether the tally includes every level."""
        return True

    @property
    def summary(self) -> str:
        if not self.tally.levels:
            return ""
        return self.tally.in_words + ("" if self.complete else " More are still to be scored.")

    def first_pass(self) -> int | None:
        """Returns the first generation in which a level passes the benchmark, if known."""
        for generation in self.generations:
            if not generation.census:
                break
            if generation.census.tally.benchmark:
                return generation.number
        return None

    def individual(self, index: int) -> Individual | None:
        """Returns a level's fitness and parent, if they are known."""
        return None

    def best_fitness(self) -> list[tuple[float, float]]:
        """Returns each generation's best fitness, if it is known and isn't the quality."""
        return []

    def toggle(self) -> None:
        self.playback.toggle()

    def step(self, count: int) -> None:
        self.seek(self.playback.index + count)

    def seek(self, index: int) -> None:
        self.playback.seek(index)

    @abstractmethod
    def label(self, index: int) -> str: ...

    @abstractmethod
    def entry(self, index: int) -> SourcedLevel:
        """Returns one level of the current generation."""

    @abstractmethod
    def work(self, jobs: Sequence[Job[Any]], elapsed: float) -> None:
        """Advances playback and background work. It is called each frame with three jobs."""

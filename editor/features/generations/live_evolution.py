"""Runs an evolution, breeding only the generations that the user has asked to see."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from editor.features.generations.evolution import (
    FITNESSES,
    MOST_GENERATIONS,
    Individual,
    Population,
    Recipe,
    next_generation,
)
from editor.features.generations.grades import GenerationFigures, PassCounts
from editor.features.generations.lineage import Generation, Lineage
from editor.formats.gathering import SourcedLevel
from editor.game.level import Level
from editor.game.variants import number
from editor.workspace.jobs.job import Job


@dataclass(frozen=True, slots=True)
class EvolutionCue:
    """Asks for an evolution to play up to a generation. Raises InputError for a bad number."""

    recipe: Recipe
    generation: int = MOST_GENERATIONS

    def __post_init__(self) -> None:
        checked = number("generation", self.generation, 0, MOST_GENERATIONS, whole=True)
        object.__setattr__(self, "generation", checked)


class LiveEvolution(Lineage):
    def __init__(self, recipe: Recipe) -> None:
        super().__init__(f"Evolution, seed {recipe.seed}", recipe.variant)
        self.recipe = recipe
        self._populations: list[Population] = []
        self._stop = 0
        self._due = 0.0
        """Playback is due to advance by this many generations."""

    def play_to(self, generation: int) -> None:
        self._stop, self._due = min(generation, MOST_GENERATIONS), 1
        self.playback.playing = self.playback.index < self._stop

    def follow(self, cue: EvolutionCue) -> None:
        """Plays to the cue. It drops later generations, so a step always looks the same."""
        kept = self._populations[: cue.generation + 1]
        if len(kept) < len(self._populations):
            self._populations, self.generations, self.grades, self.tally = [], [], {}, PassCounts()
            index = self.playback.index
            for population in kept:
                self._add(population)
            self.playback.seek(index)
        self.pick(0)
        self.play_to(cue.generation)

    def toggle(self) -> None:
        self.play_to(0 if self.playback.playing else MOST_GENERATIONS)

    def step(self, count: int) -> None:
        if self.playback.index + count > self.playback.length:
            self.play_to(self.playback.length + 1)
        else:
            super().step(count)

    def individual(self, index: int) -> Individual:
        return self._populations[self.playback.index][index]

    def best_fitness(self) -> list[tuple[float, float]]:
        if self.recipe.fitness == "quality":
            return []
        return [(index, each[0].fitness) for index, each in enumerate(self._populations)]

    def label(self, index: int) -> str:
        return f"Rank {index + 1}"

    def entry(self, index: int) -> SourcedLevel:
        recipe = self.recipe
        name = f"Generation {self.playback.index}, rank {index + 1}"
        notes = (
            f"Evolved for {FITNESSES[recipe.fitness].title.lower()} with seed {recipe.seed}, "
            f"population {recipe.population} and mutation rate {recipe.mutation:g}."
        )
        return SourcedLevel(Level(self.individual(index).grid, self.variant, name, notes))

    def work(self, jobs: Sequence[Job[Any]], elapsed: float) -> None:
        playback, job = self.playback, jobs[0]
        if playback.playing:
            self._due = min(self._due + elapsed * playback.speed, max(1, elapsed * playback.speed))
        if not self._populations or (playback.playing and playback.index == playback.length):
            parents = self._populations[-1] if self._populations else ()
            if bred := job.want(next_generation, self.recipe, len(self._populations), parents):
                self._add(bred)
            self.problem = job.status_text if job.error else ""
            playback.playing = playback.playing and not job.error
        else:
            job.drop()
        while playback.playing and self._due >= 1 and playback.index < playback.length:
            playback.position, self._due = playback.index + 1, self._due - 1
            playback.playing = playback.index < self._stop

    def _add(self, population: Population) -> None:
        # A worker sends back copies. Survivors are shared, or a long evolution would fill memory.
        before = {each.grid: each for each in self._populations[-1]} if self._populations else {}
        self._populations.append(tuple(before.get(each.grid, each) for each in population))
        for each in population:
            if each.grid not in self.grades:
                self.grades[each.grid], self.tally = each.grade, self.tally.plus(each.grade)
        grids = tuple(each.grid for each in self._populations[-1])
        census = GenerationFigures.of([each.grade for each in population])
        self.generations.append(Generation(len(self.generations), grids, census))
        self.playback.resize(len(self.generations) - 1)
        self.revision += 1

"""A textbook evolutionary algorithm, (μ + λ) with μ = λ, for watching rather than for results.

Start from noise. In each generation, pick parents by tournament, mutate a copy of each, and keep
the fittest of parents and children together. Nothing here knows what a dungeon should look like.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from editor.analysis.design_rules import plain_tiles_missing
from editor.analysis.difficulty import difficulty
from editor.features.generations.grades import Grade, grade
from editor.game.errors import InputError, quoted
from editor.game.grid import Grid
from editor.game.pulse import Pulse, keep_going
from editor.game.terrain import regions
from editor.game.tiles import Tile
from editor.game.variants import NAMED, Variant, number

_TOURNAMENT = 3
MOST_GENERATIONS = 1000


def _quality(grid: Grid, variant: Variant, graded: Grade, pulse: Pulse) -> float:
    return graded.quality


def _rules(grid: Grid, variant: Variant, graded: Grade, pulse: Pulse) -> float:
    """Returns the mean of the five rules. A near miss earns a part, to give evolution a slope."""
    wrong_ends = abs(grid.count(Tile.PLAYER) - 1) + abs(grid.count(Tile.EXIT) - 1)
    parts = [
        1 / max(1, len(regions(grid))),
        1 / (1 + wrong_ends),
        1 - plain_tiles_missing(grid) / variant.area,
    ]
    if graded.kills is not None:
        parts += [1, 1 if graded.passes_rules else graded.kills / variant.enemies]
    return sum(parts) / 5


def _difficulty(grid: Grid, variant: Variant, graded: Grade, pulse: Pulse) -> float:
    """Scores half for the design rules and half for difficulty, which noise doesn't have."""
    estimate = difficulty(grid, pulse) if graded.passes_rules else None
    return (_rules(grid, variant, graded, pulse) + (estimate or 0)) / 2


@dataclass(frozen=True, slots=True)
class Fitness:
    title: str
    description: str
    of: Callable[[Grid, Variant, Grade, Pulse], float]


FITNESSES = {
    "quality": Fitness("Benchmark quality", "The benchmark's own score", _quality),
    "rules": Fitness("Design rules", "How nearly the five rules hold", _rules),
    "difficulty": Fitness("Difficulty", "The design rules first, then difficulty", _difficulty),
}


@dataclass(frozen=True, slots=True)
class Recipe:
    """Holds all that decides an evolution. Raises InputError for an unusable value."""

    seed: int = 0
    fitness: str = "quality"
    population: int = 24
    mutation: float = 0.03
    """The chance that a tile is drawn afresh."""
    variant: Variant = NAMED[0]

    def __post_init__(self) -> None:
        if self.fitness not in tuple(FITNESSES):
            choices = ", ".join(FITNESSES)
            raise InputError(f"fitness can't be {quoted(self.fitness)}; choose {choices}")
        checked: dict[str, Any] = {
            "seed": number("seed", self.seed, 0, 10**9, whole=True),
            "population": number("population", self.population, 2, 200, whole=True),
            "mutation": number("mutation", self.mutation, 0, 1),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)


@dataclass(frozen=True, slots=True)
class Individual:
    grid: Grid
    grade: Grade
    fitness: float
    born: int = 0
    parent: "Individual | None" = None
    """The parent's own parent is dropped, so that no individual holds its whole ancestry."""


Population = tuple[Individual, ...]
"""The fittest first."""


def next_generation(
    recipe: Recipe, generation: int, parents: Population, pulse: Pulse = keep_going
) -> Population:
    """Breeds and scores children, and returns the population that survives.

    Each generation has a seed of its own, so that pausing changes nothing.
    """
    chance, variant = Random(f"{recipe.seed}:{generation}"), recipe.variant
    known = {parent.grid: parent for parent in parents}
    children = []
    for _ in range(recipe.population):
        pulse()
        if parents:
            parent = replace(_select(parents, chance), parent=None)
            grid = _mutate(parent.grid, recipe.mutation, chance)
        else:
            parent, grid = None, _mutate(Grid.filled(*variant.size, Tile.EMPTY), 1, chance)
        if grid not in known:
            graded = grade(grid, variant, pulse)
            fitness = FITNESSES[recipe.fitness].of(grid, variant, graded, pulse)
            known[grid] = Individual(grid, graded, fitness, generation, parent)
            children.append(known[grid])
    # Children win ties, so that the population can drift across a plateau.
    ranked = sorted([*children, *parents], key=lambda each: -round(each.fitness, 9))
    return tuple(ranked[: recipe.population])


def _select(population: Population, chance: Random) -> Individual:
    return population[min(_below(len(population), chance) for _ in range(_TOURNAMENT))]


def _mutate(grid: Grid, rate: float, chance: Random) -> Grid:
    tiles = (_below(len(Tile), chance) if chance.random() < rate else old for old in grid.tiles)
    return Grid(grid.width, grid.height, bytes(tiles))


def _below(count: int, chance: Random) -> int:
    """Returns a random whole number from 0 to `count` - 1.

    Only `random` is promised to give the same numbers in every version of Python.
    """
    return int(chance.random() * count)

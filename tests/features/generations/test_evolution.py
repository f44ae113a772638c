import pytest

from editor.analysis.both_verdicts import assess
from editor.features.generations.evolution import FITNESSES, Recipe, next_generation
from editor.game.errors import InputError
from editor.game.level import Level
from editor.game.variants import Variant


def evolve(recipe, last):
    populations = [()]
    for generation in range(last + 1):
        populations.append(next_generation(recipe, generation, populations[-1]))
    return populations[1:]


@pytest.mark.parametrize("fitness", FITNESSES)
def test_the_best_never_falls_and_children_come_from_the_generation_before(fitness):
    recipe = Recipe(1, fitness, 8, 0.1, Variant(4, 4, 2))
    populations = evolve(recipe, 30)
    best = [round(population[0].fitness, 9) for population in populations]
    assert best == sorted(best)
    assert best[0] < best[-1] <= 1
    for generation, population in enumerate(populations[1:], 1):
        assert len({each.grid for each in population}) == 8
        parents = {each.parent.grid for each in population if each.born == generation}
        assert parents <= {each.grid for each in populations[generation - 1]}
    assert evolve(recipe, 30) == populations


def test_a_seed_games_the_benchmark_on_every_machine():
    *_, before, last = evolve(Recipe(9), 49)
    verdicts = assess(Level(last[0].grid, Recipe().variant))
    assert (before[0].grade.passes_benchmark, verdicts.score.passes) == (False, True)
    assert (verdicts.rule_check.passes, last[0].grade.kills) == (False, 5)


@pytest.mark.parametrize(
    "wrong",
    [{"fitness": "fun"}, {"fitness": []}, {"population": 1}, {"mutation": 2}, {"seed": "x"}],
)
def test_a_wrong_recipe_names_its_fault(wrong):
    with pytest.raises(InputError, match=next(iter(wrong))):
        Recipe(**wrong)

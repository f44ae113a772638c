import pytest

from editor.analysis.benchmark_score import score_level
from editor.benchmark import scores, solver
from editor.benchmark.solver import STAGES, StageRunner, solver_runs
from editor.game.variants import Variant
from tests.corpus import LEVELS, grid_of
from tests.largest import filled, peak_megabytes


def pushes_and_result(grid, stage, budget):
    pushed, (push, pop) = [], stage.new_queue()

    def noting(priority):
        pushed.append(float(priority))
        push(priority)

    return pushed, StageRunner(grid).run(stage, budget, queue=(noting, pop))


@pytest.mark.parametrize("stage", STAGES, ids=lambda stage: stage.name)
def test_the_compact_loop_makes_the_same_pushes_and_pops(stage, monkeypatch):
    grids = [grid for grid in map(grid_of, list(LEVELS.values())[::12]) if solver_runs(grid)]
    grids += [filled(name, 40) for name in ("mix", "treasure, no win", "potions and ogres")]
    fast = [pushes_and_result(grid, stage, 1500) for grid in grids]
    monkeypatch.setattr(solver, "_FAST_LOOP_BYTES", 0)
    assert [pushes_and_result(grid, stage, 1500) for grid in grids] == fast


def test_a_pop_takes_little_memory_however_much_treasure_is_taken():
    runner = StageRunner(filled("treasure, no win"))
    megabytes, result = peak_megabytes(runner.run, STAGES[2], 25_000)
    assert result.pops == 25_000
    assert megabytes < 12


def test_many_enemies_are_as_far_from_a_long_route_as_pair_by_pair(monkeypatch):
    variant = Variant(40, 40, 1600)
    info = score_level(filled("potions and goblins", 40), variant).info
    assert len(info["solution"]) * info["enemies"] > scores._MOST_PAIRS
    flooded = scores.nearest_enemies(info, variant)
    monkeypatch.setattr(scores, "_MOST_PAIRS", 10**9)
    assert flooded == scores.nearest_enemies(info, variant)

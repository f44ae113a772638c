"""The gauge is checked against its definition, by running the benchmark's solver."""

from collections import Counter
from random import Random

import pytest

from editor.analysis import budget_needed as module
from editor.analysis.budget_needed import BudgetNeeded, Reading, budget_needed
from editor.benchmark.solver import solve
from editor.formats import files
from editor.search.budget import Budget
from tests.corpus import ROOT, drawn, random_grid
from tests.mazes import CASES, tiny_mazes

PUZZLES = ROOT / "tests" / "data" / "puzzles"


def puzzle(name):
    return files.load(PUZZLES / f"{name}.json").level.grid


def winning_stage(grid, pops):
    """Checks that this is the least budget that wins, and returns the stage that does."""
    assert not solve(grid, pops - 1).last.won, grid
    solution = solve(grid, pops)
    assert solution.last.won, grid
    return len(solution.pops)


@pytest.mark.parametrize("steps_to_rule_out_a_win", [0, 50_000])
def test_random_levels(monkeypatch, steps_to_rule_out_a_win):
    monkeypatch.setattr(module, "_LIMITS", (10, 40, 300))
    monkeypatch.setattr(module, "_STEPS_TO_RULE_OUT_A_WIN", steps_to_rule_out_a_win)
    chance, readings, stages = Random(5), Counter(), Counter()
    for grid in *tiny_mazes(5), *(random_grid(chance, 5, 4) for _ in range(3 * CASES)):
        need = budget_needed(grid, Budget())
        readings[need.reading] += 1
        if need.exact:
            stages[winning_stage(grid, need.exact)] += 1
        elif need.reading is Reading.PAST_THE_LIMIT:
            assert need.pops == 300 and not solve(grid, 300).last.won, grid
        elif need.reading is Reading.NO_WIN:
            assert solve(grid, 100_000).last.exhausted, grid
        else:
            assert solve(grid, 1) is None, grid
    assert set(readings) == set(Reading) - {Reading.UNDECIDED}
    assert set(stages) == {1, 2, 3, 4}


@pytest.mark.parametrize(
    "name", sorted(path.stem for path in PUZZLES.glob("*.json") if path.stem != "the-keep")
)
def test_puzzles(name):
    winning_stage(puzzle(name), budget_needed(puzzle(name), Budget()).exact)


def test_running_out_of_time_claims_only_what_was_tried(monkeypatch):
    monkeypatch.setattr(module, "_LIMITS", (1_000, 100_000))
    grid = puzzle("two-cellars")
    assert budget_needed(grid, Budget(0)) == BudgetNeeded(Reading.UNDECIDED)
    need = budget_needed(grid, Budget(0.03))
    assert (need.reading, need.exact) == (Reading.UNDECIDED, None)
    assert need.pops and not solve(grid, need.pops).last.won


def test_a_level_with_no_win_or_two_regions_has_no_need():
    assert budget_needed(drawn("@oooH"), Budget()) == BudgetNeeded(Reading.NO_WIN)
    assert budget_needed(drawn("@H#."), Budget()) == BudgetNeeded(Reading.NOT_RUN)


@pytest.mark.parametrize(
    ("reading", "pops", "words"),
    [
        (Reading.EXACT, 3, "needs 1% of the budget"),
        (Reading.EXACT, 5_000, "needs 100% of the budget"),
        (Reading.EXACT, 5_001, "needs 1.1 times the budget"),
        (Reading.EXACT, 12_000, "needs 2.4 times the budget"),
        (Reading.EXACT, 422_089, "needs 84 times the budget"),
        (Reading.PAST_THE_LIMIT, 1_000_000, "needs over 200 times the budget"),
        (Reading.UNDECIDED, 6_000, "needs over 6,000 tries"),
        (Reading.UNDECIDED, 0, "wasn't measured in time"),
    ],
)
def test_words(reading, pops, words):
    assert BudgetNeeded(reading, pops).in_words(5_000) == words

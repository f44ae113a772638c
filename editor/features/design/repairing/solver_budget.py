"""Finds a budget with which the benchmark's solver passes a level that it gave up on."""

import contextlib

from editor.analysis.benchmark_score import BenchmarkScore
from editor.features.design.measurements import score_within
from editor.features.design.steps import StepBudget
from editor.game.variants import MAX_SOLVER
from editor.search.budget import Spent

_ROUND_BUDGETS = [
    pops
    for power in range(1, 7)
    for digit in (1, 2, 3, 5)
    if (pops := digit * 10**power) <= MAX_SOLVER
]


def solver_gives_up(score: BenchmarkScore) -> bool:
    return bool(score.solution and not score.route and not score.solution.last.exhausted)


def with_larger_budget(score: BenchmarkScore, budget: StepBudget) -> BenchmarkScore:
    """Returns the score at the least round budget that passes, or else at the largest one tried.

    A win isn't enough, and nor is every larger budget: an earlier stage may then win by another
    route, which meets too few enemies. So each budget is run in full.
    """
    with contextlib.suppress(Spent):
        for pops in _ROUND_BUDGETS:
            if pops > score.variant.solver and not score.passes:
                score = score_within(score.grid, score.variant.changed(solver=pops), budget)
    return score

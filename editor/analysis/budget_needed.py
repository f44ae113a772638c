"""Measures the least budget with which the benchmark's solver wins.

A stage makes the same pops whatever its budget, which only cuts it short, and the solver wins if
any stage does. So the budget needed is the fewest pops in which one of the four stages wins. They
run under a growing limit, so that a lost stage can't hold up one that wins early.
"""

import math
from dataclasses import dataclass
from enum import Enum, auto

from editor.benchmark.solver import STAGES, StageRunner, solver_runs
from editor.game.grid import Grid
from editor.game.pulse import Pulse, keep_going
from editor.game.variants import MAX_SOLVER
from editor.search.budget import Budget, NoWin, Spent
from editor.search.dungeon import Dungeon
from editor.search.survival import find_win

_LIMITS = (30_000, 200_000, MAX_SOLVER)
_STEPS_TO_RULE_OUT_A_WIN = 50_000
_GREEDY_FIRST = sorted(STAGES, key=lambda stage: (not stage.best_first, stage.depth_weight))
"""Greedy tends to win soonest, and its count then limits the others."""


class Reading(Enum):
    EXACT = auto()
    PAST_THE_LIMIT = auto()
    UNDECIDED = auto()
    NO_WIN = auto()
    NOT_RUN = auto()


@dataclass(frozen=True, slots=True)
class BudgetNeeded:
    reading: Reading
    pops: int = 0
    """This is the budget needed if that is exact, and otherwise one known to be too small."""

    @property
    def exact(self) -> int | None:
        return self.pops if self.reading is Reading.EXACT else None

    def in_words(self, solver: int) -> str:
        """Compares it with a variant's budget, in words that follow "The solver"."""
        match self.reading:
            case Reading.NOT_RUN:
                return "doesn't run"
            case Reading.NO_WIN:
                return "has no win to find"
            case Reading.EXACT if self.pops <= solver:
                return f"needs {_divided_up(100 * self.pops, solver)}% of the budget"
            case Reading.EXACT:
                # Rounding up keeps a near miss from reading as 1.0.
                tenths = _divided_up(10 * self.pops, solver)
                times = f"{tenths / 10:.1f}" if tenths < 100 else f"{round(self.pops / solver):,}"
                return f"needs {times} times the budget"
        if self.pops >= 2 * solver:
            return f"needs over {self.pops // solver:,} times the budget"
        return f"needs over {self.pops:,} tries" if self.pops else "wasn't measured in time"


def _divided_up(number: int, divisor: int) -> int:
    return math.ceil(number / divisor)


def budget_needed(grid: Grid, budget: Budget) -> BudgetNeeded:
    if not solver_runs(grid):
        return BudgetNeeded(Reading.NOT_RUN)
    if find_win(budget.limited(_STEPS_TO_RULE_OUT_A_WIN), Dungeon(grid)) is NoWin.IMPOSSIBLE:
        return BudgetNeeded(Reading.NO_WIN)
    runner, too_small = StageRunner(grid), 0
    try:
        for limit in _LIMITS:
            fewest = None
            for stage in _GREEDY_FIRST:
                result = runner.run(stage, fewest or limit, budget.check_clock)
                if result.exhausted:
                    return BudgetNeeded(Reading.NO_WIN)
                if result.won:
                    fewest = result.pops
            if fewest:
                return BudgetNeeded(Reading.EXACT, fewest)
            too_small = limit
    except Spent:
        return BudgetNeeded(Reading.UNDECIDED, too_small)
    return BudgetNeeded(Reading.PAST_THE_LIMIT, too_small)


def budget_needed_within(grid: Grid, seconds: float, pulse: Pulse = keep_going) -> BudgetNeeded:
    return budget_needed(grid, Budget(seconds, pulse=pulse))

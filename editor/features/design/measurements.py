"""Measures the variations of one level within a budget of steps, and remembers the results."""

from dataclasses import replace
from functools import partial

from editor.analysis.benchmark_score import BenchmarkScore, score_level
from editor.analysis.both_verdicts import BothVerdicts
from editor.analysis.difficulty import difficulty
from editor.analysis.rule_check import explain_proof
from editor.features.design.intentions import IntentionGuard
from editor.features.design.steps import StepBudget
from editor.game.grid import Grid
from editor.game.level import Level
from editor.game.variants import Variant
from editor.search.proof import prove
from editor.search.repainting import Shortest, shortest_of

_LEAST_STEPS_A_PROOF, _STEPS_FOR_THE_FIRST_PROOF = 20_000, 500_000
_STEPS_A_SOLVER_PULSE, _STEPS_A_SEARCH_PULSE = 500, 256
_SCORES_KEPT = 16


def score_within(grid: Grid, variant: Variant, budget: StepBudget) -> BenchmarkScore:
    """Runs the benchmark's solver. Raises Spent."""
    budget.spend(len(grid.tiles))
    steps = min(_STEPS_A_SOLVER_PULSE, variant.solver // 4)
    return score_level(grid, variant, partial(budget.spend, steps))


def first_proof_budget(budget: StepBudget) -> StepBudget:
    return budget.share(0.3).limited(_STEPS_FOR_THE_FIRST_PROOF)


class Measurements:
    def __init__(self, level: Level, intentions: IntentionGuard | None = None) -> None:
        self.level, self.intentions = level, intentions or IntentionGuard(level)
        self.locks = level.locks | self.intentions.pinned
        """No variation may touch these: the locked tiles, and the pinned items."""
        self.steps_a_proof = _LEAST_STEPS_A_PROOF
        """A variation is left undecided after this many steps, so that the next gets its turn."""
        self._shortest: dict[Grid, Shortest] = {}
        self._difficulties: dict[Grid, float | None] = {}
        self._scores: dict[Grid, BenchmarkScore] = {}

    def first_shortest(self, grid: Grid, budget: StepBudget) -> Shortest:
        """Searches a grid whose cost isn't known yet, and sets the limit for its variations."""
        steps = first_proof_budget(budget)
        shortest = self.shortest(grid, steps, patient=True)
        if shortest.decided:
            self.allow_for(steps.used)
        return shortest

    def allow_for(self, steps: int) -> None:
        """Lets each variation take a few times the steps that the level itself took."""
        self.steps_a_proof = max(self.steps_a_proof, 3 * steps)

    def shortest(self, grid: Grid, budget: StepBudget, patient: bool = False) -> Shortest:
        """Returns what is known of the shortest win. A patient search may use the whole budget."""
        known = self._shortest.get(grid)
        if not grid.has_ends:
            return Shortest()
        if known is None or (patient and not known.decided):
            budget.charge(len(grid.tiles))
            steps = budget if patient else budget.limited(self.steps_a_proof)
            known = shortest_of(steps, grid, known.winnable if known else None)
            if known.decided or not budget.ran_out:
                self._shortest[grid] = known
        return known

    def is_quicker_to_score(self, grid: Grid) -> bool:
        """Estimates whether the benchmark's solver would end sooner than the exact search."""
        return grid not in self._shortest and self.steps_a_proof > max(
            _LEAST_STEPS_A_PROOF, 3 * self.level.variant.solver
        )

    def remember(self, grid: Grid, shortest: Shortest) -> None:
        """Records a result that the caller has inferred without a search."""
        self._shortest[grid] = shortest

    def difficulty(self, grid: Grid, budget: StepBudget) -> float | None:
        if grid not in self._difficulties:
            budget.charge(len(grid.tiles))
            pulse = partial(budget.charge, _STEPS_A_SEARCH_PULSE)
            self._difficulties[grid] = difficulty(grid, pulse)
        return self._difficulties[grid]

    def score(self, grid: Grid, budget: StepBudget) -> BenchmarkScore:
        """Scores the grid under the level's own variant. Raises Spent."""
        if grid not in self._scores:
            if len(self._scores) > _SCORES_KEPT:
                self._scores.clear()
            self._scores[grid] = score_within(grid, self.level.variant, budget)
        return self._scores[grid]

    def verdicts(self, score: BenchmarkScore, budget: StepBudget) -> BothVerdicts:
        """Adds the design rules' verdict to a score."""
        grid, variant = score.grid, score.variant
        shortest = self.shortest(grid, budget)
        proof = prove(grid, budget.limited(2 * self.steps_a_proof))
        if shortest.decided and not proof.shortest:
            proof = replace(proof, winnable=shortest.winnable, shortest=shortest.route)
        level = replace(self.level, grid=grid, variant=variant)
        return BothVerdicts(level, score, explain_proof(proof, variant.enemies))

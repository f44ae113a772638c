"""What a fix is asked to achieve, and whether a grid achieves it."""

from enum import Enum

from editor.analysis.design_rules import Rule, Verdict, Verdicts, judge
from editor.features.design.measurements import Measurements
from editor.features.design.steps import StepBudget
from editor.game.grid import Grid
from editor.game.rules import Run, replay
from editor.search.budget import NoWin, Won
from editor.search.dungeon import Dungeon
from editor.search.survival import find_win


class Extra(Enum):
    """A flaw that can be fixed, though it breaks no rule."""

    DETOUR = "a longer win with too few kills"


Goal = Rule | Extra | None
"""None asks for both verdicts. The last rule, `Rule.KILLS`, asks for all five."""


class GoalCheck:
    def __init__(self, measurements: Measurements, goal: Goal, budget: StepBudget) -> None:
        self.measurements, self.goal = measurements, goal
        self.level = level = measurements.level
        alone = isinstance(goal, Rule) and goal is not Rule.KILLS
        self.rules = tuple(rule for rule in Rule if rule is goal or not alone)
        self.kills = level.variant.enemies if Rule.KILLS in self.rules else 0
        self.needs_search = Rule.WINNABLE in self.rules
        self.needs_score = goal is None or (
            goal is Extra.DETOUR and measurements.score(level.grid, budget).passes
        )

    def may_pass(self, verdicts: Verdicts) -> bool:
        """Returns False if a rule that the goal asks for is known not to pass."""
        return all(verdicts[rule] in (Verdict.PASSED, Verdict.UNDECIDED) for rule in self.rules)

    def verdicts(self, grid: Grid, budget: StepBudget) -> Verdicts:
        shortest = self.measurements.shortest(grid, budget)
        return judge(grid, self.level.variant.enemies, shortest.winnable, shortest.kills)

    def is_met(self, grid: Grid, budget: StepBudget) -> bool:
        return self.outcome(grid, budget) is True

    def outcome(self, grid: Grid, budget: StepBudget) -> bool | Run:
        """Returns whether the goal is met or, if a route avoids too many fights, that route.

        Raises Spent.
        """
        if (outcome := self.rules_outcome(grid, budget)) is not True or not self.needs_score:
            return outcome
        score = self.measurements.score(grid, budget)
        return score.passes or (replay(grid, score.route) if score.route else False)

    def rules_outcome(self, grid: Grid, budget: StepBudget) -> bool | Run:
        """Does the same as `outcome`, but leaves the benchmark out."""
        budget.spend(len(grid.tiles) // 2 + 1)
        if not self.may_pass(judge(grid, self.kills)):
            return False
        if not self.needs_search:
            return True
        verdicts = self.verdicts(grid, budget)
        if any(verdicts[rule] is not Verdict.PASSED for rule in self.rules):
            route = self.measurements.shortest(grid, budget).route
            return replay(grid, route) if route else False
        if self.goal is Extra.DETOUR:
            steps = budget.limited(self.measurements.steps_a_proof)
            detour = find_win(steps, Dungeon(grid), kills_below=self.kills)
            if detour is not NoWin.IMPOSSIBLE:
                return replay(grid, detour.route) if isinstance(detour, Won) else False
        return True

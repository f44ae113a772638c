"""What a fix is asked to achieve, and whether a grid achieves it."""

from dataclasses import dataclass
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


@dataclass(frozen=True, slots=True)
class Shortfall:
    """Says that a grid misses the goal."""

    run: Run | None = None
    """This run shows it, usually by avoiding too many fights. Not every shortfall has one."""


class GoalCheck:
    """Checks changed grids against the goal of a fix. Its searches may raise Spent."""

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
        """Returns whether every rule that the goal asks for passes, or is still undecided."""
        return all(verdicts[rule] in (Verdict.PASSED, Verdict.UNDECIDED) for rule in self.rules)

    def verdicts(self, grid: Grid, budget: StepBudget) -> Verdicts:
        shortest = self.measurements.shortest(grid, budget)
        return judge(grid, self.level.variant.enemies, shortest.winnable, shortest.kills)

    def is_met(self, grid: Grid, budget: StepBudget) -> bool:
        return self.shortfall(grid, budget) is None

    def shortfall(self, grid: Grid, budget: StepBudget) -> Shortfall | None:
        """Returns how the grid misses the goal or loses an intention, or else None."""
        if missed := self.rules_shortfall(grid, budget):
            return missed
        if self.needs_score and not (score := self.measurements.score(grid, budget)).passes:
            return _shown_by(grid, score.route)
        if lost := self.measurements.intentions.lost(grid, budget):
            return _shown_by(grid, lost[0].route)
        return None

    def rules_shortfall(self, grid: Grid, budget: StepBudget) -> Shortfall | None:
        """Returns how the grid misses the goal's rules, without asking the benchmark."""
        budget.spend(len(grid.tiles) // 2 + 1)
        if not self.may_pass(judge(grid, self.kills)):
            return Shortfall()
        if not self.needs_search:
            return None
        verdicts = self.verdicts(grid, budget)
        if any(verdicts[rule] is not Verdict.PASSED for rule in self.rules):
            return _shown_by(grid, self.measurements.shortest(grid, budget).route)
        if self.goal is Extra.DETOUR:
            steps = budget.limited(self.measurements.steps_a_proof)
            detour = find_win(steps, Dungeon(grid), kills_below=self.kills)
            if detour is not NoWin.IMPOSSIBLE:
                return _shown_by(grid, detour.route if isinstance(detour, Won) else None)
        return None


def _shown_by(grid: Grid, route: str | None) -> Shortfall:
    return Shortfall(replay(grid, route) if route else None)

"""A change that is offered, with both verdicts on the level that it would make."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, replace

from editor.analysis.both_verdicts import BothVerdicts, assess
from editor.analysis.design_rules import Rule, Verdict
from editor.design.obstacles import why_impossible, why_none_was_found
from editor.design.repair import Extra, Goal, changed_cells, repairs
from editor.game.grid import Cell, Grid
from editor.game.level import Level
from editor.game.pulse import Pulse, keep_going
from editor.game.words import score_text
from editor.search.budget import Budget, Spent

_SECONDS_TO_ASSESS = 1
_TITLES = {None: "Fix all", Extra.DETOUR: "Close the detour"}


@dataclass(frozen=True, slots=True)
class Proposal:
    title: str
    before: BothVerdicts
    after: BothVerdicts
    gain: str = ""
    """What a suggestion brings, in a few words."""

    @property
    def changes(self) -> list[Cell]:
        return changed_cells(self.before.level.grid, self.after.level.grid)

    @property
    def caveat(self) -> str:
        """What the designer would lose without having asked to."""
        before, after = self.before.controlability, self.after.controlability
        if before is None or after is None or after >= before:
            return ""
        return f"This lowers the target score from {score_text(before)} to {score_text(after)}."


def proposed(title: str, before: BothVerdicts, grid: Grid, pulse: Pulse) -> Proposal:
    return Proposal(
        title, before, assess(replace(before.level, grid=grid), _SECONDS_TO_ASSESS, pulse)
    )


def fixes(
    level: Level, goal: Goal, seconds: float, pulse: Pulse = keep_going
) -> Iterator[Proposal | str]:
    """Each better than the last; or, where there is none, a sentence that says why."""
    if reason := why_impossible(level, goal):
        yield reason
        return
    budget, proposal = Budget(seconds, pulse=pulse), None
    for proposal in fixes_within(level, goal, budget, pulse):
        yield proposal
    if proposal:
        return
    if budget.seconds_left <= 0:
        yield "Time ran out." + (" Unlocking tiles may help." if level.locks else "")
    elif goal and _meets(assess(level, _SECONDS_TO_ASSESS, pulse), goal):
        yield "There is nothing to fix."
    else:
        yield why_none_was_found(level, budget, goal)


def fixes_within(
    level: Level, goal: Goal, budget: Budget, pulse: Pulse = keep_going
) -> Iterator[Proposal]:
    # The last repair may be found just as the time runs out, and must still be assessed.
    overtime = Budget(budget.seconds_left + _SECONDS_TO_ASSESS, pulse=pulse).check_clock
    title = f"Fix rule {goal.value}" if isinstance(goal, Rule) else _TITLES[goal]
    with contextlib.suppress(Spent):
        seconds = min(_SECONDS_TO_ASSESS, budget.seconds_left / 4)
        before = assess(level, seconds, budget.check_clock)
        for grid in repairs(level, goal, budget):
            proposal = proposed(title, before, grid, overtime)
            if _meets(proposal.after, goal):
                yield proposal


def _meets(result: BothVerdicts, goal: Goal) -> bool:
    if goal is Extra.DETOUR:
        fewest = result.rule_check.proof.fewest_kills
        return fewest is not None and fewest >= result.level.variant.enemies
    return result.rule_check[goal].verdict is Verdict.PASSED if goal else result.passes

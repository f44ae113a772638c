"""A change that is offered, with both verdicts on the level that it would make."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from editor.analysis.both_verdicts import BothVerdicts, assess
from editor.analysis.rule_check import Rule, Verdict
from editor.design.repair import changed_cells, repairs
from editor.game.grid import Cell, Grid
from editor.game.level import Level
from editor.game.pulse import Pulse, keep_going
from editor.search.budget import Budget

_SECONDS_TO_ASSESS = 1


@dataclass(frozen=True, slots=True)
class Proposal:
    title: str
    before: BothVerdicts
    after: BothVerdicts

    @property
    def changes(self) -> list[Cell]:
        return changed_cells(self.before.level.grid, self.after.level.grid)


def proposed(title: str, before: BothVerdicts, grid: Grid, pulse: Pulse) -> Proposal:
    return Proposal(
        title, before, assess(replace(before.level, grid=grid), _SECONDS_TO_ASSESS, pulse)
    )


def fixes(
    level: Level, rule: Rule | None, seconds: float, pulse: Pulse = keep_going
) -> Iterator[Proposal]:
    """Each with fewer changes than the last. With no rule, for both verdicts."""
    yield from fixes_within(level, rule, Budget(seconds, pulse=pulse), pulse)


def fixes_within(
    level: Level, rule: Rule | None, budget: Budget, pulse: Pulse = keep_going
) -> Iterator[Proposal]:
    before = assess(level, _SECONDS_TO_ASSESS, pulse)
    title = "Fix all" if rule is None else f"Fix rule {rule.value}"
    for grid in repairs(level, rule, budget):
        proposal = proposed(title, before, grid, pulse)
        if (
            proposal.after.rule_check[rule].verdict is Verdict.PASSED
            if rule
            else proposal.after.passes
        ):
            yield proposal

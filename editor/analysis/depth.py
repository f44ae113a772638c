"""All that the editor can say of whether a level is worth playing, as it is worked out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from editor.analysis.choices import Choices, choices
from editor.analysis.difficulty import Estimate, estimate_difficulty
from editor.analysis.health_shortfall import HealthShortfall, health_shortfalls
from editor.game.grid import Grid
from editor.game.pulse import Pulse, keep_going
from editor.search.budget import Budget, Spent


@dataclass(frozen=True, slots=True)
class Depth:
    choices: Choices
    estimate: Estimate | None = None
    shortfall: HealthShortfall | None = None
    """It is set only where there is no win."""


def depths(grid: Grid, seconds: float, pulse: Pulse = keep_going) -> Iterator[Depth]:
    """Yields ever fuller results."""
    budget = Budget(seconds, pulse=pulse)
    try:
        estimate = estimate_difficulty(grid, budget.share(0.6).check_clock)
    except Spent:
        estimate = None
    depth = Depth(Choices(grid), estimate)
    for found in choices(grid, budget.seconds_left, pulse):
        yield (depth := replace(depth, choices=found))
    if depth.choices.winnable is False:
        for shortfall in health_shortfalls(grid, budget.seconds_left, pulse):
            yield replace(depth, shortfall=shortfall)

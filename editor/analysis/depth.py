"""All that the editor can say of whether a level is worth playing, as it is worked out."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, replace

from editor.analysis.choices import Choices, choices
from editor.analysis.health_shortfall import HealthShortfall, health_shortfalls
from editor.analysis.ladder import Ladder, ladder, with_losses
from editor.game.grid import Grid
from editor.game.pulse import Pulse, keep_going
from editor.search.budget import Budget, Spent
from editor.search.careful import grade_of
from editor.search.dungeon import Dungeon


@dataclass(frozen=True, slots=True)
class Depth:
    choices: Choices
    ladder: Ladder | None = None
    shortfall: HealthShortfall | None = None
    """Where there is no win."""
    grade: str = ""
    """Easy, medium or hard, as the generator means them."""


def depths(grid: Grid, seconds: float, pulse: Pulse = keep_going) -> Iterator[Depth]:
    """Ever fuller results."""
    budget = Budget(seconds, pulse=pulse)
    played = ladder(grid, budget.share(0.6).check_clock)
    depth = Depth(Choices(grid), played and with_losses(played, budget.share(0.2)))
    if played:
        with contextlib.suppress(Spent):
            depth = replace(depth, grade=grade_of(budget.share(0.2), Dungeon(grid)))
    for found in choices(grid, budget.seconds_left, pulse):
        yield (depth := replace(depth, choices=found))
    if depth.choices.winnable is False:
        for shortfall in health_shortfalls(grid, budget.seconds_left, pulse):
            yield replace(depth, shortfall=shortfall)

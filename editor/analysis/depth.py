"""All that the editor can say of whether a level is worth playing, as it is worked out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from editor.analysis.choices import Choices, choices
from editor.analysis.lack import Lack, lacks
from editor.analysis.ladder import Ladder, ladder, with_losses
from editor.game.grid import Grid
from editor.game.pulse import Pulse, keep_going
from editor.search.budget import Budget


@dataclass(frozen=True, slots=True)
class Depth:
    choices: Choices
    ladder: Ladder | None = None
    lack: Lack | None = None
    """Where there is no win."""


def depths(grid: Grid, seconds: float, pulse: Pulse = keep_going) -> Iterator[Depth]:
    """Ever fuller results."""
    budget, played = Budget(seconds, pulse=pulse), ladder(grid, pulse)
    depth = Depth(Choices(grid), played and with_losses(played, budget.share(0.2)))
    for found in choices(grid, budget.seconds_left, pulse):
        yield (depth := replace(depth, choices=found))
    if depth.choices.winnable is False:
        for lack in lacks(grid, budget.seconds_left, pulse):
            yield replace(depth, lack=lack)

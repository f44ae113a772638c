"""The one estimate of how hard a level is, from 0 to 1.

It grows with the luck that a sensible guesser needs in order to win, but stays below hard where a
simple rule wins. Steps bound the work and the clock never does, so a level has the same figure on
every machine.
"""

import contextlib
import math
from dataclasses import dataclass

from editor.game.grid import Grid
from editor.game.pulse import Pulse, keep_going
from editor.search.budget import Budget, Spent
from editor.search.dungeon import Dungeon
from editor.search.guesser import Guesser
from editor.search.simple_rules import SimpleRule, winning_rule
from editor.search.straight import straight_walk
from editor.search.survival import winning_territory

STEPS = 300_000
RANGES = {"easy": 0.0, "medium": 0.15, "hard": 0.5}
"""The figure at which each range begins."""
SQUEEZED_FROM, _MOST_FOR_A_RULE = 0.45, 0.49
"""Where a rule wins, higher figures are squeezed between these, and so keep their order."""
_TOSSES_AT_HALF = 3
_LEAST_TOSSES = 0.1
"""Seeing that the straight walk loses counts for this much, so that only such a walk gets 0."""


@dataclass(frozen=True, slots=True)
class Estimate:
    """A level's difficulty, and what it comes from."""

    difficulty: float
    chance: float = 1
    """The chance that the guesser wins."""
    rule: SimpleRule | None = None
    """If set, the figure is held below hard because this rule wins."""


def estimate_difficulty(grid: Grid, pulse: Pulse = keep_going) -> Estimate | None:
    """Returns the estimate, or None if there is no win or the level is too intricate."""
    if not grid.has_ends:
        return None
    dungeon, budget, chance = Dungeon(grid), Budget(steps=STEPS, pulse=pulse), 0.0
    if straight_walk(dungeon)[1]:
        return Estimate(0.0)
    with contextlib.suppress(Spent):
        if dungeon.connected and winning_territory(budget, dungeon):
            chance = Guesser(budget, dungeon).chance_to_win()[0]
    if not chance:
        return None
    figure = _from_chance(chance)
    if figure > SQUEEZED_FROM and (rule := winning_rule(Budget(steps=STEPS, pulse=pulse), dungeon)):
        share = (figure - SQUEEZED_FROM) / (1 - SQUEEZED_FROM)
        figure = round(SQUEEZED_FROM + share * (_MOST_FOR_A_RULE - SQUEEZED_FROM), 5)
        return Estimate(figure, chance, rule)
    return Estimate(figure, chance)


def difficulty(grid: Grid, pulse: Pulse = keep_going) -> float | None:
    """Returns the estimate's figure alone."""
    estimate = estimate_difficulty(grid, pulse)
    return estimate.difficulty if estimate else None


def _from_chance(chance: float) -> float:
    """Returns the estimate for a level that the straight walk loses and the guesser may win.

    The chance is first put as so many tosses of a coin. Those add up when one puzzle follows
    another, and the scale nears 1 slowly enough to tell long puzzles apart.
    """
    tosses = _LEAST_TOSSES - math.log2(chance)
    return round(tosses / (tosses + _TOSSES_AT_HALF), 3)


def range_of(estimate: float) -> str:
    """Returns "easy", "medium" or "hard". It goes by the two decimals that are shown."""
    return [name for name, least in RANGES.items() if round(estimate, 2) >= least][-1]


def in_words(estimate: float) -> str:
    return f"{range_of(estimate)}, about {estimate:.2f}"

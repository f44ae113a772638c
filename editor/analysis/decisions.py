"""The decisions that make a level hard: where the guesser's likeliest win could be thrown away."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass

from editor.analysis.difficulty import STEPS, difficulty
from editor.game.grid import Cell, Grid
from editor.game.pulse import Pulse, keep_going
from editor.game.rules import State, replay
from editor.search.budget import Budget, Spent
from editor.search.dungeon import Dungeon
from editor.search.guesser import Guesser, Line, SiteChoice
from editor.search.losing import win_left
from editor.search.territory import DRINK
from editor.search.walking import moves_of

_LEAST_RISK = 0.1
_MOST_DECISIONS = 6


@dataclass(frozen=True, slots=True)
class Decision:
    """A choice is given as its cells: one potion, or the fights up to the next potion or fork."""

    state: State
    right: tuple[Cell, ...]
    """A choice that leaves a win."""
    wrong: tuple[tuple[Cell, ...], ...]
    """The choices that are proven to leave none."""
    risk: float
    """The chance that the guesser picks one of those."""


@dataclass(frozen=True, slots=True)
class Estimate:
    """A level's difficulty, and what it comes from."""

    grid: Grid
    difficulty: float
    chance: float = 1
    """The chance that the guesser wins."""
    decisions: tuple[Decision, ...] = ()
    """The riskiest, in the order of play."""
    potions_fetched: int = 0
    """How many potions the likeliest win leaves aside, and goes back for."""
    complete: bool = True
    """False if the budget ran out before every decision was looked at."""


def explain_difficulty(grid: Grid, budget: Budget, pulse: Pulse = keep_going) -> Estimate | None:
    """Estimates a level's difficulty, and finds the decisions that make it so.

    Returns None where `difficulty` does. The budget is for proving the decisions.
    """
    if not (figure := difficulty(grid, pulse)):
        return None if figure is None else Estimate(grid, figure)
    dungeon, found, complete = Dungeon(grid), list[Decision](), False
    guesser = Guesser(Budget(steps=2 * STEPS, pulse=pulse), dungeon)
    chance, win = guesser.chance_to_win()
    assert win
    with contextlib.suppress(Spent):
        found.extend(_decisions(budget, dungeon, guesser, win))
        complete = True
    riskiest = sorted(found, key=lambda decision: -decision.risk)[:_MOST_DECISIONS]
    fetched = sum(choice.plan.count(DRINK) for _, choice in win.steps())
    return Estimate(
        grid, figure, chance, tuple(d for d in found if d in riskiest), fetched, complete
    )


def _decisions(budget: Budget, dungeon: Dungeon, guesser: Guesser, win: Line) -> Iterator[Decision]:
    grid, plan = dungeon.grid, list[int]()

    def cells(choice: SiteChoice) -> tuple[Cell, ...]:
        return tuple(dungeon.terrain.cell(dungeon.sites[s]) for s in choice.plan if s != DRINK)

    def state_after(sites: list[int]) -> State:
        return replay(grid, moves_of(budget, dungeon, sites)).end

    for line, right in win.steps():
        others = [(choice, chance) for choice, chance in guesser.odds(line) if choice is not right]
        if sum(chance for _, chance in others) >= _LEAST_RISK:
            wrong = [
                (cells(choice), chance)
                for choice, chance in others
                if not (choice.after and win_left(budget, grid, state_after([*plan, *choice.plan])))
            ]
            if (risk := sum(chance for _, chance in wrong)) >= _LEAST_RISK:
                ways = tuple(way for way, _ in wrong)
                yield Decision(state_after(plan), cells(right), ways, risk)
        plan += right.plan

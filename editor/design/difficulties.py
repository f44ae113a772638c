"""The difficulties that can be ordered, and how a level's own is told."""

from dataclasses import dataclass

from editor.search.budget import Budget
from editor.search.careful import grade_of
from editor.search.dungeon import Dungeon


@dataclass(frozen=True, slots=True)
class Difficulty:
    name: str
    description: str
    guards: range
    """The damage that the guards of a store of potions may do."""
    estimates: tuple[float, float]
    """The least and most that the ladder of model players should make of it, if that can be had."""


EASY = Difficulty("easy", "Walking straight to the exit wins", range(0), (0, 0))
MEDIUM = Difficulty("medium", "Walking straight loses, and care can win", range(1, 3), (0.2, 0.4))
HARD = Difficulty(
    "hard", "Even the way of least damage loses: it takes a plan", range(3, 5), (0.5, 1)
)
DIFFICULTIES = {each.name: each for each in (EASY, MEDIUM, HARD)}


def difficulty_of(budget: Budget, dungeon: Dungeon) -> Difficulty:
    """For a level that can be won. Raises Spent."""
    return DIFFICULTIES[grade_of(budget, dungeon)]

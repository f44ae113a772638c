"""Ranks fixes by the tiles that they change and by how much of the puzzle they lose.

Every loss has a price in tiles, so a fix changes more tiles only where that keeps more. A gain
earns nothing, since nobody asked for it. It only breaks ties: a level that is one tile from
passing was most likely meant to be the deepest of the levels that are that near.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from editor.analysis.design_rules import Verdict
from editor.features.design.repairing.goals import GoalCheck
from editor.features.design.steps import StepBudget
from editor.game.grid import Cell, Grid
from editor.game.rules import neighbour
from editor.game.tiles import HEALTH_CHANGE, Tile

_TILES_A_MOVE, _TILES_AN_EVENT, _TILES_FOR_ALL_DIFFICULTY = 1 / 3, 1, 20
_TILES_FOR_A_LOWER_TARGET_SCORE = 8
_TILES_FOR_AN_UNMET_INTENTION = 30


def changed_cells(before: Grid, after: Grid) -> list[Cell]:
    pairs = enumerate(zip(before.tiles, after.tiles, strict=True))
    return [(at % before.width, at // before.width) for at, (old, new) in pairs if old != new]


def path_of(grid: Grid, route: str) -> tuple[Cell, ...]:
    """Returns the cells of a route without bumps, whether or not the hero survives it."""
    return tuple(accumulate(route, neighbour, initial=grid.find(Tile.PLAYER)[0]))


def events_on(grid: Grid, path: Sequence[Cell]) -> tuple[Cell, ...]:
    """Returns the cells of the fights and potions, in the order in which they happen."""
    return tuple(cell for cell in dict.fromkeys(path) if grid[cell] in HEALTH_CHANGE)


def kept_in_order(before: Sequence[Cell], after: Sequence[Cell]) -> int:
    """Returns the length of the longest common subsequence. No cell may occur twice."""
    turns = {cell: turn for turn, cell in enumerate(before)}
    earliest_ends: list[int] = []
    for turn in (turns[cell] for cell in after if cell in turns):
        length = bisect_left(earliest_ends, turn)
        earliest_ends[length : length + 1] = [turn]
    return len(earliest_ends)


@dataclass(frozen=True, slots=True)
class PuzzleToKeep:
    """What a fix should keep. It is empty where nothing is known."""

    path: tuple[Cell, ...] = ()
    events: tuple[Cell, ...] = ()
    difficulty: float = 0


class Rank(NamedTuple):
    """The lowest rank is the best."""

    cost: int
    """This is the tiles changed, and the price of all that is lost, rounded down."""
    rules_unmet: int
    ease: float
    events_lost: int
    shortness: int
    tiles: int


class BestFix:
    """Holds the best of the grids that it has been offered, and that meet the goal.

    A grid that loses an intention is never the best, so the search goes on to another.
    """

    def __init__(self, check: GoalCheck, puzzle: PuzzleToKeep, budget: StepBudget) -> None:
        self.check, self.puzzle = check, puzzle
        self._level, self._measurements = check.level, check.measurements
        self.grid: Grid | None = None
        self._rank: Rank | None = None
        self.target_score = self._target_score_of(self._level.grid, budget)

    @property
    def cost(self) -> float:
        return self._rank.cost if self._rank else float("inf")

    def tiles_changed(self, grid: Grid) -> int:
        return sum(map(int.__ne__, self._level.grid.tiles, grid.tiles))

    def lowers_target_score(self, grid: Grid, budget: StepBudget) -> bool:
        return self.target_score > 0 and self._target_score_of(grid, budget) < self.target_score

    def offer(self, grid: Grid, budget: StepBudget) -> bool:
        """Keeps the grid if it is the best fix so far, and returns whether it is. Raises Spent."""
        if self.tiles_changed(grid) > self.cost:
            return False
        if self.check.rules_shortfall(grid, budget):
            return False
        rank = self._rank_of(grid, budget)
        if rank is None or (self._rank and rank >= self._rank):
            return False
        if self.check.needs_score and not self._measurements.score(grid, budget).passes:
            return False
        intentions = self._measurements.intentions
        if intentions.lost(grid, budget):
            return False
        price = _TILES_FOR_AN_UNMET_INTENTION * len(intentions.unmet(grid, budget))
        rank = rank._replace(cost=rank.cost + price)
        if self._rank and rank >= self._rank:
            return False
        self.grid, self._rank = grid, rank
        return True

    def _rank_of(self, grid: Grid, budget: StepBudget) -> Rank | None:
        """Returns the key by which fixes are compared, of which the lowest is best.

        Returns None as soon as the grid is known to cost more than the best.
        """
        puzzle, original, tiles = self.puzzle, self._level.grid, self.tiles_changed(grid)
        route = self._measurements.shortest(grid, budget).route
        path = path_of(grid, route) if route else ()
        # An event whose own tile was changed has been paid for as that tile.
        events = [cell for cell in puzzle.events if grid[cell] is original[cell]]
        events_lost = len(events) - kept_in_order(events, events_on(grid, path))
        cost = tiles + _TILES_AN_EVENT * events_lost
        loss = _TILES_A_MOVE * max(0, len(puzzle.path) - len(path))
        if int(cost + loss) > self.cost:
            return None
        difficulty = self._measurements.difficulty(grid, budget) if route else 0
        if difficulty is None:  # The level is too intricate to estimate, so no loss is known.
            difficulty = puzzle.difficulty
        loss += _TILES_FOR_ALL_DIFFICULTY * max(0, puzzle.difficulty - difficulty)
        if int(cost + loss) > self.cost:
            return None
        cost += _TILES_FOR_A_LOWER_TARGET_SCORE * self.lowers_target_score(grid, budget)
        unmet = sum(
            each is not Verdict.PASSED for each in self.check.verdicts(grid, budget).in_order
        )
        return Rank(int(cost + loss), unmet, -difficulty, events_lost, -len(path), tiles)

    def _target_score_of(self, grid: Grid, budget: StepBudget) -> float:
        targets = self._level.targets
        return self._measurements.score(grid, budget).controlability(targets) if targets else 0

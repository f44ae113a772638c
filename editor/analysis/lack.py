"""How much health a level that can't be won is short of, and where a potion would help."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, replace

from editor.game.grid import Cell, Grid
from editor.game.pulse import Pulse, keep_going
from editor.game.rules import MOVES, neighbour
from editor.game.tiles import Tile
from editor.search.budget import Budget, Spent
from editor.search.dungeon import HEALING, Dungeon
from editor.search.survival import conquer


@dataclass(frozen=True, slots=True)
class Lack:
    grid: Grid
    health: int | None = None
    """The least that, added to both the hero's first and greatest health, allows a win."""
    helps: tuple[tuple[Cell, int], ...] = ()
    """Where one more potion lessens the lack, and the lack then: 0 if it allows a win.

    Tried on empty floor, and on walls that would become a niche rather than a way through.
    """
    complete: bool = False
    """Whether every such cell is decided."""

    @property
    def best_cells(self) -> tuple[Cell, ...]:
        least = min((left for _, left in self.helps), default=None)
        return tuple(cell for cell, left in self.helps if left == least)


def lacks(grid: Grid, seconds: float, pulse: Pulse = keep_going) -> Iterator[Lack]:
    """Ever fuller results. `health` is 0 where there is a win, and None where the time ran out
    or no health would do: the exit is walled off, or there isn't one player and one exit."""
    budget, lack = Budget(seconds, pulse=pulse), Lack(grid)
    if not (grid.has_ends and Dungeon(grid).connected):
        yield replace(lack, complete=True)
        return
    helps = []
    with contextlib.suppress(Spent):
        health = _least_loan(budget, grid)
        lack = replace(lack, health=health)
        if health:
            yield lack
            for cell in _room_for_a_potion(grid):
                stocked, left = grid.painted({cell: Tile.POTION}), health
                while left > max(0, health - HEALING) and _wins(budget, stocked, left - 1):
                    left -= 1
                if left < health:
                    helps.append((cell, left))
        lack = replace(lack, complete=True)
    yield replace(lack, helps=tuple(helps))


def _wins(budget: Budget, grid: Grid, loan: int) -> bool:
    budget.spend(len(grid.tiles) // 4)
    return conquer(budget, Dungeon(grid, extra_health=loan)) is not None


def _least_loan(budget: Budget, grid: Grid) -> int:
    too_little, enough = -1, 0
    while not _wins(budget, grid, enough):
        too_little, enough = enough, 2 * enough + 1
    while enough - too_little > 1:
        middle = (too_little + enough) // 2
        if _wins(budget, grid, middle):
            enough = middle
        else:
            too_little = middle
    return enough


def _room_for_a_potion(grid: Grid) -> list[Cell]:
    """The floor first, as it is the likelier choice."""
    niches = [
        cell
        for cell in grid.find(Tile.SOLID)
        if sum(grid[neighbour(cell, move)] is not Tile.SOLID for move in MOVES) == 1
    ]
    return grid.find(Tile.EMPTY) + niches

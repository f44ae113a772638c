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
from editor.search.survival import winning_territory


@dataclass(frozen=True, slots=True)
class HealthShortfall:
    grid: Grid
    health: int | None = None
    """The least that, added to both the hero's first and greatest health, allows a win."""
    helps: tuple[tuple[Cell, int], ...] = ()
    """Each is a cell where one more potion would help, and the health that is then still lacking.

    Tried on empty floor, and on walls that would become a niche rather than a way through.
    """
    complete: bool = False
    """Whether every such cell is decided."""

    @property
    def best_cells(self) -> tuple[Cell, ...]:
        least = min((left for _, left in self.helps), default=None)
        return tuple(cell for cell, left in self.helps if left == least)


def health_shortfalls(
    grid: Grid, seconds: float, pulse: Pulse = keep_going
) -> Iterator[HealthShortfall]:
    """Yields ever fuller results. `health` is 0 if there is a win, and None if time ran out
    or no health would do: the exit is walled off, or there isn't one player and one exit."""
    budget, shortfall = Budget(seconds, pulse=pulse), HealthShortfall(grid)
    if not (grid.has_ends and Dungeon(grid).connected):
        yield replace(shortfall, complete=True)
        return
    helps = []
    with contextlib.suppress(Spent):
        health = _least_extra_health(budget, grid)
        shortfall = replace(shortfall, health=health)
        if health:
            yield shortfall
            for cell in _room_for_a_potion(grid):
                stocked, left = grid.painted({cell: Tile.POTION}), health
                while left > max(0, health - HEALING) and _wins(budget, stocked, left - 1):
                    left -= 1
                if left < health:
                    helps.append((cell, left))
        shortfall = replace(shortfall, complete=True)
    yield replace(shortfall, helps=tuple(helps))


def _wins(budget: Budget, grid: Grid, extra_health: int) -> bool:
    budget.spend(len(grid.tiles) // 4)
    return winning_territory(budget, Dungeon(grid, extra_health=extra_health)) is not None


def _least_extra_health(budget: Budget, grid: Grid) -> int:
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
    """Returns the cells where a potion could go, with the floor first."""
    niches = [
        cell
        for cell in grid.find(Tile.SOLID)
        if sum(grid[neighbour(cell, move)] is not Tile.SOLID for move in MOVES) == 1
    ]
    return grid.find(Tile.EMPTY) + niches

"""Decides whether a game in progress can still be won."""

from editor.game.grid import Grid
from editor.game.rules import State, Status
from editor.search.budget import Budget
from editor.search.dungeon import Dungeon
from editor.search.survival import winning_territory


def win_left(budget: Budget, grid: Grid, state: State) -> bool:
    """Returns whether the level can still be won from this state. Raises Spent."""
    if state.status is not Status.RUNNING:
        return state.status is Status.WIN
    budget.spend(len(grid.tiles) // 4)
    dungeon = Dungeon(grid, state)
    return dungeon.connected and winning_territory(budget, dungeon) is not None

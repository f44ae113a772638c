"""The move of a lost run after which no win was left."""

from editor.game.grid import Grid
from editor.game.rules import Run, State, Status
from editor.game.tiles import HEALTH_CHANGE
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


def losing_move(budget: Budget, run: Run) -> int:
    """Returns the index of the move that lost a run's last win. Raises Spent."""
    # Walking can be undone, so only a fight or a potion can lose the game.
    moves = [move for move, met in enumerate(run.events) if met in HEALTH_CHANGE]
    low, high = 0, len(moves) - 1
    while low < high:
        middle = (low + high) // 2
        if win_left(budget, run.grid, run.states[moves[middle] + 1]):
            low = middle + 1
        else:
            high = middle
    return moves[low]

"""The best that can be done in a level, to measure a player's win against."""

from dataclasses import dataclass

from editor.game.grid import Grid
from editor.game.pulse import Pulse, keep_going
from editor.game.rules import replay
from editor.search.budget import Budget, Spent, Won
from editor.search.dungeon import Dungeon
from editor.search.maximising import Treasure, maximising_wins
from editor.search.shortest import shortest_win

_SECONDS = 4


@dataclass(frozen=True, slots=True)
class Par:
    """Holds the fewest moves and the most treasure of any win.

    Each is None unless proven. One win needn't reach both.
    """

    moves: int | None = None
    treasures: int | None = None


def par(grid: Grid, pulse: Pulse = keep_going) -> Par:
    if not grid.has_ends:
        return Par()
    budget, dungeon = Budget(_SECONDS, pulse=pulse), Dungeon(grid)
    if not isinstance(shortest := shortest_win(budget.share(0.5), dungeon), Won):
        return Par()
    richest = replay(grid, shortest.route).treasures
    try:
        for route in filter(None, maximising_wins(budget, Treasure(dungeon), richest)):
            richest = replay(grid, route).treasures
    except Spent:
        return Par(len(shortest.route))
    return Par(len(shortest.route), richest)

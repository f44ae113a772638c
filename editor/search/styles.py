"""The best win by some measure, for a dungeon that has a known win.

The play styles are inspired by the procedural personas of Liapis, Holmgård, Yannakakis and
Togelius. Each search yields ever better routes, and says when the last is proven the best.
"""

import contextlib
from collections.abc import Callable, Iterator

from editor.game.rules import Run, replay
from editor.game.tiles import MAX_HEALTH
from editor.search.budget import Budget, NoWin, Spent, Won
from editor.search.dungeon import Dungeon
from editor.search.greed import Greed, Kills, Treasure, greediest
from editor.search.shortest import shortest_win
from editor.search.survival import find_win

Improvements = Iterator[tuple[str, bool]]
"""A route, and whether it is proven the best."""
Style = Callable[[Budget, Dungeon, Run], Improvements]


def fewest_moves(budget: Budget, dungeon: Dungeon, known: Run) -> Improvements:
    if isinstance(shortest := shortest_win(budget, dungeon), Won):
        yield shortest.route, True


def fewest_kills(budget: Budget, dungeon: Dungeon, known: Run) -> Improvements:
    gentler = find_win(budget, dungeon, kills_below=known.kills)
    if gentler is not NoWin.UNDECIDED:
        yield gentler.route if isinstance(gentler, Won) else known.moves, True


def most_kills(budget: Budget, dungeon: Dungeon, known: Run) -> Improvements:
    return _greedy(budget, Kills(dungeon), known.moves, known.kills)


def most_treasure(budget: Budget, dungeon: Dungeon, known: Run) -> Improvements:
    return _greedy(budget, Treasure(dungeon), known.moves, known.treasures)


def _greedy(budget: Budget, greed: Greed, route: str, value: int) -> Improvements:
    with contextlib.suppress(Spent):
        for better in greediest(budget, greed, value):
            route = better or route
            yield route, better is None


def highest_low(budget: Budget, dungeon: Dungeon, known: Run) -> Improvements:
    grid = dungeon.grid
    while known.lowest_health < MAX_HEALTH:
        safer = find_win(budget, Dungeon(grid, lowest_health=known.lowest_health + 1))
        if safer is NoWin.UNDECIDED:
            return
        if not isinstance(safer, Won):
            break
        known = replay(grid, safer.route)
        yield known.moves, False
    direct = shortest_win(budget.share(0.2), Dungeon(grid, lowest_health=known.lowest_health))
    yield direct.route if isinstance(direct, Won) else known.moves, True

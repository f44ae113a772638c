"""The A* that marking measures against, and the same search with the usual mistakes."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from heapq import heappop, heappush

from editor.features.debugger.counterexamples.state_space import TooLarge
from editor.game.grid import Grid
from editor.solvers.builtin.algorithms import Heuristic
from editor.solvers.builtin.heuristics import manhattan
from editor.solvers.game import Game, State


@dataclass(frozen=True, slots=True)
class Reference:
    route: str | None
    expansions: int
    """The most that this search can take, which is with the unluckiest order of ties."""


def reference_search(
    grid: Grid,
    heuristic: Heuristic = manhattan,
    key: Callable[[State], Hashable] = lambda state: state,
    keeps_first_way: bool = False,
    most_expansions: float = math.inf,
) -> Reference:
    """Runs the starter's A*, and goes on through the states that tie with the win.

    Raises TooLarge after `most_expansions`.
    """
    game = Game(grid.rows())
    frontier: list[tuple[float, float, State, str]] = [(0, 0, game.start, "")]
    fewest_moves = {key(game.start): 0}
    win, expansions = None, 0
    while frontier:
        f, _, state, route = heappop(frontier)
        if win and f > len(win):
            break
        if game.is_goal(state):
            win = win or route
        elif len(route) == fewest_moves[key(state)]:
            if (expansions := expansions + 1) > most_expansions:
                raise TooLarge
            g = len(route) + 1
            for move, after in game.successors(state):
                known = fewest_moves.get(key(after))
                if known is None or (g < known and not keeps_first_way):
                    fewest_moves[key(after)], h = g, heuristic(game, after)
                    heappush(frontier, (g + h, h, after, route + move))
    return Reference(win, expansions)

"""Tempting moves that lose the game, although the hero survives them.

From a way to win, the hero is sent after each lure: straight for the exit wherever the way turns
from it, for a potion as soon as it is in reach, and for any potion or treasure from where the way
passes nearest. Each trap is proven, but a player may find others.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from editor.game.grid import Cell
from editor.game.rules import Run, Status
from editor.game.terrain import UNREACHABLE, Terrain
from editor.game.tiles import HEALTH_CHANGE, Tile
from editor.search.budget import Budget
from editor.search.dungeon import Dungeon
from editor.search.guesser import Guesser
from editor.search.losing import losing_move, win_left
from editor.search.straight import straight_walk
from editor.search.walking import cheapest_walk, moves_of, safe_ground

_Departure = tuple[Cell, int, str]
"""A lure, how many of the way's moves are made first, and the moves from there."""


@dataclass(frozen=True, slots=True)
class Trap:
    cell: Cell
    """The fight or potion after which no win is left."""
    lure: Cell
    """The exit, potion or treasure that the hero was after."""
    way: int
    leaves_after: int
    """How many moves `route` shares with that way's."""
    route: str
    """It leads to the lure, and then follows the guesser until the hero dies."""
    losing_move: int
    """Moves are counted from 0."""

    @property
    def found_out_after(self) -> int:
        """Moves from the losing one to the hero's death."""
        return len(self.route) - 1 - self.losing_move


def traps_beside(budget: Budget, way: int, win: Run, known: set[Cell]) -> Iterator[Trap]:
    """Yields the traps that lie off this way, at cells that aren't `known`. Raises Spent."""
    found, grid = set(known), win.grid
    for lure, run in _departures(budget, win):
        if win_left(budget, grid, run.end):
            continue
        move = losing_move(budget, run)
        lost = run.states[move + 1]
        if lost.status is Status.LOSE or lost.position in found:
            continue
        found.add(lost.position)
        route = run.moves
        if run.end.status is Status.RUNNING:
            dungeon = Dungeon(grid, run.end)
            route += moves_of(budget, dungeon, Guesser(budget, dungeon).likeliest_game())
        shared = next(i for i, made in enumerate(route) if made != win.moves[i])
        yield Trap(lost.position, lure, way, shared, route, move)


def _departures(budget: Budget, win: Run) -> Iterator[tuple[Cell, Run]]:
    """Yields each lure, with a run that leaves the win for it and ends on it or in death."""
    for lure, moves, onward in chain(
        _for_the_exit(budget, win), _for_potions_in_reach(budget, win), _from_nearest(budget, win)
    ):
        if not win.moves.startswith(onward, moves):
            run = win.until(moves).then(onward)
            ends = (i for i, state in enumerate(run.states) if state.status is not Status.RUNNING)
            yield lure, run.until(next(ends, len(run.moves)))


def _for_the_exit(budget: Budget, win: Run) -> Iterator[_Departure]:
    dungeon = Dungeon(win.grid)
    distances = [dungeon.to_exit[dungeon.terrain.place(cell)] for cell in win.path]
    for moves in range(len(win.moves)):
        approaching = moves == 0 or distances[moves] < distances[moves - 1]
        if approaching and distances[moves + 1] > distances[moves]:
            budget.spend(len(win.grid.tiles) // 4)
            yield win.end.position, moves, straight_walk(Dungeon(win.grid, win.states[moves]))[0]


def _for_potions_in_reach(budget: Budget, win: Run) -> Iterator[_Departure]:
    terrain = Terrain(win.grid)
    untried = set(map(terrain.place, win.grid.find(Tile.POTION)))
    for moves, state in enumerate(win.states[:-1]):
        if moves and win.events[moves - 1] not in HEALTH_CHANGE:
            continue
        cleared = set(map(terrain.place, state.taken))
        untried -= cleared
        budget.spend(len(win.grid.tiles) // 8)
        here, ground = [terrain.place(state.position)], safe_ground(terrain, cleared)
        while untried and (walk := cheapest_walk(terrain, here, untried, ground, budget=budget)):
            untried.remove(walk[-1])
            yield terrain.cell(walk[-1]), moves, terrain.moves(walk)


def _from_nearest(budget: Budget, win: Run) -> Iterator[_Departure]:
    terrain = Terrain(win.grid.painted({win.end.position: Tile.SOLID}))
    path = [terrain.place(cell) for cell in win.path[:-1]]
    for lure in (*win.grid.find(Tile.TREASURE), *win.grid.find(Tile.POTION)):
        if lure in win.end.taken:
            continue
        budget.spend(len(win.grid.tiles) // 4)
        distances = terrain.distances([terrain.place(lure)])
        walk = [min(path, key=distances.__getitem__)]
        if distances[walk[0]] == UNREACHABLE:
            continue
        while distances[walk[-1]]:
            walk.append(min((walk[-1] + step for step in terrain.steps), key=distances.__getitem__))
        yield lure, path.index(walk[0]), terrain.moves(walk)

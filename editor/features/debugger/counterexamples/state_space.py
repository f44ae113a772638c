"""Works out every state of a small level, and so the right answer to any question about it."""

from collections.abc import Collection
from functools import cached_property

from editor.game.grid import Cell, Grid
from editor.game.health import health_table
from editor.game.rules import MOVES
from editor.game.terrain import Terrain
from editor.game.tiles import ITEMS, MAX_HEALTH, Tile
from editor.solvers.game import Game, State
from editor.solvers.scripts.messages import Situation


class TooLarge(Exception):
    """The level has more states than were allowed."""


def _shortest_routes(grid: Grid, most_states: int) -> tuple[list[str], str | None]:
    """Returns a shortest route to each state, with the nearest first, and the first that wins.

    A hunt does this for thousands of levels, so a state is only a place, a health and a mask.
    """
    terrain, healths = Terrain(grid), health_table()
    tiles, steps = terrain.tiles, list(zip(MOVES, terrain.steps, strict=True))
    items = (place for place in terrain.open_places if tiles[place] in ITEMS)
    bits = {place: 1 << number for number, place in enumerate(items)}
    ways = {
        place: [(move, to, bits.get(to, 0)) for move, step in steps if tiles[to := place + step]]
        for place in terrain.open_places
    }
    ways[way_out := tiles.index(Tile.EXIT)] = []
    states = [(tiles.index(Tile.PLAYER), MAX_HEALTH, 0)]
    routes = {states[0]: ""}
    for state in states:
        place, health, taken = state
        for move, to, bit in ways[place]:
            if bit and not taken & bit:
                after = to, healths[tiles[to]][health], taken | bit
            else:
                after = to, health, taken
            if after not in routes and after[1]:
                routes[after] = routes[state] + move
                states.append(after)
        if len(states) > most_states:
            raise TooLarge
    return list(routes.values()), next((routes[x] for x in states if x[0] == way_out), None)


class StateSpace:
    def __init__(self, grid: Grid, most_states: int) -> None:
        """Visits every state of the level. Raises TooLarge if there are more than `most_states`."""
        self._all_routes, self.shortest = _shortest_routes(grid, most_states)
        self._grid, self.exit = grid, grid.find(Tile.EXIT)[0]
        self._treasure = frozenset(grid.find(Tile.TREASURE))

    def __len__(self) -> int:
        return len(self._all_routes)

    @cached_property
    def _game(self) -> Game:
        return Game(self._grid.rows())

    @cached_property
    def _routes(self) -> dict[State, str]:
        states = {"": self._game.start}
        for route in self._all_routes[1:]:
            states[route] = self._game.step(states[route[:-1]], route[-1])
        return {state: route for route, state in states.items()}

    @cached_property
    def _parents(self) -> dict[State, list[State]]:
        parents: dict[State, list[State]] = {state: [] for state in self._routes}
        for state in self._routes:
            for _, after in self._game.successors(state):
                parents[after].append(state)
        return parents

    def situation(self, position: Cell, health: int, taken: Collection[Cell]) -> Situation:
        """Returns the part of a state that a right solver must tell apart.

        That leaves out treasure, which changes no win.
        """
        return position, health, frozenset(taken) - self._treasure

    def _situation_of(self, state: State) -> Situation:
        return self.situation(state.position, state.health, state.taken)

    @cached_property
    def depth(self) -> dict[Situation, int]:
        """Maps each situation to the fewest moves from the start."""
        return {self._situation_of(s): len(route) for s, route in reversed(self._routes.items())}

    @cached_property
    def left(self) -> dict[Situation, int]:
        """Maps each situation that has a win to the fewest moves to one."""
        states = list(filter(self._game.is_goal, self._routes))
        left = dict.fromkeys(states, 0)
        for state in states:
            for parent in self._parents[state]:
                if parent not in left:
                    left[parent] = left[state] + 1
                    states.append(parent)
        return {self._situation_of(state): moves for state, moves in left.items()}

    def winning_states(self) -> list[State]:
        """Returns the states that have a win left, with those nearest to the start first."""
        return [state for state in self._routes if self._situation_of(state) in self.left]

    def route_to(self, state: State) -> str:
        return self._routes[state]

    def is_on_a_shortest_win(self, situation: Situation, depth: int) -> bool:
        return situation in self.left and depth + self.left[situation] == len(self.shortest or "")

    def first_missing(self, present: Collection[Situation], shortest: bool) -> Situation | None:
        """Returns the first situation of our shortest win that isn't present, if all wins lack one.

        With `shortest`, only the shortest wins need lack one.
        """
        reached = set()
        children: dict[State | None, list[State]] = {None: [next(iter(self._routes))]}
        for state, parents in self._parents.items():
            for parent in parents:
                if not shortest or len(self._routes[state]) == len(self._routes[parent]) + 1:
                    children.setdefault(parent, []).append(state)
        waiting = children[None]
        for state in waiting:
            situation, depth = self._situation_of(state), len(self._routes[state])
            if state in reached or situation not in self.left:
                continue
            if shortest and not self.is_on_a_shortest_win(situation, depth):
                continue
            reached.add(state)
            if not self.left[situation]:
                return None
            if situation in present:
                waiting += children.get(state, [])
        win = self.shortest or ""
        on_the_win = (
            self._situation_of(s) for s, way in self._routes.items() if win.startswith(way)
        )
        return next((each for each in on_the_win if win and each not in present), None)

"""Works out every state of a small level, and so the right answer to any question about it."""

from collections.abc import Collection
from functools import cached_property

from editor.game.grid import Cell, Grid
from editor.game.tiles import Tile
from editor.solvers.game import Game, State
from editor.solvers.scripts.messages import Situation


class TooLarge(Exception):
    """The level has more states than were allowed."""


class StateSpace:
    def __init__(self, grid: Grid, most_states: int) -> None:
        """Visits every state of the level. Raises TooLarge if there are more than `most_states`."""
        game = Game(grid.rows())
        self.exit, self._treasure = game.exit, frozenset(grid.find(Tile.TREASURE))
        self._routes = routes = {game.start: ""}
        self._parents: dict[State, list[State]] = {game.start: []}
        states = [game.start]
        for state in states:
            for move, after in game.successors(state):
                if after not in routes:
                    routes[after], self._parents[after] = routes[state] + move, []
                    states.append(after)
                self._parents[after].append(state)
            if len(states) > most_states:
                raise TooLarge
        self._wins = [state for state in states if game.is_goal(state)]
        self.shortest = routes[self._wins[0]] if self._wins else None

    def __len__(self) -> int:
        return len(self._routes)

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
        left, states = dict.fromkeys(self._wins, 0), list(self._wins)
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

"""The fewest moves from any state to a win."""

from editor.game.cell_set import CellSet
from editor.game.grid import Grid
from editor.game.rules import MOVES, State, Status, start_state, step
from editor.game.tiles import Tile
from editor.search.budget import Budget, NoWin, Spent, Won
from editor.search.dungeon import Dungeon
from editor.search.shortest import shortest_win
from editor.search.survival import find_win

_SEARCHES_BEFORE_A_TABLE = 30
_MOST_IN_A_TABLE = 40_000


class MovesLeft:
    """Answers how far each state is from a win. It needs both ends, and may raise Spent."""

    def __init__(self, grid: Grid, budget: Budget) -> None:
        self._treasure = CellSet(grid.find(Tile.TREASURE))  # It changes nothing here.
        self._grid = grid.painted(dict.fromkeys(self._treasure, Tile.EMPTY))
        self._budget = budget
        self._known: dict[State, int | None] = {}
        self._searches = 0

    def _plain(self, state: State) -> State:
        taken = state.taken.without(self._treasure)
        return State(state.position, state.health, taken, state.status)

    def way_out(self, state: State) -> str | None:
        """Returns a shortest win from this state, or None if no win is left."""
        if state.status is not Status.RUNNING:
            return "" if state.status is Status.WIN else None
        self._budget.spend(len(self._grid.tiles) // 4)
        dungeon = Dungeon(self._grid, state)
        outcome = find_win(self._budget.share(0.3), dungeon)
        if outcome is not NoWin.IMPOSSIBLE:
            outcome = shortest_win(self._budget, dungeon)
        if outcome is NoWin.UNDECIDED:
            raise Spent
        return outcome.route if isinstance(outcome, Won) else None

    def can_win(self, state: State) -> bool:
        if state.status is not Status.RUNNING:
            return state.status is Status.WIN
        outcome = find_win(self._budget, Dungeon(self._grid, state))
        if outcome is NoWin.UNDECIDED:
            raise Spent
        return isinstance(outcome, Won)

    def of(self, state: State) -> int | None:
        """Returns the fewest moves to a win, or None if no win is left."""
        self._budget.spend(1 + len(state.taken))
        state = self._plain(state)
        if state not in self._known:
            self._searches += 1
            if self._searches == _SEARCHES_BEFORE_A_TABLE:
                self._known |= self._table()
        if state not in self._known:
            route = self.way_out(state)
            self._known[state] = None if route is None else len(route)
        return self._known[state]

    def _table(self) -> dict[State, int | None]:
        """Solves every state backwards from the wins. It is empty if there are too many."""
        comes_from: dict[State, list[State]] = {start_state(self._grid): []}
        states = list(comes_from)
        for state in states:
            self._budget.spend()
            if len(states) > _MOST_IN_A_TABLE:
                return {}
            for move in MOVES:
                after, _ = step(self._grid, state, move)
                if after not in comes_from:
                    states.append(after)
                comes_from.setdefault(after, []).append(state)
        left = {state: 0 for state in states if state.status is Status.WIN}
        nearest_first = list(left)
        for state in nearest_first:
            for before in comes_from[state]:
                if before not in left:
                    left[before] = left[state] + 1
                    nearest_first.append(before)
        return {state: left.get(state) for state in states}

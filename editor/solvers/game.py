"""The game as a search sees it. `editor.Game` is public, so its names are fixed."""

from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from editor.formats.routes.spelling import letter_of
from editor.game.errors import InputError, quoted
from editor.game.grid import Cell, Grid
from editor.game.health import health_after
from editor.game.rules import MOVES, Status, neighbour
from editor.game.tiles import ITEMS, MAX_HEALTH, Tile

_RUNNING, _WIN, _LOSE = Status.RUNNING.value, Status.WIN.value, Status.LOSE.value
Transition = tuple[Cell, int, int, str]
"""A move's target cell, its item's bit (0 for none), its tile, and the status there."""
_new = tuple.__new__


def _cells(bits: int, width: int) -> frozenset[Cell]:
    digits = bin(bits)[:1:-1]
    return frozenset((at % width, at // width) for at, digit in enumerate(digits) if digit == "1")


# A set of thousands of cells takes a megabyte, so few of those are kept.
_few_cells, _many_cells = lru_cache(maxsize=16384)(_cells), lru_cache(maxsize=64)(_cells)


class State(NamedTuple):
    """Holds the hero's place and health, and the items that are gone.

    Sets have no total order, so the items are held as one bit for each tile.
    """

    position: Cell
    health: int
    taken_bits: int
    status: str
    width: int

    @property
    def taken(self) -> frozenset[Cell]:
        """The cells whose potion was drunk, treasure collected or enemy killed."""
        cells = _few_cells if self.taken_bits.bit_count() <= 96 else _many_cells
        return cells(self.taken_bits, self.width)

    def __deepcopy__(self, memo: object) -> "State":
        return self

    def __repr__(self) -> str:
        figures = f"position={self.position}, health={self.health}, taken={sorted(self.taken)}"
        return f"State({figures}, status={self.status!r})"


AnyState = TypeVar("AnyState", bound=State)


class Game:
    """A searchable level, which has one player and one exit."""

    def __init__(self, content: Any) -> None:
        self._grid = grid = Grid.from_rows(content)
        if not grid.has_ends:
            counts = f"{grid.count(Tile.PLAYER)} and {grid.count(Tile.EXIT)}"
            raise InputError(f"a game needs one player and one exit, and this level has {counts}")
        self.content = grid.rows()
        self.exit = grid.find(Tile.EXIT)[0]
        self.start = State(grid.find(Tile.PLAYER)[0], MAX_HEALTH, 0, _RUNNING, grid.width)
        self._ways: dict[Cell, dict[str, Transition]] = {}

    def step(self, state: State, move: str) -> State:
        """Returns the next state. It is the same one at a wall, and after a win or a death."""
        way = self._way(state, move)
        return state_after(state, way, State) if way else state

    def successors(self, state: State) -> list[tuple[str, State]]:
        """Returns each move with its state, without bumps and deaths. This is one expansion."""
        return [
            (move, after)
            for move, way in self._ways_from(state).items()
            if (after := state_after(state, way, State)).health
        ]

    def is_goal(self, state: State) -> bool:
        return checked(state).status == _WIN

    def note(self, state: State, /, **figures: float) -> None:
        """Records figures such as `h` and `f`, for the debugger to show with this state."""

    def _way(self, state: State, move: str) -> Transition | None:
        letter = move if type(move) is str and move in MOVES else letter_of(move)
        return self._ways_from(state).get(letter)

    def _ways_from(self, state: State) -> dict[str, Transition]:
        if checked(state).status != _RUNNING:
            return {}
        if (ways := self._ways.get(state.position)) is None:
            ways = self._ways[state.position] = self._transitions(state.position)
        return ways

    def _transitions(self, cell: Cell) -> dict[str, Transition]:
        transitions: dict[str, Transition] = {}
        for move in MOVES:
            x, y = target = neighbour(cell, move)
            if (tile := self._grid[target]) is not Tile.SOLID:
                bit = 1 << y * self._grid.width + x if tile in ITEMS else 0
                status = _WIN if tile is Tile.EXIT else _RUNNING
                transitions[move] = target, bit, tile, status
        return transitions


def checked(state: Any) -> State:
    if not isinstance(state, State):
        raise InputError(f"expected a state of the game, not {quoted(state)}")
    return state


def state_after(state: State, way: Transition, kind: type[AnyState]) -> AnyState:
    (_, health, taken, _, width), (cell, bit, tile, status) = state, way
    if bit and not taken & bit:
        health, taken = health_after(health, tile), taken | bit
    return _new(kind, (cell, health, taken, status if health else _LOSE, width))

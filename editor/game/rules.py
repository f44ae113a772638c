"""The game. `step` defines it; every search's route is replayed through it."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import NamedTuple

from editor.game.cell_set import CellSet
from editor.game.grid import Cell, Grid
from editor.game.health import health_after
from editor.game.tiles import ENEMIES, HEALTH_CHANGE, ITEMS, MAX_HEALTH, Tile

MOVES: dict[str, Cell] = {"L": (-1, 0), "R": (1, 0), "U": (0, -1), "D": (0, 1)}
MOVE_NAMES = {"L": "left", "R": "right", "U": "up", "D": "down"}
UNDO = "Z"
"""In a log of what a player did, this takes one move back."""
_NOTHING = CellSet()
_LONG_ROUTE = 500


class Status(StrEnum):
    RUNNING = "running"
    WIN = "win"
    LOSE = "lose"


# Looking up a member on its enum is slow, and `step` runs millions of times.
_RUNNING, _SOLID, _EMPTY, _EXIT = Status.RUNNING, Tile.SOLID, Tile.EMPTY, Tile.EXIT


class State(NamedTuple):
    position: Cell
    health: int = MAX_HEALTH
    taken: CellSet = _NOTHING
    """Potions drunk, treasure collected and enemies killed."""
    status: Status = Status.RUNNING


def start_state(grid: Grid) -> State:
    return State(grid.find(Tile.PLAYER)[0])


def neighbour(cell: Cell, move: str) -> Cell:
    dx, dy = MOVES[move]
    return cell[0] + dx, cell[1] + dy


def step(grid: Grid, state: State, move: str) -> tuple[State, Tile]:
    """Returns the state after a move, and the tile that the hero met: SOLID if nothing moved."""
    position, health, taken, status = state
    target = neighbour(position, move)
    met = grid[target]
    if met is _SOLID or status is not _RUNNING:
        return state, _SOLID
    if met is _EXIT:
        return State(target, health, taken, Status.WIN), met
    if met not in ITEMS or target in taken:
        return State(target, health, taken), _EMPTY
    health = health_after(health, met)
    return State(target, health, taken.plus(target), _RUNNING if health else Status.LOSE), met


@dataclass(frozen=True)
class Run:
    """Moves and all that came of them. `states[i]` is the state before `moves[i]`."""

    grid: Grid
    moves: str
    states: tuple[State, ...] = field(compare=False)
    events: tuple[Tile, ...] = field(compare=False)

    @property
    def end(self) -> State:
        return self.states[-1]

    @property
    def won(self) -> bool:
        return self.end.status is Status.WIN

    @cached_property
    def path(self) -> tuple[Cell, ...]:
        return tuple(state.position for state in self.states)

    @cached_property
    def moves_played(self) -> int:
        """Counts the moves up to a win or a death, since later ones change nothing."""
        ends = (i for i, state in enumerate(self.states) if state.status is not Status.RUNNING)
        return next(ends, len(self.moves))

    @cached_property
    def bumps(self) -> tuple[int, ...]:
        return tuple(i for i in range(self.moves_played) if self.events[i] is Tile.SOLID)

    @cached_property
    def stops(self) -> tuple[int, ...]:
        """Gives the number of moves made on reaching each fight and potion."""
        return tuple(i for i, event in enumerate(self.events, 1) if event in HEALTH_CHANGE)

    @property
    def kills(self) -> int:
        return sum(self.events.count(enemy) for enemy in ENEMIES)

    @property
    def treasures(self) -> int:
        return self.events.count(Tile.TREASURE)

    @property
    def potions(self) -> int:
        return self.events.count(Tile.POTION)

    @property
    def lowest_health(self) -> int:
        return min(state.health for state in self.states)

    def then(self, moves: str) -> "Run":
        states, events = list(self.states), list(self.events)
        for move in moves:
            state, event = step(self.grid, states[-1], move)
            states.append(state)
            events.append(event)
        return Run(self.grid, self.moves + moves, tuple(states), tuple(events))

    def until(self, count: int) -> "Run":
        """Returns the run as it stood after `count` moves."""
        return Run(self.grid, self.moves[:count], self.states[: count + 1], self.events[:count])


def replay(grid: Grid, moves: str = "") -> Run:
    return (_replay_long if len(moves) > _LONG_ROUTE else _replay_short)(grid, moves)


def _replay(grid: Grid, moves: str) -> Run:
    return Run(grid, "", (start_state(grid),), ()).then(moves)


# A long run can take tens of megabytes, so few of those are kept.
_replay_short, _replay_long = lru_cache(maxsize=32)(_replay), lru_cache(maxsize=4)(_replay)

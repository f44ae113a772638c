"""One attempt at a level, replayed from its log of moves and undos."""

from collections.abc import Iterator
from typing import NamedTuple

from editor.game.grid import Cell, Grid
from editor.game.rules import UNDO, State, Status, start_state, step
from editor.game.tiles import HEALTH_CHANGE, Tile


class StandingMoves(NamedTuple):
    """The moves that stood at some point of an attempt, without those that had been undone."""

    logged: int
    """How much of the log had been made by then."""
    moves: int
    status: Status


class Replayed(NamedTuple):
    won: bool
    undos: int
    deaths: tuple[Cell, ...]
    trodden: frozenset[Cell]
    lines: tuple[StandingMoves, ...]
    """Each that ended in a death, and the last."""
    health_changes: tuple[tuple[State, State], ...]
    """These are the states before and after each fight and potion. Only those can lose a game."""
    survived: tuple[State, ...]
    """The states of the winning line, if there is one."""


def _played(grid: Grid, log: str, states: list[State]) -> Iterator[tuple[int, Tile | None]]:
    """Plays on `states`, giving the place in the log and what was met, which is None for an undo.

    What the game would ignore is left out: bumps, moves of the dead, and all after a win.
    """
    for index, letter in enumerate(log):
        if states[-1].status is Status.WIN:
            return
        if letter != UNDO:
            state, met = step(grid, states[-1], letter)
            if met is not Tile.SOLID:
                states.append(state)
                yield index, met
        elif len(states) > 1:
            states.pop()
            yield index, None


def replayed(grid: Grid, log: str) -> Replayed:
    """Replays an attempt with its undos. The level must have a player."""
    states = [start_state(grid)]
    undos, deaths, trodden, lines, health_changes = 0, [], {states[0].position}, [], []
    for index, met in _played(grid, log, states):
        now = states[-1]
        trodden.add(now.position)
        if met is None:
            undos += 1
        elif met in HEALTH_CHANGE:
            health_changes.append((states[-2], now))
        if now.status is Status.LOSE:
            deaths.append(now.position)
            lines.append(StandingMoves(index + 1, len(states) - 1, now.status))
    end = states[-1].status
    if end is not Status.LOSE and len(states) > 1:
        lines.append(StandingMoves(len(log), len(states) - 1, end))
    won = end is Status.WIN
    survived = tuple(states) if won else ()
    return Replayed(
        won, undos, tuple(deaths), frozenset(trodden), tuple(lines), tuple(health_changes), survived
    )


def route_of(grid: Grid, log: str, line: StandingMoves) -> str:
    moves: list[str] = []
    for index, met in _played(grid, log[: line.logged], [start_state(grid)]):
        if met is None:
            moves.pop()
        else:
            moves.append(log[index])
    return "".join(moves)

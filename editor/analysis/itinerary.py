"""Tells a run as the places that matter in it: its start, stops, turn-backs and end."""

from dataclasses import dataclass
from functools import lru_cache

from editor.game.grid import Cell
from editor.game.rules import Run, Status
from editor.game.tiles import Tile
from editor.game.words import counted


@dataclass(frozen=True, slots=True)
class Waypoint:
    """A place on a run. Its leg is the walk to it from the waypoint before."""

    leg_start: int
    move: int
    """This many moves have been made on arriving."""
    cell: Cell
    tile: Tile
    """The hero meets this here. It is PLAYER at the start, and EMPTY on cleared ground."""
    health: int
    """The hero has this much afterwards."""
    number: int | None
    """Fights and potions, which are the stops, count from 1."""
    turns_back: bool

    @property
    def leg_length(self) -> int:
        return self.move - self.leg_start


@lru_cache(maxsize=8)
def turn_backs(run: Run) -> tuple[int, ...]:
    """Gives the number of moves made at each place from which the hero retraces his steps.

    Where he comes back round a loop, that is the loop's item nearest its middle, or its middle.
    """
    turns: list[int] = []
    walked: dict[tuple[Cell, Cell], int] = {}
    for move in range(run.moves_played):
        here, there = run.path[move : move + 2]
        if here == there:
            continue
        arrived = walked.pop((there, here), None)
        if arrived is not None and not (turns and turns[-1] >= arrived):
            loop = (at for at in range(arrived, move + 1) if run.events[at - 1] is not Tile.SOLID)
            ranks = {
                at: (run.events[at - 1] is Tile.EMPTY, abs(2 * at - arrived - move), -at)
                for at in loop
            }
            turns.append(min(ranks, key=ranks.__getitem__))
        walked[here, there] = move + 1
    return tuple(turns)


@lru_cache(maxsize=8)
def itinerary(run: Run) -> tuple[Waypoint, ...]:
    turns = set(turn_backs(run))
    numbers = {move: number for number, move in enumerate(run.stops, 1)}
    moves = sorted({0, *numbers, *turns, run.moves_played})
    return tuple(
        Waypoint(
            before,
            move,
            run.path[move],
            max(run.events[move - 1], Tile.EMPTY) if move else Tile.PLAYER,
            run.states[move].health,
            numbers.get(move),
            move in turns,
        )
        for before, move in zip((0, *moves), moves, strict=False)
    )


def describe(run: Run, waypoint: Waypoint) -> str:
    """Says what happens at a waypoint, as in 'potion, 3 moves on: health 1 to 3'."""
    if not waypoint.move:
        return f"start: health {waypoint.health}"
    before = run.states[waypoint.move - 1].health
    place = "floor" if waypoint.tile is Tile.EMPTY else waypoint.tile.label
    health = f"{before} to {waypoint.health}" if waypoint.number else str(waypoint.health)
    dies = run.states[waypoint.move].status is Status.LOSE
    sequel = ", and dies" if dies else ", and turns back" if waypoint.turns_back else ""
    return f"{place}, {counted(waypoint.leg_length, 'move')} on: health {health}{sequel}"

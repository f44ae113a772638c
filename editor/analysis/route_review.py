"""What a route did wrong, and what it should have done."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import Any

from editor.game.grid import Grid
from editor.game.pulse import Pulse, keep_going
from editor.game.rules import MOVE_NAMES, Run, Status, replay
from editor.game.tiles import ENEMIES, Tile
from editor.game.words import counted
from editor.search.budget import Budget, Spent
from editor.search.moves_left import MovesLeft


@dataclass(frozen=True, slots=True)
class Slip:
    move: int
    """Moves are counted from 0."""
    better: str | None
    """A shortest win from just before it, if one was found in time."""


@dataclass(frozen=True, slots=True)
class RouteReview:
    run: Run
    first_wasted: Slip | None = None
    first_losing: Slip | None = None
    undecided: tuple[str, ...] = ()

    @property
    def slips(self) -> dict[str, Slip | None]:
        return {"first_wasted": self.first_wasted, "first_losing": self.first_losing}

    def sentence(self, slip: Slip) -> str:
        """Describes the slip, counting moves from 1."""
        met, (x, y) = self.run.events[slip.move], self.run.path[slip.move]
        did = f"goes {MOVE_NAMES[self.run.moves[slip.move]]} from {x}, {y}"
        if met is Tile.SOLID or met is Tile.POTION or met in ENEMIES:
            did += f" into the {'wall' if met is Tile.SOLID else met.label}"
        text = f"Move {slip.move + 1} {did}"
        text += (
            ", and no win is left." if slip == self.first_losing else ", and gets no nearer a win."
        )
        if slip.better:
            text += f" Going {MOVE_NAMES[slip.better[0]]} wins in {len(slip.better)} more."
        return text

    @property
    def remarks(self) -> list[str]:
        """Returns the sentences to show beside the two slips."""
        run, remarks = self.run, []
        if run.bumps:
            remarks.append(f"It bumps into a wall {counted(len(run.bumps), 'time')}.")
        if spare := len(run.moves) - run.moves_played:
            end = "win" if run.won else "death"
            remarks.append(f"It has {counted(spare, 'move')} after the {end}, to no effect.")
        if self.undecided:
            remarks.append("Time ran out before it was all checked.")
        return remarks

    def fields(self) -> dict[str, Any]:
        found = {name: slip for name, slip in self.slips.items() if slip}
        return {
            "status": self.run.end.status.value,
            "bumps": list(self.run.bumps),
            **{name: slip.move if slip else None for name, slip in self.slips.items()},
            "instead": {name: slip.better[0] for name, slip in found.items() if slip.better},
            "undecided": list(self.undecided),
            "remark": " ".join([*dict.fromkeys(map(self.sentence, found.values())), *self.remarks]),
        }


def review_route(grid: Grid, moves: str, seconds: float, pulse: Pulse = keep_going) -> RouteReview:
    """Finds the first wasted move and the losing one by bisection. The level needs one player."""
    run, budget = replay(grid, moves), Budget(seconds, pulse=pulse)
    if not grid.has_ends:
        several = grid.count(Tile.EXIT) > 1
        return RouteReview(run, undecided=("first_wasted", "first_losing") if several else ())
    played, states, undecided = range(run.moves_played), run.states, []
    survival, left = MovesLeft(grid, budget.share(0.4)), MovesLeft(grid, budget)
    losing = wasted = len(played)
    try:
        if run.end.status is not Status.WIN:
            if not survival.can_win(states[0]):
                return RouteReview(run)
            losing = bisect_left(played, True, key=lambda i: not survival.can_win(states[i + 1]))
    except Spent:
        undecided.append("first_losing")
    try:
        if (shortest := left.of(states[0])) is None:
            return RouteReview(run)
        wasted = bisect_left(
            played[: min(losing, shortest)],
            True,
            key=lambda i: left.of(states[i + 1]) != shortest - i - 1,
        )
    except Spent:
        undecided.insert(0, "first_wasted")

    def slip(move: int) -> Slip | None:
        try:
            return Slip(move, left.way_out(states[move])) if move in played else None
        except Spent:
            return Slip(move, None)

    return RouteReview(run, slip(wasted), slip(losing), tuple(undecided))

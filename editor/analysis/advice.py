"""Tells a player partway through a run whether it can still be won."""

from dataclasses import dataclass

from editor.game.grid import Grid
from editor.game.pulse import Pulse, keep_going
from editor.game.rules import Run, State, Status, start_state
from editor.search.budget import Budget, NoWin, Outcome, Won
from editor.search.dungeon import Dungeon
from editor.search.survival import find_win


@dataclass(frozen=True, slots=True)
class Advice:
    outlook: Outcome
    last_chance: int | None = None
    """If no win is left, this is the most moves after which one was still known."""


def advise(
    grid: Grid,
    moves: str,
    seconds: float,
    start: State | None = None,
    pulse: Pulse = keep_going,
) -> Advice:
    """Judges a run that has not won yet. The level must have one player and one exit."""
    budget = Budget(seconds, pulse=pulse)
    states = Run(grid, "", (start or start_state(grid),), ()).then(moves).states

    def outlook(state: State) -> Outcome:
        if state.status is Status.LOSE:
            return NoWin.IMPOSSIBLE
        return find_win(budget.share(0.5), Dungeon(grid, state))

    now = outlook(states[-1])
    if now is not NoWin.IMPOSSIBLE:
        return Advice(now)
    # A win that is gone never comes back, so the turning point can be found by halving.
    hopeful, lost = -1, len(moves)
    while lost - hopeful > 1 and budget.seconds_left > 0:
        middle = (hopeful + lost) // 2
        won = isinstance(outlook(states[middle]), Won)
        hopeful, lost = (middle, lost) if won else (hopeful, middle)
    return Advice(now, hopeful if hopeful >= 0 else None)

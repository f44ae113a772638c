"""Checks what someone else's solver says, before it is believed."""

from dataclasses import replace

from editor.game.grid import Grid
from editor.game.pulse import Pulse
from editor.game.rules import Status, replay
from editor.search.budget import Budget, NoWin, Won
from editor.search.dungeon import Dungeon
from editor.search.survival import find_win
from editor.solvers.solver import Answer, Broken, Failed
from editor.solvers.traces.fates import Ending

_SECONDS_TO_CHECK = 2
WINS = "It wins."


def verify_answer(grid: Grid, moves: str | None, pulse: Pulse, note: str = "") -> Answer:
    """Replays a route, or checks the claim of no win, which is None or empty."""
    answer = _verified(grid, moves, pulse)
    return replace(answer, remark=f"{answer.remark} {note}".strip())


def _verified(grid: Grid, moves: str | None, pulse: Pulse) -> Answer:
    if moves is None or (not moves and grid.has_ends):
        truth = find_win(Budget(_SECONDS_TO_CHECK, pulse=pulse), Dungeon(grid))
        if truth is NoWin.IMPOSSIBLE:
            return Answer(truth, "It finds no route, and rightly: no win is possible.")
        if truth is NoWin.UNDECIDED:
            return Answer(truth, "It finds no route. Time ran out before we knew if one exists.")
        return Answer(Failed(moves), "It finds no route, but the level can be won.")
    end = replay(grid, moves).end
    if end.status is Status.WIN:
        return Answer(Won(moves), WINS)
    x, y = end.position
    if end.status is Status.LOSE:
        return Answer(Failed(moves), f"The hero falls to the {grid[x, y].label} at {x}, {y}.")
    return Answer(Failed(moves), f"It ends at {x}, {y}, and doesn't reach the exit.")


def ending_of(answer: Answer) -> Ending:
    match answer.outcome:
        case Won():
            return Ending.WON
        case Failed():
            return Ending.FAILED
        case Broken():
            return Ending.BROKE
    return Ending.EXHAUSTED if answer.outcome is NoWin.IMPOSSIBLE else Ending.GAVE_UP

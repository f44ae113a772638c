"""Several searches on one level, recorded so that they can be shown side by side."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from editor.game.errors import InputError
from editor.game.grid import Grid
from editor.game.pulse import Pulse, keep_going
from editor.game.rules import replay
from editor.search.budget import Budget, NoWin, Won
from editor.search.dungeon import Dungeon
from editor.search.shortest import shortest_win
from editor.solvers.builtin import benchmark, exact
from editor.solvers.solver import NOT_RECORDED, Answer, Question, Solver, best_answer
from editor.solvers.traces.call_log import MOST_VISITS

if TYPE_CHECKING:
    from editor.solvers.traces.trace import Column

_MOST_EXPANSIONS = MOST_VISITS // 5  # The benchmark visits up to four nodes for each.
_SECONDS_FOR_SHORTEST = 2
USUAL_FIELD = (benchmark.BREADTH_FIRST, benchmark.ASTAR, benchmark.GREEDY, exact.SHORTEST)


@dataclass(frozen=True, eq=False)
class Race:
    """The tuples have an entry for each solver."""

    grid: Grid
    solvers: tuple[Solver, ...]
    answers: tuple[Answer, ...]
    tiles: tuple[Column, ...]
    """The tile of each expansion, in order."""
    budget: int
    extra_moves: tuple[int | None, ...]
    """By how many moves each win is longer than the shortest known. A loss has None."""

    @property
    def length(self) -> int:
        return max(1, *map(len, self.tiles))


def check_field(solvers: Sequence[Solver]) -> None:
    if not 2 <= len(solvers) <= 4:
        raise InputError("a race takes two to four solvers")
    for solver in solvers:
        if not solver.leaves_trace:
            raise InputError(f"{solver.name} doesn't search tile by tile, so it can't race")


def run_race(solvers: tuple[Solver, ...], question: Question, pulse: Pulse = keep_going) -> Race:
    """Gives each solver as many expansions as the variant gives the benchmark's solver pops.

    Raises InputError where none of them searches this level.
    """
    budget = min(question.variant.solver, _MOST_EXPANSIONS)
    question = replace(question, traced=True, most_expansions=budget)
    entries = [_entry(best_answer(solver, question, pulse), budget) for solver in solvers]
    answers, tiles = zip(*entries, strict=True)
    if not any(map(len, tiles)):
        raise InputError(
            (NOT_RECORDED if answers[0].is_unrecorded else answers[0].remark).rstrip(".")
        )
    return Race(
        question.grid, solvers, answers, tiles, budget, _extra_moves(question.grid, answers, pulse)
    )


def _extra_moves(grid: Grid, answers: Sequence[Answer], pulse: Pulse) -> tuple[int | None, ...]:
    """Also runs the exact search briefly, since every racer may have missed the shortest win."""
    moves = [
        replay(grid, each.outcome.route).moves_played if isinstance(each.outcome, Won) else None
        for each in answers
    ]
    known = [each for each in moves if each is not None]
    if known and not any(each.proven_best for each in answers):
        best = shortest_win(Budget(_SECONDS_FOR_SHORTEST, pulse=pulse), Dungeon(grid))
        known += [len(best.route)] if isinstance(best, Won) else []
    return tuple(None if each is None else each - min(known) for each in moves)


def _entry(answer: Answer, budget: int) -> tuple[Answer, Column]:
    """Returns the answer without its traces, and the tile of each expansion within the budget."""
    import numpy as np

    parts = [trace.tile[trace.visited[trace.expansions]] for trace in answer.traces]
    tiles = np.concatenate([np.empty(0, np.int32), *parts])
    if len(tiles) > budget:
        answer = Answer(NoWin.UNDECIDED, "It needs more than the race's budget.")
    return replace(answer, traces=()), tiles[:budget]

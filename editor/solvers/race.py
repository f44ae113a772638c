"""Several searches on one level, recorded so that they can be shown side by side."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from editor.game.errors import InputError
from editor.game.grid import Grid
from editor.game.pulse import Pulse, keep_going
from editor.solvers import benchmark, exact
from editor.solvers.solver import Answer, Question, Solver, best_answer
from editor.solvers.trace import Column

USUAL_FIELD = (benchmark.BREADTH_FIRST, benchmark.ASTAR, benchmark.GREEDY, exact.SHORTEST)


@dataclass(frozen=True, eq=False)
class Race:
    """The three tuples have an entry for each solver."""

    grid: Grid
    solvers: tuple[Solver, ...]
    answers: tuple[Answer, ...]
    tiles: tuple[Column, ...]
    """Where each of its visits was."""

    @property
    def length(self) -> int:
        return max(map(len, self.tiles))


def check_field(solvers: Sequence[Solver]) -> None:
    if not 2 <= len(solvers) <= 4:
        raise InputError("a race takes two to four solvers")
    for solver in solvers:
        if not solver.leaves_trace:
            raise InputError(f"{solver.name} doesn't search tile by tile, so it can't race")


def run_race(solvers: tuple[Solver, ...], question: Question, pulse: Pulse = keep_going) -> Race:
    """For a traced question. Raises InputError where one of them doesn't search this level."""
    answers = tuple(best_answer(solver, question, pulse) for solver in solvers)
    for answer in answers:
        if not answer.traces:
            raise InputError(answer.remark.rstrip("."))
    tiles = (np.concatenate([t.tile[t.visited] for t in answer.traces]) for answer in answers)
    return Race(question.grid, solvers, answers, tuple(tiles))

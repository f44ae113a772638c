"""Judges one answer against the shortest win, for `compare`."""

from dataclasses import dataclass
from typing import Any

from editor.game.grid import Grid
from editor.game.rules import start_state
from editor.game.words import counted
from editor.search.budget import Budget, Spent
from editor.search.moves_left import MovesLeft
from editor.solvers.diagnosis.examination import Examination, examine_fully, public_fields
from editor.solvers.solver import Question, Solver


@dataclass(frozen=True, slots=True)
class Judgement:
    outcome: str
    reason: str
    passed: bool | None = False
    """Whether it found a shortest win, or rightly none. It is None if time ran out for either."""
    moves: int | None = None
    expansions: int | None = None
    overestimate: dict[str, Any] | None = None


def shortest_moves(grid: Grid, seconds: float) -> int | None:
    """Returns the length of a shortest win, or None if there is none or time ran out."""
    try:
        return MovesLeft(grid, Budget(seconds)).of(start_state(grid)) if grid.has_ends else None
    except Spent:
        return None


def judge_answer(solver: Solver, question: Question, shortest: int | None) -> Judgement:
    examination = examine_fully(solver, question)
    fields = public_fields(examination, question)
    outcome, moves = fields["outcome"], fields["moves"]
    passed = None if outcome == "undecided" else outcome == "impossible"
    if outcome == "win":
        passed = None if shortest is None else moves == shortest
        opening = _against_the_shortest(moves, shortest)
    else:
        opening = examination.answer.remark
    reason = " ".join(dict.fromkeys([opening, *_causes(examination)]))
    return Judgement(outcome, reason, passed, moves, fields["expansions"], fields["overestimate"])


def _against_the_shortest(moves: int, shortest: int | None) -> str:
    wins = f"It wins in {counted(moves, 'move')}"
    if shortest is None:
        return f"{wins}. Time ran out before the shortest win was known."
    if moves == shortest:
        return f"{wins}, which is the shortest."
    return f"{wins}, but the shortest win takes {shortest:,}."


def _causes(examination: Examination) -> list[str]:
    """Returns sentences on what went wrong in the search, and then in its route."""
    causes = [
        observation.text
        for diagnosis in examination.diagnoses[-1:]
        for observation in diagnosis.observations.values()
    ]
    if review := examination.review:
        causes += [review.sentence(slip) for slip in review.slips.values() if slip]
        causes += review.remarks
    return causes

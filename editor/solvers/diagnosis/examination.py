"""Runs a solver, and adds what exact search can say of its answer."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from editor.analysis.route_review import RouteReview, review_route
from editor.game.pulse import Pulse, keep_going
from editor.game.rules import replay, start_state
from editor.search.budget import Budget, NoWin, Spent, Won
from editor.search.moves_left import MovesLeft
from editor.solvers.solver import (
    NOT_RECORDED,
    Answer,
    Failed,
    Question,
    Solver,
    answers,
    best_answer,
)

if TYPE_CHECKING:
    from editor.solvers.diagnosis.diagnosis import Diagnosis
    from editor.solvers.diagnosis.overestimate import Overestimate

_SECONDS_TO_CHECK = 3
_FIGURES = ("moves", "kills", "treasures", "potions", "health", "lowest_health")
_NO_REVIEW = dict.fromkeys(("status", "bumps", "first_wasted", "first_losing", "instead"))


@dataclass(frozen=True, slots=True)
class Examination:
    answer: Answer
    review: RouteReview | None = None
    diagnoses: tuple[Diagnosis, ...] = ()
    """There is one for each of the answer's traces."""


def _reviewed(answer: Answer, question: Question, pulse: Pulse) -> RouteReview | None:
    if answer.route is None:
        return None
    return review_route(question.grid, answer.route, _seconds(question), pulse)


def _seconds(question: Question) -> float:
    """Returns the time for each of the three checks, which together take no more than a search."""
    return min(question.seconds / 3, _SECONDS_TO_CHECK)


def examine_route(
    solver: Solver, question: Question, pulse: Pulse = keep_going
) -> Iterator[Examination]:
    """Yields each answer as it comes, and then the last one again with its review."""
    for answer in answers(solver, question, pulse):
        yield Examination(answer)
    yield Examination(answer, _reviewed(answer, question, pulse))


def examine_search(solver: Solver, question: Question, pulse: Pulse = keep_going) -> Examination:
    """Records the solver's search, and diagnoses each of its traces."""
    from editor.solvers.diagnosis.diagnosis import diagnose  # A route alone needs no NumPy.

    answer, grid = best_answer(solver, replace(question, traced=True), pulse), question.grid
    best, budget = None, Budget(_seconds(question), pulse=pulse)
    moves_left = MovesLeft(grid, budget)
    if not all(trace.remark for trace in answer.traces):
        with contextlib.suppress(Spent):
            route = moves_left.way_out(start_state(grid))
            best = replay(grid, route) if route else None
    diagnoses = tuple(diagnose(trace, answer, best, moves_left) for trace in answer.traces)
    return Examination(answer, diagnoses=diagnoses)


def examine_fully(solver: Solver, question: Question, pulse: Pulse = keep_going) -> Examination:
    examination = examine_search(solver, question, pulse)
    return replace(examination, review=_reviewed(examination.answer, question, pulse))


def outcome_name(answer: Answer) -> str:
    if isinstance(answer.outcome, NoWin):
        return "impossible" if answer.outcome is NoWin.IMPOSSIBLE else "undecided"
    if isinstance(answer.outcome, Won):
        return "win"
    return "failed" if isinstance(answer.outcome, Failed) else "error"


def _overestimate(examination: Examination, question: Question) -> Overestimate | None:
    """Finds the first overestimate of h as it was noted, with its constant. Raises Spent."""
    from editor.solvers.diagnosis.overestimate import first_overestimate

    moves_left = MovesLeft(question.grid, Budget(_seconds(question)))
    if (noted := examination.answer.notes_only) and "h" in noted.figures:
        return first_overestimate(noted, noted.figures["h"], moves_left)
    for trace, diagnosis in zip(examination.answer.traces, examination.diagnoses, strict=True):
        settled = diagnosis.h_is_safe and not trace.has_constant
        if "h" in trace.figures and not settled:  # noqa: SIM102
            if found := first_overestimate(trace, trace.figures["h"], moves_left):
                return found
    return None


def public_fields(examination: Examination, question: Question) -> dict[str, Any]:
    """Returns the keys of `solve --json` and `editor.solve`."""
    answer, review = examination.answer, examination.review
    figures, reviewed = dict.fromkeys(_FIGURES), _NO_REVIEW | {"undecided": [], "remark": ""}
    if review:
        run, reviewed = review.run, review.fields()
        taken = run.kills, run.treasures, run.potions
        values = run.moves_played, *taken, run.end.health, run.lowest_health
        figures = dict(zip(_FIGURES, values, strict=True))
    undecided, overestimate = list(reviewed["undecided"] or ()), None
    try:
        overestimate = _overestimate(examination, question)
    except Spent:
        undecided.append("overestimate")
    unrecorded = NOT_RECORDED if answer.is_unrecorded else None
    return {
        "outcome": outcome_name(answer),
        "route": answer.route,
        **figures,
        "proven_best": answer.proven_best,
        **reviewed,
        "expansions": answer.expansions,
        "overestimate": overestimate.fields() if overestimate else None,
        "undecided": undecided,
        "remark": " ".join([answer.remark, *(review.remarks if review else ())]),
        "diagnosis": examination.diagnoses[-1].text if examination.diagnoses else unrecorded,
    }

"""Judges answers against the shortest win, for `compare`."""

from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from typing import Any

from editor.features.debugger.counterexamples.report import Counterexample
from editor.features.debugger.counterexamples.runners import runner_for
from editor.features.debugger.counterexamples.series import SeriesSearch
from editor.features.debugger.counterexamples.trials import Bench, Puzzle
from editor.features.debugger.running.measuring import Cost, measured_answer
from editor.game.errors import InputError
from editor.game.grid import Grid
from editor.game.pulse import keep_going
from editor.game.rules import start_state
from editor.game.words import counted
from editor.search.budget import Budget, Spent
from editor.search.moves_left import MovesLeft
from editor.solvers.diagnosis.examination import Examination, examine_fully, public_fields
from editor.solvers.solver import Question, Solver

_TIMES_A_LEVEL_FOR_A_SERIES = 3


@dataclass(frozen=True, slots=True)
class Judgement:
    outcome: str
    reason: str
    passed: bool | None = False
    """Whether it found a shortest win, or rightly none. It is None if time ran out for either."""
    moves: int | None = None
    expansions: int | None = None
    overestimate: dict[str, Any] | None = None
    cost: Cost = field(default_factory=Cost)
    route: str | None = None
    before: tuple[int, ...] = ()
    """The numbers of the levels after which it fails this one, though it passes it alone."""


def shortest_moves(grid: Grid, seconds: float) -> int | None:
    """Returns the length of a shortest win, or None if there is none or time ran out."""
    try:
        return MovesLeft(grid, Budget(seconds)).of(start_state(grid)) if grid.has_ends else None
    except Spent:
        return None


def judge_answer(solver: Solver, question: Question, shortest: int | None) -> Judgement:
    answer, cost = measured_answer(solver, replace(question, traced=True))
    examination = examine_fully(replace(solver, search=lambda *_: iter([answer])), question)
    fields = public_fields(examination, question)
    outcome, moves = fields["outcome"], fields["moves"]
    passed = None if outcome == "undecided" else outcome == "impossible"
    if outcome == "win":
        passed = None if shortest is None else moves == shortest
        opening = _against_the_shortest(moves, shortest)
    else:
        opening = examination.answer.remark
    reason = " ".join(dict.fromkeys([opening, *_causes(examination)]))
    figures = moves, fields["expansions"], fields["overestimate"]
    return Judgement(outcome, reason, passed, *figures, cost, answer.route)


def judge_in_series(
    solver: Solver, questions: Sequence[Question], alone: Sequence[Judgement]
) -> list[Judgement]:
    """Runs the levels that a script passed alone again, in one process, as a batch would.

    The first of them that then fails is judged anew. The first level also comes again at the end.
    """
    judgements = list(alone)
    passed = [number for number, judgement in enumerate(alone) if judgement.passed]
    puzzles = {n: Puzzle(questions[n].grid, alone[n].route or None, None) for n in passed}
    numbers = {puzzle.grid: number for number, puzzle in puzzles.items()}
    runner = runner_for(solver, weight=questions[0].weight)
    bench, earlier = Bench(runner, any_win=False, pulse=keep_going), list[Puzzle]()
    bench.seed, seconds = 0, questions[0].seconds
    with closing(runner), suppress(InputError):
        for number in passed + passed[:1]:
            bench.allow(seconds + 1)
            trial = bench.run(puzzles[number], most_expansions=None, seconds=seconds)
            if trial.was_stopped:
                reason = (
                    "It passed alone, but was stopped at its limit when run after earlier calls."
                )
                judgements[number] = replace(
                    alone[number], outcome="undecided", reason=reason, passed=None, moves=None
                )
                return judgements
            if trial.failure:
                break
            earlier.append(trial.puzzle)
        else:
            return judgements
        before: tuple[int, ...] = ()
        opening = "It passed once, and then failed when its levels were run in one process."
        bench.allow(_TIMES_A_LEVEL_FOR_A_SERIES * seconds)
        with suppress(Spent):
            if series := SeriesSearch(bench).find(earlier, trial.puzzle):
                trial, before = series.trial, tuple(numbers[each.grid] for each in series.before)
                opening = "It passes alone, but keeps something between calls, and then fails."
        reason = f"{opening} {Counterexample(trial).failure_text}"
        judgements[number] = replace(
            alone[number], outcome="failed", reason=reason, passed=False, moves=None, before=before
        )
    return judgements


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

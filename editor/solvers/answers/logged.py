"""Makes the answer of a search on `Game`, by replaying its route and reading its log."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from editor.formats.routes.spelling import read_route
from editor.game.pulse import Pulse
from editor.search.budget import NoWin
from editor.solvers.answers.verification import ending_of, verify_answer
from editor.solvers.game import Game
from editor.solvers.solver import Answer, Broken, Question, effort
from editor.solvers.stopwatch import stopwatch
from editor.solvers.traces import call_log
from editor.solvers.traces.call_log import CallLog
from editor.solvers.traces.fates import Ending
from editor.solvers.traces.recorded_game import RecordedGame, Stopped


def run_here(
    search: Callable[[Game], Any],
    title: str,
    question: Question,
    pulse: Pulse,
    is_ours: bool = True,
) -> Answer:
    """Runs a search in this process, where only its own calls on the game can stop it."""
    log, seconds_used = CallLog.empty(), stopwatch(is_ours)

    def look() -> None:
        pulse()
        if seconds_used() > question.seconds:
            raise Stopped

    try:
        route = search(RecordedGame(question.grid, log, question.most_expansions, look))
    except Stopped:
        answer = stopped(log)
    else:
        moves, note = (None, "") if route is None else read_route(route, question.grid)
        answer = verify_answer(question.grid, moves, pulse, note)
    return with_log(answer, log, title, question)


def stopped(log: CallLog, where: str = "") -> Answer:
    calls = log.totals[call_log.EXPANSIONS], log.totals[call_log.STEPS]
    spent = f"{where} after {effort(*calls)}" if any(calls) else where.rstrip(",")
    return Answer(NoWin.UNDECIDED, f"It was stopped{spent}, without a route.")


def with_log(answer: Answer, log: CallLog, title: str, question: Question) -> Answer:
    """Adds the log's counts to the answer, and its trace if the question asks for one."""
    expansions, steps = log.totals[call_log.EXPANSIONS], log.totals[call_log.STEPS]
    if expansions or steps:
        answer = replace(answer, expansions=expansions, steps=steps)
    else:
        answer = replace(answer, is_unrecorded=not isinstance(answer.outcome, Broken))
    if not (question.traced and (log.visits[0] or log.note_keys[0])):
        return answer
    from editor.solvers.traces.from_log import trace_of  # Only a trace needs NumPy.

    ending = Ending.CUT_SHORT if log.totals[call_log.OVERFLOWED] else ending_of(answer)
    trace = trace_of(log, question.grid, title, ending)
    if not len(trace.visited):
        return replace(answer, notes_only=trace)
    return replace(answer, traces=(trace.with_win(answer.route or ""),))

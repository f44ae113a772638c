"""Makes the answer of a search on `Game`, by replaying its route and reading its log."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from editor.formats.routes.spelling import read_route
from editor.game.grid import Grid
from editor.game.pulse import Pulse
from editor.search.budget import NoWin
from editor.solvers.answers.verification import ending_of, verify_answer
from editor.solvers.game import Game
from editor.solvers.lazy_numpy import NDArray, np
from editor.solvers.solver import Answer, Broken, Question, effort
from editor.solvers.stopwatch import stopwatch
from editor.solvers.traces import call_log
from editor.solvers.traces.call_log import MOST_NAMES, NAME_BYTES, CallLog
from editor.solvers.traces.recorded_game import RecordedGame, Stopped
from editor.solvers.traces.trace import Ending, Fate, Trace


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
    expansions, steps = log.totals[call_log.EXPANSIONS], log.totals[call_log.STEPS]
    if expansions or steps:
        answer = replace(answer, expansions=expansions, steps=steps)
    else:
        answer = replace(answer, is_unrecorded=not isinstance(answer.outcome, Broken))
    if not (question.traced and (log.visits[0] or log.note_keys[0])):
        return answer
    ending = Ending.CUT_SHORT if log.totals[call_log.OVERFLOWED] else ending_of(answer)
    trace = trace_of(log, question.grid, title, ending)
    if not len(trace.visited):
        return replace(answer, notes_only=trace)
    return replace(answer, traces=(trace.with_win(answer.route or ""),))


def trace_of(log: CallLog, grid: Grid, title: str, ending: Ending) -> Trace:
    sections = log.nodes, log.visits, log.note_keys
    nodes, visits, keys = (np.array(call_log.written(section)) for section in sections)

    def bits(column: NDArray[np.int64], low: int, high: int) -> NDArray[np.int32]:
        return (column >> low & (1 << high - low) - 1).astype(np.int32)

    nodes_noted, numbers = np.divmod(keys - 1, MOST_NAMES)
    figures, values = {}, np.asarray(log.note_values)[: len(keys)].copy()
    for number in np.flatnonzero(np.bincount(numbers)).tolist():
        spelled = bytes(log.names[number * NAME_BYTES : (number + 1) * NAME_BYTES])
        column = figures[spelled.rstrip(b"\0").decode(errors="ignore")] = np.full(
            len(nodes), np.nan, np.float32
        )
        mine = numbers == number
        column[nodes_noted[mine]] = values[mine]
    first_children = visits >> call_log.COUNT_SHIFT
    stepped = bits(visits, 0, call_log.NODE_SHIFT) == call_log.STEPPED
    totals = log.totals
    calls, goal = totals[call_log.EXPANSIONS] + totals[call_log.STEPS], totals[call_log.GOAL_NODE]
    stopped_at_goal = totals[call_log.GOAL_TESTS] and totals[call_log.CALLS_AT_GOAL] == calls
    return Trace(
        grid,
        title,
        ending,
        parent=bits(nodes, call_log.PARENT_SHIFT, 63) - 1,
        tile=bits(nodes, call_log.TILE_SHIFT, call_log.TAKEN_SHIFT),
        health=bits(nodes, 0, call_log.TILE_SHIFT),
        taken=bits(nodes, call_log.TAKEN_SHIFT, call_log.PARENT_SHIFT),
        born=np.searchsorted(first_children, np.arange(len(nodes)), "right").astype(np.int32) - 1,
        figures=figures,
        visited=bits(visits, call_log.NODE_SHIFT, call_log.COUNT_SHIFT),
        fates=np.where(stepped, Fate.STEPPED, Fate.EXPANDED).astype(np.int32),
        last_goal=goal if stopped_at_goal and goal >= 0 else None,
    )

"""Runs a solver once, and measures its effort and its processor time."""

import os
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field, fields, replace
from typing import Any

from editor.features.debugger.running.game_watch import Calls, GameWatch
from editor.game.pulse import keep_going
from editor.solvers.builtin.textbook import SearchOnGame
from editor.solvers.scripts.messages import Callee, Reply, Request
from editor.solvers.scripts.script import ScriptSearch, answer_from
from editor.solvers.scripts.script_process import ScriptProcess
from editor.solvers.solver import Answer, Question, Solver, best_answer
from editor.solvers.traces.recorded_game import RecordedGame


@dataclass(frozen=True, slots=True)
class Cost:
    effort: float | None = None
    """This is None for a solver that calls no `Game`, which would otherwise look the best."""
    seconds: float | None = None


@dataclass(frozen=True, slots=True)
class _MeasuredReply(Reply):
    cost: Cost = Cost()


@dataclass(frozen=True, slots=True)
class _MeasuredRequest(Request):
    _started: list[tuple[Calls, float]] = field(default_factory=list, compare=False)

    def run(self, code: Callee, game: RecordedGame) -> Reply:
        with closing(GameWatch()) as watch:
            self._started.append((watch.calls, _processor_time()))
            return self.completed(code.call(game, self))

    def completed(self, reply: Reply) -> Reply:
        if not self._started:
            return reply
        calls, began = self._started[0]
        known = {each.name: getattr(reply, each.name) for each in fields(Reply)}
        return _MeasuredReply(**known, cost=Cost(calls.effort or None, _processor_time() - began))


def _processor_time() -> float:
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def measured_answer(solver: Solver, question: Question) -> tuple[Answer, Cost]:
    """Loading a script isn't timed, and nor is our check of its answer."""
    search = solver.search
    if not question.grid.has_ends:
        return best_answer(solver, question), Cost()
    if isinstance(search, ScriptSearch):
        request = _MeasuredRequest(question.grid, question.seconds, weight=question.weight)
        process = ScriptProcess(search.host)
        with closing(process), process.ask(request, keep_going) as (reply, log):
            answer = answer_from(reply, log, search.name, question, keep_going)
        return answer, reply.cost if isinstance(reply, _MeasuredReply) else Cost()
    seconds: list[float] = []
    if isinstance(search, SearchOnGame):
        solver = replace(solver, search=replace(search, search=_timed(search.search, seconds)))
    with closing(GameWatch()) as watch:
        answer = _timed(best_answer, seconds)(solver, question)
    return answer, Cost(watch.calls.effort or None, seconds[0])


def _timed(function: Callable[..., Any], seconds: list[float]) -> Callable[..., Any]:
    def timed(*arguments: Any, **named: Any) -> Any:
        began = time.thread_time()
        try:
            return function(*arguments, **named)
        finally:
            seconds.append(time.thread_time() - began)

    return timed

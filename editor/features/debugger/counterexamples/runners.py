"""Runs the solver under test on one level after another, whatever kind of solver it is."""

import contextlib
import inspect
import io
import marshal
import pickle
import random
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from types import CodeType
from typing import Any

from editor.game import variants
from editor.game.pulse import Pulse
from editor.search.budget import NoWin
from editor.solvers.builtin.textbook import SearchOnGame
from editor.solvers.scripts.calling import UserCode, seed_generators
from editor.solvers.scripts.messages import End, Reply, Request
from editor.solvers.scripts.script import ScriptSearch
from editor.solvers.scripts.script_process import ScriptProcess
from editor.solvers.solver import Question, Solver, best_answer
from editor.solvers.stopwatch import stopwatch
from editor.solvers.traces import call_log
from editor.solvers.traces.call_log import CallLog
from editor.solvers.traces.fates import Ending
from editor.solvers.traces.from_log import trace_of
from editor.solvers.traces.recorded_game import RecordedGame, Stopped
from editor.solvers.traces.trace import Trace


@dataclass(frozen=True, slots=True)
class Behaviour:
    """All that was seen of one run."""

    reply: Reply
    calls: int = 0
    """The number of expansions and steps."""
    trace: Trace | None = None
    goal_tests: int = 0
    """How often `is_goal` was true."""


def _behaviour(reply: Reply, log: CallLog, request: Request, traced: bool) -> Behaviour:
    totals = log.totals
    calls = totals[call_log.EXPANSIONS] + totals[call_log.STEPS]
    whole = traced and log.nodes[0] and not totals[call_log.OVERFLOWED]
    trace = trace_of(log, request.grid, "", Ending.FAILED) if whole else None
    return Behaviour(reply, calls, trace, totals[call_log.GOAL_TESTS])


class Runner(ABC):
    can_close_the_exit = True
    can_start_afresh = True

    @abstractmethod
    def run(self, request: Request, traced: bool, pulse: Pulse) -> Behaviour: ...

    def close(self) -> None:
        """Ends any process, so that the next run is in a fresh one."""

    def last_words(self) -> str:
        """Ends any process, and returns the last lines that it printed."""
        return ""


class _ScriptRunner(Runner):
    def __init__(self, script: ScriptSearch, weight: float) -> None:
        self._script, self._weight = script, weight
        self._process: ScriptProcess | None = None
        self._printed = ""

    def run(self, request: Request, traced: bool, pulse: Pulse) -> Behaviour:
        self._process = self._process or ScriptProcess(self._script.host)
        with self._process.ask(replace(request, weight=self._weight), pulse) as (reply, log):
            behaviour = _behaviour(reply, log, request, traced)
        if reply.ends_the_process:
            self.close()
        return behaviour

    def close(self) -> None:
        if self._process:
            self._process.close()
            self._printed, self._process = self._process.printed, None

    def last_words(self) -> str:
        self.close()
        return self._printed


class _FunctionRunner(Runner):
    """Runs a function in this process. To start afresh, it runs a copy made before any call."""

    def __init__(self, code: UserCode, weight: float, is_ours: bool) -> None:
        self._code, self._weight, self._log = code, weight, CallLog.empty()
        self._is_ours = is_ours
        self._copy = None if is_ours else _pickled_with_its_globals(code)
        self.can_start_afresh = is_ours or self._copy is not None

    def run(self, request: Request, traced: bool, pulse: Pulse) -> Behaviour:
        seconds_used, state = stopwatch(self._is_ours), random.getstate()
        if request.reload and self._copy:
            self._code = pickle.loads(self._copy)
        load_seconds = seconds_used()

        def check() -> None:
            if seconds_used() > request.seconds:
                raise Stopped

        self._log.clear()
        game = RecordedGame(request.grid, self._log, request.most_expansions, check)
        game.close_tile(game.exit if request.exit_closed else None)
        seed_generators(request.seed, numpy_too=False)
        try:
            reply = replace(request, weight=self._weight).run(self._code, game)
        finally:
            random.setstate(state)
            game.stop_recording()
        if reply.end is End.OUT_OF_EXPANSIONS and seconds_used() > request.seconds:
            reply = Reply(End.OUT_OF_TIME)
        reply = replace(reply, seconds=seconds_used(), load_seconds=load_seconds)
        return _behaviour(reply, self._log, request, traced)


def _pickled_with_its_globals(code: UserCode) -> bytes | None:
    """Pickles a user's function with its globals, so that each run can have a fresh copy.

    Returns None for a function that holds something which can't be copied, such as a lock.
    """
    import cloudpickle

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, value: object) -> Any:
            if isinstance(value, CodeType):  # Its file's name would be lost, and so its source.
                return marshal.loads, (marshal.dumps(value),)
            return super().reducer_override(value)

    module = sys.modules.get(getattr(code.solve or code.heuristic, "__module__", ""))
    with contextlib.ExitStack() as stack, contextlib.suppress(Exception):
        if module and module.__name__ not in cloudpickle.list_registry_pickle_by_value():
            cloudpickle.register_pickle_by_value(module)
            stack.callback(cloudpickle.unregister_pickle_by_value, module)
        Pickler(file := io.BytesIO()).dump(code)
        pickle.loads(copy := file.getvalue())
        return copy
    return None


class _OtherRunner(Runner):
    """Runs one of our solvers that has its own model of the game."""

    can_close_the_exit = False

    def __init__(self, solver: Solver) -> None:
        self._solver = solver

    def run(self, request: Request, traced: bool, pulse: Pulse) -> Behaviour:
        variant = variants.assume(*request.grid.size)
        question = Question(request.grid, variant, request.seconds, traced)
        answer = best_answer(self._solver, question, pulse)
        if answer.outcome is NoWin.UNDECIDED:  # It says that it doesn't know, which isn't wrong.
            return Behaviour(Reply(End.OUT_OF_TIME))
        trace = answer.traces[-1] if answer.traces else None
        return Behaviour(Reply(End.RETURNED, route=answer.route), answer.expansions or 0, trace)


def runner_for(solver: Solver, heuristic: str = "manhattan", weight: float = 1) -> Runner:
    search = solver.search
    if isinstance(search, ScriptSearch):
        return _ScriptRunner(search, weight)
    if isinstance(search, SearchOnGame):
        if search.built_in:
            code = UserCode(Path(solver.name), search.with_settings(heuristic, weight))
        else:
            code = _user_code(search.search, is_heuristic=bool(search.knobs))
        return _FunctionRunner(code, weight, search.built_in)
    return _OtherRunner(solver)


def untouched(solver: Solver) -> Solver:
    """Copies a user's function, so that what the original keeps from later calls isn't in it."""
    search = solver.search
    if not isinstance(search, SearchOnGame) or search.built_in:
        return solver
    if not (copy := _pickled_with_its_globals(_user_code(search.search, is_heuristic=False))):
        return solver
    return replace(solver, search=replace(search, search=pickle.loads(copy).solve))


def _user_code(function: Callable[..., Any], is_heuristic: bool) -> UserCode:
    file = Path(inspect.getfile(function) if inspect.isfunction(function) else "your solver")
    return UserCode(file, heuristic=function) if is_heuristic else UserCode(file, function)

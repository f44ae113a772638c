"""Calls a script as homework: with no help from our A*, and noting any solver that it borrows."""

import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from inspect import unwrap
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from editor.resources import resource_folder
from editor.solvers.scripts.calling import UserCode
from editor.solvers.scripts.estimating import estimates_of, heuristic_among
from editor.solvers.scripts.messages import NO_SOLVE, End, Reply, Request
from editor.solvers.traces.recorded_game import RecordedGame

_PACKAGE = Path(__file__).resolve().parents[2]
_SOLVING = (
    *("search", "benchmark", "solvers/counterexamples", "solvers/marking"),
    *("solvers/builtin/algorithms.py", "solvers/builtin/exact.py"),
)
_OUR_SOLVERS = (*(_PACKAGE / part for part in _SOLVING), resource_folder("assets"))


def call_own_work(
    code: UserCode, names: Mapping[str, Any], game: RecordedGame, request: Request
) -> Reply:
    """`names` are the script's globals."""
    reply, heuristic = Reply(End.RETURNED), heuristic_among(names)
    with _noting_calls() as (called, borrowed):
        if not code.solve:
            reply = Reply(End.UNUSABLE, f"{code.file.name}: {NO_SOLVE}")
        elif request.searches:
            reply = code.call(game, request)
        # A search that runs to its end without calling the heuristic earns nothing by it.
        own_code = getattr(unwrap(heuristic), "__code__", None) if heuristic else None
        has_searched = code.solve and request.searches and reply.end is End.RETURNED
        is_unused = has_searched and own_code and own_code not in called
        if heuristic and request.states_to_estimate and not is_unused:
            game.stop_recording()
            reply = replace(
                reply, estimates=estimates_of(heuristic, game, request.states_to_estimate)
            )
    return replace(reply, borrowed=max(borrowed, default=""))


@cache
def _solver_in(file: str) -> str:
    """Says what kind of ready-made solver a source file is, or returns ""."""
    path = Path(file)
    if any(map(path.is_relative_to, _OUR_SOLVERS)) or "pcg_benchmark" in path.parts:
        return "one of the editor's own solvers"
    return "another program" if file == subprocess.__file__ else ""


@contextmanager
def _noting_calls() -> Iterator[tuple[set[CodeType], set[str]]]:
    """Yields two sets, which gain each function that is called, and each ready-made solver."""
    called, borrowed = set[CodeType](), set[str]()

    def on_call(frame: FrameType, _event: str, _argument: object) -> None:
        called.add(frame.f_code)
        kind = _solver_in(frame.f_code.co_filename)
        if kind and kind not in borrowed and not _is_importing(frame):
            borrowed.add(kind)

    threading.settrace(on_call)
    sys.settrace(on_call)
    try:
        yield called, borrowed
    finally:
        sys.settrace(None)
        threading.settrace(None)


def _is_importing(frame: FrameType | None) -> bool:
    while frame and not frame.f_code.co_filename.startswith("<frozen importlib"):
        frame = frame.f_back
    return frame is not None

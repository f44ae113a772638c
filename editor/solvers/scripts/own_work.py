"""Calls a script as homework: with no help from our A*, and noting any solver that it borrows."""

import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any

from editor.resources import resource_folder
from editor.solvers.scripts.calling import UserCode
from editor.solvers.scripts.estimating import estimates_of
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
    reply = Reply(End.RETURNED)
    with _noting_borrowed_solvers() as borrowed:
        if not code.solve:
            reply = Reply(End.UNUSABLE, f"{code.file.name}: {NO_SOLVE}")
        elif request.searches:
            reply = code.call(game, request)
        if states := request.states_to_estimate:
            game.stop_recording()
            reply = replace(reply, estimates=estimates_of(names, game, states))
    return replace(reply, borrowed=max(borrowed, default=""))


@cache
def _solver_in(file: str) -> str:
    """Says what kind of ready-made solver a source file is, or returns ""."""
    path = Path(file)
    if any(map(path.is_relative_to, _OUR_SOLVERS)) or "pcg_benchmark" in path.parts:
        return "one of the editor's own solvers"
    return "another program" if file == subprocess.__file__ else ""


@contextmanager
def _noting_borrowed_solvers() -> Iterator[set[str]]:
    """Yields a set, which gains a description of each ready-made solver that is called."""
    borrowed: set[str] = set()

    def on_call(frame: FrameType, _event: str, _argument: object) -> None:
        kind = _solver_in(frame.f_code.co_filename)
        if kind and kind not in borrowed and not _is_importing(frame):
            borrowed.add(kind)

    threading.settrace(on_call)
    sys.settrace(on_call)
    try:
        yield borrowed
    finally:
        sys.settrace(None)
        threading.settrace(None)


def _is_importing(frame: FrameType | None) -> bool:
    while frame and not frame.f_code.co_filename.startswith("<frozen importlib"):
        frame = frame.f_back
    return frame is not None

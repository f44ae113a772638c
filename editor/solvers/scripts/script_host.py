"""The process that a user's script runs in. It guards against accidents, and is no sandbox."""

import importlib
import os
import sys
import threading
import traceback
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from editor.game.errors import InputError
from editor.game.grid import Grid
from editor.game.route_spelling import read_route
from editor.processes import Channel
from editor.solvers.builtin import algorithms
from editor.solvers.builtin.heuristics import NoNumber, giving_numbers
from editor.solvers.game import Game
from editor.solvers.traces.call_log import LOG_FILE, CallLog, shared_log
from editor.solvers.traces.recorded_game import RecordedGame, Stopped

_MODULE = "solver_script"
_LOADER = """\
__file__ = {script!a}
with open(__file__, "rb") as __source__:
    __code__ = compile(__source__.read(), __file__, "exec")
exec(__code__)
"""
"""A module that runs the script. A pool's processes can import it, whatever the script's name."""
_OURS = Path(__file__).resolve().parents[2]


class _Unusable(Exception):
    """What is wrong with the script, and the line to name."""


class _Host:
    def __init__(self, supervisor: Channel, script: Path, log: CallLog) -> None:
        self._supervisor, self._script, self._log = supervisor, script, log
        self._replying = threading.Lock()

    def answer(self, request: dict[str, Any]) -> None:
        self._log.clear()
        grid = Grid.from_rows(request["content"])
        game = RecordedGame(grid, self._log, request["most_expansions"])
        answered = threading.Event()
        timer = threading.Timer(request["seconds"], self._time_is_up, [answered])
        timer.start()
        reply = self._run(game, grid, request["weight"])
        game.stop_recording()
        with self._replying:
            answered.set()
            timer.cancel()
            self._supervisor.send(reply | {"ready": True})

    def _run(self, game: Game, grid: Grid, weight: float) -> dict[str, Any]:
        try:
            moves, note = self._route(game, grid, weight)
            return {"route": moves, "note": note}
        except Stopped:
            return {"stopped": ""}
        except MemoryError:
            return {"stopped": " for lack of memory"}
        except _Unusable as error:
            text, line = error.args
            return {"broken": f"{self._place([(str(self._script), line)])}: {text}"}
        except BaseException as error:
            frames = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
            text = str(error)
            if isinstance(error, SyntaxError) and error.filename:
                frames, text = [*frames, (error.filename, error.lineno)], error.msg
            kind = "ValueError" if isinstance(error, InputError) else type(error).__name__
            return {"broken": f"{self._place(frames)}: {kind}: {text[:300]}".removesuffix(": ")}

    def _route(self, game: Game, grid: Grid, weight: float) -> tuple[str | None, str]:
        module = importlib.import_module(_MODULE)
        solve, heuristic = vars(module).get("solve"), vars(module).get("heuristic")
        if not callable(solve or heuristic):
            raise _Unusable("it defines neither solve(game) nor heuristic(game, state)", None)
        line = getattr(getattr(solve or heuristic, "__code__", None), "co_firstlineno", None)
        try:
            if solve:
                route = solve(game)
            else:
                assert heuristic
                route = algorithms.astar(game, giving_numbers(heuristic), weight)
        except NoNumber as error:
            raise _Unusable(str(error), line) from None
        try:
            return (None, "") if route is None else read_route(route, grid)
        except InputError as error:
            raise _Unusable(f"solve returned no usable route: {error}", line) from None

    def _place(self, frames: Iterable[tuple[str, int | None]]) -> str:
        """The innermost line that is in the script or one of its neighbours."""
        place = self._script.name
        for name, line in frames:
            path = Path(name)
            beside = path.is_relative_to(self._script.parent) and "site-packages" not in path.parts
            if line and beside and not path.is_relative_to(_OURS) and path.stem != _MODULE:
                place = f"{path.name}, line {line}"
        return place

    def _time_is_up(self, answered: threading.Event) -> None:
        stack = traceback.extract_stack(sys._current_frames()[threading.main_thread().ident or 0])
        place = self._place((frame.filename, frame.lineno) for frame in stack)
        with self._replying:
            if not answered.is_set():
                self._supervisor.send({"stopped": f" in {place},"})
                os._exit(0)


def serve(supervisor: Channel, script: Path, folder: Path) -> None:
    (folder / f"{_MODULE}.py").write_text(_LOADER.format(script=str(script)))
    sys.argv, sys.path[:0] = [str(script)], [str(folder), str(script.parent)]
    os.chdir(script.parent)
    sys.dont_write_bytecode = True  # A cache could outlive a neighbour's quick second save.
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
    with shared_log(folder / LOG_FILE) as log:
        host = _Host(supervisor, script, log)
        while True:
            host.answer(supervisor.receive())

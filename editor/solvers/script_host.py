"""The process that a user's script runs in. It guards against accidents, and is no sandbox."""

import contextlib
import json
import os
import signal
import sys
import threading
import traceback
import types
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NoReturn

from editor.game.errors import InputError
from editor.game.grid import Grid
from editor.game.route_spelling import moves_from
from editor.solvers import algorithms
from editor.solvers.call_log import shared_log
from editor.solvers.game import Game
from editor.solvers.heuristics import NoNumber, giving_numbers
from editor.solvers.recorded_game import RecordedGame, Stopped

REQUEST, LOG, RESULT = "request.json", "log", "result.json"
_OURS = Path(__file__).resolve().parent.parent


class _Unusable(Exception):
    """What is wrong with the script, and the line to name."""


class _Host:
    def __init__(self, folder: Path) -> None:
        self._result = folder / RESULT
        self.request = json.loads((folder / REQUEST).read_bytes())
        self._script = Path(self.request["script"])
        self._ending = threading.Lock()

    def end(self, **result: Any) -> NoReturn:
        """At once, whatever threads the script has left running."""
        with self._ending:
            self._result.write_text(json.dumps(result))
            os._exit(0)

    def run(self, game: Game, grid: Grid) -> NoReturn:
        timer = threading.Timer(self.request["seconds"], self._time_is_up)
        timer.daemon = True
        timer.start()
        try:
            self.end(route=self._route(game, grid))
        except Stopped:
            self.end(stopped="")
        except MemoryError:
            self.end(stopped=" for lack of memory")
        except _Unusable as error:
            self.end(broken=f"{self._place([(str(self._script), error.args[1])])}: {error.args[0]}")
        except BaseException as error:
            frames = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
            text = str(error)
            if isinstance(error, SyntaxError) and error.filename:
                frames, text = [*frames, (error.filename, error.lineno)], error.msg
            kind = "ValueError" if isinstance(error, InputError) else type(error).__name__
            self.end(broken=f"{self._place(frames)}: {kind}: {text[:300]}".removesuffix(": "))

    def _route(self, game: Game, grid: Grid) -> str | None:
        module = sys.modules["solver_script"] = types.ModuleType("solver_script")
        module.__file__, sys.argv = str(self._script), [str(self._script)]
        sys.path.insert(0, str(self._script.parent))
        os.chdir(self._script.parent)
        sys.dont_write_bytecode = True  # A cache could outlive a neighbour's quick second save.
        exec(compile(self._script.read_bytes(), self._script, "exec"), vars(module))
        solve, heuristic = vars(module).get("solve"), vars(module).get("heuristic")
        if not callable(solve or heuristic):
            raise _Unusable("it defines neither solve(game) nor heuristic(game, state)", None)
        line = getattr(getattr(solve or heuristic, "__code__", None), "co_firstlineno", None)
        try:
            if solve:
                route = solve(game)
            else:
                assert heuristic
                route = algorithms.astar(game, giving_numbers(heuristic), self.request["weight"])
        except NoNumber as error:
            raise _Unusable(str(error), line) from None
        try:
            return None if route is None else moves_from(route, grid)
        except InputError as error:
            raise _Unusable(f"solve returned no usable route: {error}", line) from None

    def _place(self, frames: Iterable[tuple[str, int | None]]) -> str:
        """The innermost line that is in the script or one of its neighbours."""
        place = self._script.name
        for name, line in frames:
            path = Path(name)
            beside = path.is_relative_to(self._script.parent) and "site-packages" not in path.parts
            if line and beside and not path.is_relative_to(_OURS):
                place = f"{path.name}, line {line}"
        return place

    def _time_is_up(self) -> None:
        stack = traceback.extract_stack(sys._current_frames()[threading.main_thread().ident or 0])
        self.end(stopped=f" in {self._place((f.filename, f.lineno) for f in stack)},")


def _end_with_parent() -> None:
    """The parent holds our input open. The script gets an empty one in its place."""
    lifeline = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def wait() -> None:
        with contextlib.suppress(OSError):
            os.read(lifeline, 1)
        if sys.platform != "win32":
            os.killpg(0, signal.SIGKILL)
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


def main(folder: Path) -> None:
    _end_with_parent()
    host = _Host(folder)
    grid = Grid.from_rows(host.request["content"])
    with shared_log(folder / LOG) as log:
        host.run(RecordedGame(grid, log, host.request["most_expansions"]), grid)

"""The process that a user's script runs in. It guards against accidents, and is no sandbox."""

import importlib
import math
import os
import sys
import threading
import time
import traceback
from dataclasses import replace
from pathlib import Path

from editor.processes import Channel
from editor.solvers.scripts.calling import LOADER_NAME, UserCode, seed_generators
from editor.solvers.scripts.messages import End, Reply, Request
from editor.solvers.traces.call_log import LOG_FILE, CallLog, shared_log
from editor.solvers.traces.recorded_game import RecordedGame

_SECONDS_BETWEEN_LOOKS = 0.02
_LOADER = """\
__file__ = {script!a}
with open(__file__, "rb") as __source__:
    __code__ = compile(__source__.read(), __file__, "exec")
exec(__code__)
"""
"""A module that runs the script. A pool's processes can import it, whatever the script's name."""


class _Host:
    def __init__(self, supervisor: Channel, script: Path, log: CallLog) -> None:
        self._supervisor, self._log = supervisor, log
        self._code = UserCode(script)
        self._replying = threading.Lock()
        self._not_the_users = set(sys.modules)
        self._deadline = math.inf
        threading.Thread(target=self._watch_the_time, daemon=True).start()

    def answer(self, request: Request) -> None:
        self._log.clear()
        game = RecordedGame(request.grid, self._log, request.most_expansions)
        game.exit_closed = request.exit_closed
        self._deadline = time.monotonic() + request.seconds
        seed_generators(request.seed)
        began = time.monotonic()
        if not (reply := self._load(request.reload)):
            load_seconds = time.monotonic() - began
            reply = replace(self._code.call(game, request), load_seconds=load_seconds)
        game.stop_recording()
        with self._replying:
            self._deadline = math.inf
            self._supervisor.send(reply)

    def _load(self, again: bool) -> Reply | None:
        """Returns a reply only if the script can't be loaded."""
        file = self._code.file
        if again:
            for name in sys.modules.keys() - self._not_the_users:
                if self._code.owns(str(getattr(sys.modules[name], "__file__", ""))):
                    del sys.modules[name]
                else:
                    self._not_the_users.add(name)
        try:
            names = vars(importlib.import_module(LOADER_NAME))
        except BaseException as error:
            return Reply(End.UNLOADABLE, self._code.describe(error))
        self._code = UserCode(file, names.get("solve"), names.get("heuristic"))
        if callable(self._code.solve or self._code.heuristic):
            return None
        neither = "it defines neither solve(game) nor heuristic(game, state)"
        return Reply(End.UNLOADABLE, f"{file.name}: {neither}")

    def _watch_the_time(self) -> None:
        """Says in which line time ran out, which the supervisor's later deadline can't."""
        while True:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
            with self._replying:
                if time.monotonic() > self._deadline:
                    frame = sys._current_frames()[threading.main_thread().ident or 0]
                    lines = ((f.filename, f.lineno) for f in traceback.extract_stack(frame))
                    self._supervisor.send(Reply(End.OUT_OF_TIME, self._code.place(lines)))
                    os._exit(0)


def serve(supervisor: Channel, script: Path, folder: Path) -> None:
    (folder / f"{LOADER_NAME}.py").write_text(_LOADER.format(script=str(script)))
    sys.argv, sys.path[:0] = [str(script)], [str(folder), str(script.parent)]
    os.chdir(script.parent)
    sys.dont_write_bytecode = True  # A cache could outlive a neighbour's quick second save.
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
    with shared_log(folder / LOG_FILE) as log:
        host = _Host(supervisor, script, log)
        while True:
            host.answer(supervisor.receive())

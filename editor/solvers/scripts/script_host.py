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
from time import sleep  # An unattended script finds `time.sleep` replaced.
from typing import Any

from editor.processes import Channel
from editor.solvers.scripts.calling import LOADER_NAME, UserCode, seed_generators
from editor.solvers.scripts.messages import End, Reply, Request
from editor.solvers.scripts.own_work import call_own_work
from editor.solvers.scripts.unattended import silence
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
        self._names: dict[str, Any] = {}
        self._deadline = self._busy_limit = self._looks_blocked_limit = math.inf
        self._looks_blocked = 0
        threading.Thread(target=self._watch_the_time, daemon=True).start()

    def answer(self, request: Request) -> None:
        self._log.clear()
        game = RecordedGame(request.grid, self._log, request.most_expansions)
        game.close_tile(game.exit if request.exit_closed else request.hidden_wall)
        with self._replying:
            self._deadline, self._looks_blocked = time.monotonic() + request.seconds, 0
            self._busy_limit = time.process_time() + (request.processor_seconds or math.inf)
            self._looks_blocked_limit = (
                request.processor_seconds or math.inf
            ) / _SECONDS_BETWEEN_LOOKS
        seed_generators(request.seed)
        began = time.monotonic()
        if not (reply := self._load(request.reload)):
            load_seconds = time.monotonic() - began
            reply = replace(self._call(game, request), load_seconds=load_seconds)
        game.stop_recording()
        with self._replying:
            self._deadline = self._busy_limit = self._looks_blocked_limit = math.inf
            self._supervisor.send(reply)

    def _call(self, game: RecordedGame, request: Request) -> Reply:
        if request.own_work_only:
            return call_own_work(self._code, self._names, game, request)
        return self._code.call(game, request)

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
            self._names = names = vars(importlib.import_module(LOADER_NAME))
        except BaseException as error:
            statement = self._code.statement(traceback.extract_tb(error.__traceback__))
            return Reply(End.UNLOADABLE, self._code.describe(error), statement=statement)
        self._code = UserCode(file, names.get("solve"), names.get("heuristic"))
        if callable(self._code.solve or self._code.heuristic):
            return None
        neither = "it defines neither solve(game) nor heuristic(game, state)"
        return Reply(End.UNLOADABLE, f"{file.name}: {neither}")

    def _watch_the_time(self) -> None:
        """Says in which line time ran out, which the supervisor's later deadline can't."""
        last_busy = 0.0
        while True:
            sleep(_SECONDS_BETWEEN_LOOKS)
            with self._replying:
                # Looks are counted, and not seconds, since a loaded machine delays the looks too.
                self._looks_blocked += 1
                if (busy := time.process_time() - time.thread_time()) > last_busy + 0.001:
                    last_busy, self._looks_blocked = busy, 0
                if (
                    time.monotonic() > self._deadline
                    or time.process_time() > self._busy_limit
                    or self._looks_blocked > self._looks_blocked_limit
                ):
                    frame = sys._current_frames()[threading.main_thread().ident or 0]
                    stack = traceback.extract_stack(frame)
                    place = self._code.place((each.filename, each.lineno) for each in stack)
                    statement = self._code.statement(stack)
                    self._supervisor.send(Reply(End.OUT_OF_TIME, place, statement=statement))
                    os._exit(0)


def serve(supervisor: Channel, script: Path, folder: Path, unattended: bool) -> None:
    if unattended:
        silence()
    (folder / f"{LOADER_NAME}.py").write_text(_LOADER.format(script=str(script)))
    sys.argv, sys.path[:0] = [str(script)], [str(folder), str(script.parent)]
    os.chdir(script.parent)
    sys.dont_write_bytecode = True  # A cache could outlive a neighbour's quick second save.
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
    with shared_log(folder / LOG_FILE) as log:
        host = _Host(supervisor, script, log)
        while True:
            host.answer(supervisor.receive())

"""The process that a user's script runs in. It guards against accidents, and is no sandbox."""

import importlib
import os
import queue
import sys
import threading
import time
import traceback
from dataclasses import replace
from pathlib import Path
from typing import Any

from editor.processes import Channel
from editor.solvers.scripts.calling import LOADER_NAME, UserCode, seed_generators
from editor.solvers.scripts.messages import TIME_IS_UP, End, Reply, Request
from editor.solvers.scripts.own_work import call_own_work
from editor.solvers.scripts.unattended import silence
from editor.solvers.traces.call_log import LOG_FILE, CallLog, shared_log
from editor.solvers.traces.recorded_game import RecordedGame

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
        self._requests: queue.SimpleQueue[Request] = queue.SimpleQueue()
        self._owes_a_reply = False

    def run(self) -> None:
        threading.Thread(target=self._listen, daemon=True).start()
        self._supervisor.send(Reply(End.RETURNED))
        reported = 0.0
        while True:
            reply = self._answer(self._requests.get())
            used = time.process_time()
            self._reply(replace(reply, seconds=used - reported))
            reported = used

    def _listen(self) -> None:
        """Runs in a thread of its own, to say in which line the script was when time ran out."""
        while True:
            if (message := self._supervisor.receive()) != TIME_IS_UP:
                self._owes_a_reply = True
                self._requests.put(message)
            else:
                frame = sys._current_frames()[threading.main_thread().ident or 0]
                stack = traceback.extract_stack(frame)
                place = self._code.place((each.filename, each.lineno) for each in stack)
                self._reply(Reply(End.OUT_OF_TIME, place, statement=self._code.statement(stack)))

    def _reply(self, reply: Reply) -> None:
        """Sends only the first reply to a request, since a script may end just as time does."""
        with self._replying:
            if self._owes_a_reply:
                self._owes_a_reply = False
                self._supervisor.send(reply)

    def _answer(self, request: Request) -> Reply:
        self._log.clear()
        game = RecordedGame(request.grid, self._log, request.most_expansions)
        game.close_tile(game.exit if request.exit_closed else request.hidden_wall)
        seed_generators(request.seed)
        began = time.process_time()
        if not (reply := self._load(request.reload)):
            load_seconds = time.process_time() - began
            reply = replace(self._call(game, request), load_seconds=load_seconds)
        game.stop_recording()
        return reply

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


def serve(supervisor: Channel, script: Path, folder: Path, unattended: bool) -> None:
    if unattended:
        silence()
    (folder / f"{LOADER_NAME}.py").write_text(_LOADER.format(script=str(script)))
    sys.argv, sys.path[:0] = [str(script)], [str(folder), str(script.parent)]
    os.chdir(script.parent)
    sys.dont_write_bytecode = True  # A cache could outlive a neighbour's quick second save.
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
    with shared_log(folder / LOG_FILE) as log:
        _Host(supervisor, script, log).run()

"""Answers the supervisor's requests, in the process in which a user's code runs."""

import queue
import sys
import threading
import time
import traceback
from dataclasses import replace
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any, Protocol

from editor.processes import Channel
from editor.solvers.scripts.calling import seed_generators
from editor.solvers.scripts.messages import TIME_IS_UP, End, Reply, Request
from editor.solvers.traces.call_log import LOG_FILE, CallLog, shared_log
from editor.solvers.traces.recorded_game import RecordedGame


class Program(Protocol):
    """A user's code, with a way to load it."""

    def load(self, request: Request) -> Reply | None:
        """Loads the code to run. Returns a reply only if that fails."""

    def call(self, game: RecordedGame, request: Request) -> Reply: ...

    def stopped_at(self, stack: traceback.StackSummary) -> Reply:
        """Returns the reply for a run whose time is up. It is called from another thread."""


def answer_requests(supervisor: Channel, folder: Path, program: Program) -> None:
    with shared_log(folder / LOG_FILE) as log:
        _Loop(supervisor, log, program).run()


class _NumpySeeder:
    """Seeds NumPy's shared generator as it is imported, wherever a script first asks for it.

    Importing it beforehand would slow the start of every script.
    """

    seed: int | None = None

    def find_spec(self, name: str, path: Any, target: object = None) -> ModuleSpec | None:
        if name != "numpy.random" or not (spec := PathFinder.find_spec(name, path)):
            return None
        loader: Any = spec.loader
        execute = loader.exec_module

        def execute_and_seed(module: ModuleType) -> None:
            execute(module)
            module.seed(self.seed)

        loader.exec_module = execute_and_seed
        return spec


class _Loop:
    def __init__(self, supervisor: Channel, log: CallLog, program: Program) -> None:
        self._supervisor, self._log, self._program = supervisor, log, program
        self._requests: queue.SimpleQueue[Request] = queue.SimpleQueue()
        self._replying = threading.Lock()
        self._owes_a_reply = False
        self._seeder = _NumpySeeder()

    def run(self) -> None:
        sys.meta_path.insert(0, self._seeder)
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
        request = None
        while True:
            if (message := self._supervisor.receive()) != TIME_IS_UP:
                self._owes_a_reply = True
                self._requests.put(request := message)
            elif request:
                frame = sys._current_frames()[threading.main_thread().ident or 0]
                reply = self._program.stopped_at(traceback.extract_stack(frame))
                self._reply(request.completed(reply))

    def _reply(self, reply: Reply) -> None:
        """Sends only the first reply to a request, since a script may end just as time does."""
        with self._replying:
            if self._owes_a_reply:
                self._owes_a_reply = False
                self._supervisor.send(reply)

    def _answer(self, request: Request) -> Reply:
        self._log.clear()
        game = RecordedGame(request.grid, self._log, request.most_expansions)
        game.close_tile(game.exit if request.exit_closed else None)
        seed_generators(request.seed)
        self._seeder.seed = request.seed
        began = time.process_time()
        if not (reply := self._program.load(request)):
            load_seconds = time.process_time() - began
            reply = replace(self._program.call(game, request), load_seconds=load_seconds)
        game.stop_recording()
        return reply

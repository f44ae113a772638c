"""The process that a user's script runs in. It guards against accidents, and is no sandbox."""

import importlib
import os
import sys
import traceback
from pathlib import Path

from editor.processes import Channel
from editor.solvers.scripts.calling import LOADER_NAME, UserCode
from editor.solvers.scripts.host_loop import answer_requests
from editor.solvers.scripts.messages import End, Reply, Request
from editor.solvers.traces.recorded_game import RecordedGame

_LOADER = """\
__file__ = {script!a}
with open(__file__, "rb") as __source__:
    __code__ = compile(__source__.read(), __file__, "exec")
exec(__code__)
"""
"""A module that runs the script. A pool's processes can import it, whatever the script's name."""


class _Script:
    def __init__(self, file: Path) -> None:
        self._code = UserCode(file)
        self._not_the_users = set(sys.modules)

    def load(self, request: Request) -> Reply | None:
        file = self._code.file
        if request.reload:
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

    def call(self, game: RecordedGame, request: Request) -> Reply:
        return request.run(self._code, game)

    def stopped_at(self, stack: traceback.StackSummary) -> Reply:
        return Reply(End.OUT_OF_TIME, self._code.place(stack))


def serve(supervisor: Channel, folder: Path, script: Path) -> None:
    (folder / f"{LOADER_NAME}.py").write_text(_LOADER.format(script=str(script)))
    sys.argv, sys.path[:0] = [str(script)], [str(folder), str(script.parent)]
    os.chdir(script.parent)
    sys.dont_write_bytecode = True  # A cache could outlive a neighbour's quick second save.
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
    answer_requests(supervisor, folder, _Script(script))

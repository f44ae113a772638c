"""The process that handed-in work runs in. Each load gets a fresh copy of the work to run in."""

import ast
import os
import re
import shutil
import sys
import tempfile
import traceback
from dataclasses import dataclass, field, fields
from pathlib import Path
from types import ModuleType
from typing import Any

from editor import resources
from editor.features.debugger.running.game_watch import Calls, GameWatch
from editor.features.debugger.running.heuristic_watch import HeuristicWatch
from editor.features.debugger.running.importing import Importer
from editor.features.debugger.running.messages import Observed, Probe, Work
from editor.features.debugger.running.unattended import silence
from editor.game.tiles import Tile
from editor.processes import Channel
from editor.solvers.scripts.calling import UserCode
from editor.solvers.scripts.host_loop import answer_requests
from editor.solvers.scripts.messages import End, Reply, Request
from editor.solvers.traces.recorded_game import RecordedGame


@dataclass(frozen=True)
class _StudentsCode(UserCode):
    root: Path = Path()
    doubts: list[str] = field(default_factory=list)

    def owns(self, source: str) -> bool:
        return Path(source).is_relative_to(self.root)

    def describe(self, error: BaseException) -> str:
        """Words an error for the student.

        One that their own computer may well not raise is also noted as a doubt.
        """
        sentence = _without_our_folders(super().describe(error), self.root)
        lacks_a_function = isinstance(getattr(error, "obj", None), ModuleType)
        if lacks_a_function or isinstance(error, ImportError | SyntaxError | OSError | EOFError):
            self.doubts.append(sentence)
        return sentence


def _without_our_folders(text: str, root: Path) -> str:
    """Keeps the teacher's folders out of what a student will read."""
    ours = Path(resources.__file__).parents[1], sys.prefix, sys.base_prefix, os.path.expanduser("~")
    for folder in root, tempfile.gettempdir(), *sorted(map(str, ours), key=len, reverse=True):
        if len(parts := re.split(r"[\\/]+", str(folder).rstrip("\\/"))) > 1:
            text = re.sub(r"[\\/]+".join(map(re.escape, parts)), "…", text, flags=re.IGNORECASE)
    return text


class _Submission:
    def __init__(self, work: Work, folder: Path) -> None:
        self._work, self._folder = work, folder
        self._is_forgiving = bool(work.too_slow)
        self._code = _StudentsCode(work.script)
        self._importer: Importer | None = None
        self._heuristics: HeuristicWatch | None = None
        self._games = GameWatch()
        self._prompts = silence()
        self._copies = 0

    def load(self, request: Request) -> Reply | None:
        self._games.calls = Calls()
        is_loaded = callable(self._code.solve or self._code.heuristic)
        if self._work.stays_loaded and is_loaded and not request.reload:
            return None
        try:
            script = self._fresh_copy()
        except OSError as error:
            return Reply(End.NOT_RUN, f"it couldn't be copied: {error.strerror or 'no room'}")
        try:
            names = vars(self._import(script, request))
        except BaseException as error:
            if self._is_forgiving:
                return self._observed(Reply(End.UNLOADABLE, self._code.describe(error)))
            self._is_forgiving = True
            return self.load(request)
        self._code = _StudentsCode(script, names.get("solve"), names.get("heuristic"), self._root)
        self._prompts.clear()
        takes_a_lone_heuristic = not isinstance(request, Probe)
        if callable(self._code.solve or (takes_a_lone_heuristic and self._code.heuristic)):
            return None
        return self._observed(Reply(End.UNLOADABLE, f"{script.name}: it defines no solve(game)"))

    def call(self, game: RecordedGame, request: Request) -> Reply:
        if not isinstance(request, Probe):
            return request.run(self._code, game)
        self._games.calls = Calls(request.most_effort, request.withheld)
        reply = self._code.call(game, request) if request.searches else Reply(End.RETURNED)
        return self._observed(reply)

    def stopped_at(self, stack: traceback.StackSummary) -> Reply:
        top_level = [
            (Path(frame.filename).relative_to(self._root).as_posix(), frame.lineno)
            for frame in stack
            if frame.name == "<module>" and frame.lineno and self._code.owns(frame.filename)
        ]
        reply = Reply(End.OUT_OF_TIME, self._code.place(stack))
        return self._observed(reply, statement=top_level[-1] if top_level else None)

    @property
    def _root(self) -> Path:
        """The folder of the current copy of the work.

        The folder above the copy is fresh too, for work that climbs out with `chdir("..")`.
        """
        return self._folder / str(self._copies) / "work"

    def _fresh_copy(self) -> Path:
        if self._importer:
            self._importer.unload()
        os.chdir(self._folder)
        shutil.rmtree(self._root.parent, ignore_errors=True)
        self._copies += 1
        shutil.copytree(self._work.folder, self._root)
        script = self._root / self._work.script
        os.chdir(script.parent)
        sys.argv = [script.name]
        return script

    def _import(self, script: Path, request: Request) -> ModuleType:
        self._code, self._heuristics = _StudentsCode(script, root=self._root), None
        if isinstance(request, Probe) and request.reads_heuristics:
            self._heuristics = HeuristicWatch(request.grid.find(Tile.EXIT)[0], request.silenced)
        self._importer = importer = Importer(
            self._root, self._code.describe, self._prepare, self._is_forgiving, self._work.too_slow
        )
        module = importer.load(script)
        if self._heuristics:
            self._heuristics.watch_aliases(filter(None, map(sys.modules.get, importer.modules)))
            self._heuristics.readings.clear()  # A trial run at the top was on another level.
        return module

    def _prepare(self, tree: ast.Module) -> ast.Module:
        return self._heuristics.prepare(tree) if self._heuristics else tree

    def _observed(self, reply: Reply, **more: Any) -> Observed:
        calls, left_out = self._games.calls, self._importer.left_out if self._importer else []
        doubts = [f"{each} (left out)" for each in left_out]
        doubts += (each for each in self._code.doubts if each not in left_out)
        if self._prompts and reply.end is not End.RETURNED:
            doubts.append("it asks for input, and nobody answers")
        return Observed(
            **{each.name: getattr(reply, each.name) for each in fields(reply)},
            effort=calls.effort,
            reached_exit=calls.reached_exit,
            used_our_search=calls.used_our_search,
            readings=dict(self._heuristics.readings) if self._heuristics else {},
            doubts=tuple(doubts),
            **more,
        )


def serve(supervisor: Channel, folder: Path, work: Work) -> None:
    sys.dont_write_bytecode = True
    answer_requests(supervisor, folder, _Submission(work, folder.resolve()))

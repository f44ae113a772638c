"""Makes a solver of a user's script, which runs in a process of its own, within limits."""

import contextlib
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from editor.game.errors import InputError
from editor.game.pulse import Pulse
from editor.search.budget import NoWin
from editor.solvers.answers.logged import stopped, with_log
from editor.solvers.answers.verification import verify_answer
from editor.solvers.scripts import script_process
from editor.solvers.solver import Answer, Broken, Question, Solver
from editor.solvers.traces.call_log import CallLog

_MOST_NEIGHBOURS, _MOST_FOLDERS = 200, 50


@dataclass(frozen=True, slots=True)
class _Script:
    path: Path
    stamp: tuple[tuple[int, int], ...]
    """This changes with every save. A changed solver is what makes the window run it again."""

    def __call__(self, question: Question, pulse: Pulse) -> Iterator[Answer]:
        request = {
            "content": question.grid.rows(),
            "seconds": question.seconds,
            "weight": question.weight,
            "most_expansions": question.most_expansions,
        }
        process = script_process.ScriptProcess(self.path)
        with contextlib.closing(process), process.ask(request, pulse) as (reply, log):
            answer = self._answer(reply, log, question, pulse)
            answer = with_log(answer, log, self.path.name, question)
        yield replace(answer, printed=process.printed)

    def _answer(
        self, result: dict[str, Any], log: CallLog, question: Question, pulse: Pulse
    ) -> Answer:
        if "route" in result:
            return verify_answer(question.grid, result["route"], pulse, result["note"])
        if "stopped" in result:
            return stopped(log, result["stopped"])
        if "memory" in result:
            limit = f"{script_process.MOST_BYTES / 1e9:g} GB"
            return Answer(NoWin.UNDECIDED, f"It was stopped at its limit of {limit} of memory.")
        ended = f"{self.path.name}: it ended its own process, with status {result.get('status')}"
        return Answer(Broken(), result.get("broken", ended))


def _importable(top: Path) -> Iterator[Path]:
    """Yields the nearest Python files. It stops early, since a script may lie in a home folder."""
    folders = [top]
    for folder in islice(folders, _MOST_FOLDERS):
        _, inner, files = next(os.walk(folder), ("", [], []))
        if folder == top or "pyvenv.cfg" not in files:
            yield from (folder / name for name in sorted(files) if name.endswith(".py"))
            packages = (name for name in inner if name.isidentifier() and name != "__pycache__")
            folders += (folder / name for name in sorted(packages))


def script_solver(path: Path) -> Solver:
    """Nothing runs until it is asked a question. Raises InputError if there is no such file."""
    if not os.path.isfile(path):
        raise InputError(f"{path}: there is no such script")
    path, stamps, knobs = path.resolve(), [], ["weight"]
    with contextlib.suppress(OSError):
        if re.search(rb"^def solve\b", path.read_bytes(), re.MULTILINE):
            knobs = []  # The weight is that of our A*, which only a lone heuristic uses.
        for each in [path, *islice(_importable(path.parent), _MOST_NEIGHBOURS)]:
            status = each.stat()
            stamps.append((status.st_mtime_ns, status.st_size))
    search, about = _Script(path, tuple(stamps)), f"{path}\nSaving it runs it again."
    return Solver(str(path), path.name, about, search, leaves_trace=True, knobs=tuple(knobs))

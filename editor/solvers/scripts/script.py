"""Makes a solver of a user's script, which runs in a process of its own, within limits."""

import contextlib
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from editor.game.errors import InputError
from editor.game.pulse import Pulse
from editor.search.budget import NoWin
from editor.solvers.answers.logged import stopped, with_log
from editor.solvers.answers.verification import verify_answer
from editor.solvers.scripts.messages import End, Host, Reply, Request
from editor.solvers.scripts.script_process import ScriptProcess
from editor.solvers.solver import Answer, Broken, Question, Solver
from editor.solvers.traces.call_log import CallLog

_MOST_NEIGHBOURS, _MOST_FOLDERS = 200, 50


@dataclass(frozen=True, slots=True)
class ScriptSearch:
    name: str
    host: Host
    stamp: tuple[tuple[int, int], ...] = ()
    """This changes with every save. A changed solver is what makes the window run it again."""

    def __call__(self, question: Question, pulse: Pulse) -> Iterator[Answer]:
        request = Request(
            question.grid, question.seconds, question.most_expansions, question.weight
        )
        process = ScriptProcess(self.host)
        with contextlib.closing(process), process.ask(request, pulse) as (reply, log):
            answer = answer_from(reply, log, self.name, question, pulse)
        yield replace(answer, printed=process.printed)


def answer_from(reply: Reply, log: CallLog, name: str, question: Question, pulse: Pulse) -> Answer:
    match reply.end:
        case End.RETURNED:
            answer = verify_answer(question.grid, reply.route, pulse, reply.detail)
        case End.OUT_OF_EXPANSIONS | End.OUT_OF_TIME:
            answer = stopped(log, reply.detail and f" in {reply.detail},")
        case End.OUT_OF_MEMORY:
            limit = f"at its limit of {reply.detail}" if reply.detail else "for lack"
            answer = Answer(NoWin.UNDECIDED, f"It was stopped {limit} of memory.")
        case End.EXITED:
            answer = Answer(
                Broken(), f"{name}: it ended its own process, with status {reply.detail}"
            )
        case _:
            answer = Answer(Broken(), reply.detail)
    return with_log(answer, log, name, question)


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
    """Makes a solver of a user's script.

    Nothing runs until it is asked a question. Raises InputError if there is no such file.
    """
    if not os.path.isfile(path):
        raise InputError(f"{path}: there is no such script")
    path, stamps, knobs = path.resolve(), [], ["weight"]
    with contextlib.suppress(OSError):
        if re.search(rb"^def solve\b", path.read_bytes(), re.MULTILINE):
            knobs = []  # The weight is that of our A*, which only a lone heuristic uses.
        for each in [path, *islice(_importable(path.parent), _MOST_NEIGHBOURS)]:
            status = each.stat()
            stamps.append((status.st_mtime_ns, status.st_size))
    search = ScriptSearch(path.name, Host(f"{__package__}.script_host", path), tuple(stamps))
    about = f"{path}\nSaving it runs it again."
    return Solver(str(path), path.name, about, search, leaves_trace=True, knobs=tuple(knobs))

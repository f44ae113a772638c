"""A user's script as a solver. It runs in a process of its own, within limits."""

import contextlib
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import IO, Any

from editor.game.errors import InputError
from editor.game.pulse import Pulse
from editor.search.budget import NoWin
from editor.solvers.call_log import CallLog, shared_log
from editor.solvers.claims import judged, needs_ends
from editor.solvers.logged import stopped, with_log
from editor.solvers.script_host import LOG, REQUEST, RESULT
from editor.solvers.solver import Answer, Broken, Question, Solver

MOST_BYTES = 2_000_000_000
_GRACE_SECONDS = 2  # For Python to start, before a script that can't be interrupted is killed.
_LOOK_SECONDS, _LOOKS_A_CENSUS = 0.01, 20
_PRINTED_BYTES, _PRINTED_LINES = 4000, 20
_MOST_NEIGHBOURS, _MOST_FOLDERS = 200, 50
_PACKAGE_FOLDER = Path(__file__).resolve().parents[2]
_START = (
    "import sys, pathlib; sys.path.insert(0, sys.argv[1]); import editor; del sys.path[0]; "
    "from editor.solvers.script_host import main; main(pathlib.Path(sys.argv[2]))"
)


@dataclass(frozen=True, slots=True)
class _Script:
    path: Path
    stamp: tuple[tuple[int, int], ...]
    """Changes with every save, which makes it another solver, and so reruns it."""

    def __call__(self, question: Question, pulse: Pulse) -> Iterator[Answer]:
        if not question.grid.has_ends:
            yield needs_ends(question.grid)
            return
        request = {
            "script": str(self.path),
            "content": question.grid.rows(),
            "seconds": question.seconds,
            "weight": question.weight,
            "most_expansions": question.most_expansions,
        }
        with tempfile.TemporaryDirectory(
            prefix="minidungeons-", ignore_cleanup_errors=True
        ) as name:
            folder = Path(name)
            (folder / REQUEST).write_text(json.dumps(request))
            with shared_log(folder / LOG) as log:
                result, printed = _run(folder, question.seconds, pulse)
                answer = self._answer(result, log, question, pulse)
                answer = with_log(answer, log, self.path.name, question)
        yield replace(answer, printed=printed)

    def _answer(
        self, result: dict[str, Any], log: CallLog, question: Question, pulse: Pulse
    ) -> Answer:
        if "route" in result:
            return judged(question.grid, result["route"], pulse)
        if "stopped" in result:
            return stopped(log, result["stopped"])
        if "memory" in result:
            limit = f"{MOST_BYTES / 1e9:g} GB"
            return Answer(NoWin.UNDECIDED, f"It was stopped at its limit of {limit} of memory.")
        ended = f"{self.path.name}: it ended its own process, with status {result.get('status')}"
        return Answer(Broken(), result.get("broken", ended))


def _run(folder: Path, seconds: float, pulse: Pulse) -> tuple[dict[str, Any], str]:
    """How it ended, and the last of what it printed."""
    import psutil

    printed = bytearray()
    process = subprocess.Popen(
        [sys.executable, "-P", "-u", "-c", _START, _PACKAGE_FOLDER, folder],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=os.environ | {"PYTHONIOENCODING": "utf-8:backslashreplace"},
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    family: list[psutil.Process] = []
    reader = threading.Thread(target=_keep_tail, args=(process.stdout, printed), daemon=True)
    try:
        reader.start()
        result = _watch(process, family, time.monotonic() + seconds + _GRACE_SECONDS, pulse)
    finally:
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        for member in family:
            with contextlib.suppress(psutil.Error):
                member.kill()
        process.kill()
        process.wait()
        assert process.stdin
        process.stdin.close()
    reader.join(1)
    with contextlib.suppress(OSError, ValueError):
        result = json.loads((folder / RESULT).read_bytes())
    return result, "\n".join(printed.decode(errors="replace").splitlines()[-_PRINTED_LINES:])


def _watch(
    process: "subprocess.Popen[bytes]", family: list[Any], deadline: float, pulse: Pulse
) -> dict[str, Any]:
    """Until it ends or must be ended. `family` is kept up with the processes that it starts."""
    import psutil

    looks = 0
    while process.poll() is None:
        pulse()
        if time.monotonic() > deadline:
            return {"stopped": ""}
        with contextlib.suppress(psutil.Error):
            if not looks % _LOOKS_A_CENSUS:
                script = psutil.Process(process.pid)
                family[:] = script, *script.children(recursive=True)
            if sum(member.memory_info().rss for member in family) > MOST_BYTES:
                return {"memory": True}
        looks += 1
        time.sleep(_LOOK_SECONDS)
    return {"status": process.returncode}


def _keep_tail(stream: IO[bytes], tail: bytearray) -> None:
    with stream:
        while chunk := os.read(stream.fileno(), 65536):
            tail[:] = (tail + chunk)[-_PRINTED_BYTES:]


def _importable(top: Path) -> Iterator[Path]:
    """The nearest first, and only so far, since a script may lie in a home folder."""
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

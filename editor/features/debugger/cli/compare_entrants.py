"""Makes a solver of each thing that `compare` is given: a built-in one, a script or a download."""

import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from editor.cli import paths
from editor.features.debugger.running.messages import Work
from editor.features.debugger.running.solver import submission_solver
from editor.features.debugger.submissions.download import open_download
from editor.features.debugger.submissions.scripts import ARCHIVE_SUFFIXES
from editor.features.debugger.submissions.students import Student, UnknownLayout
from editor.features.debugger.submissions.unpacking import unpack
from editor.formats.gathering import Unusable
from editor.game.errors import InputError
from editor.solvers.scripts.script import script_solver
from editor.solvers.solver import Solver
from editor.solvers.table import solver_named

_HAS_ENTRY = re.compile(
    rb"^(?:\xef\xbb\xbf)?(?:def +(?:solve|heuristic)\b|(?:solve|heuristic) *=)", re.MULTILINE
)


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    """A script's name is its path, which tells one student's solver.py from another's."""
    solver: Solver | None = None
    problem: str = ""
    """This says why there is no solver."""
    option: str = ""
    """The option that opens it by its name in the debugger, if any does."""


def entrants(
    scripts: Sequence[str], names: Sequence[str], layout: str | None, stack: ExitStack
) -> list[Entrant]:
    """Returns each once, however often it is named. They can run until the stack is closed."""
    by_file: dict[str, Entrant] = {}
    for typed in scripts:
        for entrant in _matching(typed, layout, stack):
            by_file.setdefault(os.path.abspath(entrant.name), entrant)  # noqa: PTH100
    ours = (Entrant(name, solver_named(name), option="--solver") for name in dict.fromkeys(names))
    return [*by_file.values(), *ours]


def _matching(typed: str, layout: str | None, stack: ExitStack) -> Iterator[Entrant]:
    try:
        names = paths.matching(typed)
    except Unusable as error:
        yield Entrant(error.file, problem=str(error))
        return
    for name in names:
        if not (Path(name).suffix or os.path.lexists(name)):
            raise InputError(f"{name}: there is no such folder")
        if not (os.path.isdir(name) or name.lower().endswith((".zip", ".ipynb"))):
            yield _script(name)
            continue
        try:
            students = open_download(Path(name), layout, stack)
        except UnknownLayout as error:
            raise InputError(f"{name}: {error}") from None
        except InputError as error:
            yield Entrant(name, problem=f"{name}: {error}")
            continue
        for student in students:
            yield from _solvers_of(student, Path(name), stack)


def _solvers_of(student: Student, download: Path, stack: ExitStack) -> Iterator[Entrant]:
    copy = tempfile.TemporaryDirectory(prefix="md-", ignore_cleanup_errors=True)
    work = unpack(student.entries, Path(stack.enter_context(copy)).resolve())
    home = download.joinpath(*student.place)
    on_disk = {Path(*entry.parts): entry.path for entry in student.entries if entry.path}
    if not (scripts := work.solvers()):
        reason = "; ".join(work.problems) or "it holds no Python file or notebook"
        yield Entrant(str(home), problem=f"{home}: {reason}")
    for script in scripts:
        path = on_disk.get(script)
        # A script can't import helpers that a course system has renamed.
        if path and path.suffix == ".py" and (path.name == script.name or len(work.scripts) == 1):
            yield _script(str(path))
        else:
            solver = submission_solver(Work(work.folder, script, stays_loaded=True))
            folder = download / f"{student.name}_{student.id}" if student.id else home
            yield Entrant(str(path or folder / script), solver)


def _script(name: str) -> Entrant:
    suffix = Path(name).suffix.lower()
    if os.path.isfile(name) and suffix not in (".py", ".pyw"):
        if suffix in ARCHIVE_SUFFIXES:
            return Entrant(name, problem=f"{name}: it is an archive; unpack it first")
        if b"\0" in (source := _script_bytes(Path(name))) or not _HAS_ENTRY.search(source):
            return Entrant(name, problem=f"{name}: it is not a Python script")
    try:
        return Entrant(name, script_solver(Path(name)), option="--script")
    except InputError as error:
        return Entrant(name, problem=str(error))


def _script_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""

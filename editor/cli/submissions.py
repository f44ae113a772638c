"""Finds the solvers for `compare`: built-in ones by name, and scripts by path or pattern."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from editor.cli import paths
from editor.formats.files import natural_order
from editor.formats.gathering import Unusable
from editor.game.errors import InputError
from editor.solvers.scripts.script import script_solver
from editor.solvers.solver import Solver
from editor.solvers.table import solver_named

_IMPORT = re.compile(rb"^[ \t]*(?:from|import)[ \t]+(\w+(?:, *\w+)*)", re.MULTILINE)
_HAS_ENTRY = re.compile(
    rb"^(?:\xef\xbb\xbf)?(?:def +(?:solve|heuristic)\b|(?:solve|heuristic) *=)", re.MULTILINE
)
_ARCHIVES = (".zip", ".7z", ".rar", ".tar", ".gz", ".tgz")


@dataclass(frozen=True, slots=True)
class Submission:
    name: str
    """A script's name is its path, which tells one student's solver.py from another's."""
    solver: Solver | None = None
    problem: str = ""
    """This says why there is no solver."""
    is_built_in: bool = False


def submissions(scripts: Sequence[str], names: Sequence[str]) -> list[Submission]:
    """Returns each script and built-in solver once, however often it is named."""
    by_file: dict[str, Submission] = {}
    for typed in scripts:
        for submission in _scripts(typed):
            by_file.setdefault(os.path.abspath(submission.name), submission)  # noqa: PTH100
    ours = (Submission(name, solver_named(name), is_built_in=True) for name in dict.fromkeys(names))
    return [*by_file.values(), *ours]


def _scripts(typed: str) -> Iterator[Submission]:
    try:
        names = paths.matching(typed)
    except Unusable as error:
        yield Submission(error.file, problem=str(error))
        return
    for name in names:
        if not (Path(name).suffix or os.path.lexists(name)):
            raise InputError(f"{name}: there is no such folder")
        yield from _in_folder(Path(name)) if os.path.isdir(name) else [_script(name)]


def _script(name: str) -> Submission:
    suffix = Path(name).suffix.lower()
    if os.path.isfile(name) and suffix not in (".py", ".pyw"):
        if suffix in _ARCHIVES:
            return Submission(name, problem=f"{name}: it is an archive; unpack it first")
        if b"\0" in (source := _script_bytes(Path(name))) or not _HAS_ENTRY.search(source):
            return Submission(name, problem=f"{name}: it is not a Python script")
    try:
        return Submission(name, script_solver(Path(name)))
    except InputError as error:
        return Submission(name, problem=str(error))


def _in_folder(top: Path) -> list[Submission]:
    """Finds a folder's scripts. If all are in subfolders, a subfolder without one is an error."""
    scripts, student_folders, archives = [], [], []
    for parent, folders, names in os.walk(top):
        folders[:] = [name for name in folders if _is_submitted(Path(parent, name))]
        here = [Path(parent, name) for name in names if name.lower().endswith(".py")]
        scripts += _without_helpers([path for path in here if _is_submitted(path)])
        archives += [Path(parent, name) for name in names if name.lower().endswith(_ARCHIVES)]
        if Path(parent) == top and not scripts:
            student_folders = [top / name for name in folders]
    holding = {folder for script in scripts for folder in script.parents}
    # An archive gets a row if it may be all that someone handed in.
    scripts += [
        path
        for path in filter(_is_submitted, archives)
        if (path.parent == top or path.parent not in holding)
        and path.with_suffix("") not in holding
    ]
    holding = {folder for script in scripts for folder in script.parents}
    empty = [folder for folder in student_folders if folder not in holding] if scripts else [top]
    found = [_script(str(script)) for script in scripts]
    found += [Submission(str(each), problem=f"{each}: it holds no .py script") for each in empty]
    return sorted(found, key=lambda submission: natural_order(submission.name))


def _is_submitted(path: Path) -> bool:
    """Tells whether the path is not hidden, a cache, an archiver's leftover or a virtualenv."""
    return not (path.name.startswith((".", "__")) or os.path.exists(path / "pyvenv.cfg"))


def _without_helpers(scripts: Sequence[Path]) -> list[Path]:
    """Drops the files that a neighbour imports and that define neither `solve` nor `heuristic`."""
    sources = {path: _script_bytes(path) for path in scripts}
    imported = {
        name.strip().decode()
        for path, source in sources.items()
        for names in _IMPORT.findall(source)
        for name in names.split(b",")
        if name.strip().decode() != path.stem
    }
    return [
        path for path in scripts if path.stem not in imported or _HAS_ENTRY.search(sources[path])
    ]


def _script_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes() if os.path.isfile(path) else b""
    except OSError:
        return b""  # Running it will say why.

"""The solvers that `compare` is given: ours by name, and scripts by file, folder or pattern."""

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
_ENTRY = re.compile(
    rb"^(?:\xef\xbb\xbf)?(?:def +(?:solve|heuristic)\b|(?:solve|heuristic) *=)", re.MULTILINE
)
_ARCHIVES = (".zip", ".7z", ".rar", ".tar", ".gz", ".tgz")


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    """A script's is its path, which tells one student's solver.py from another's."""
    option: str
    """The one that takes the name."""
    solver: Solver | None = None
    problem: str = ""
    """Why there is no solver."""


def entrants(scripts: Sequence[str], names: Sequence[str]) -> list[Entrant]:
    """Each once, however often it is named."""
    by_file: dict[str, Entrant] = {}
    for typed in scripts:
        for entrant in _scripts(typed):
            by_file.setdefault(os.path.abspath(entrant.name), entrant)  # noqa: PTH100
    ours = (Entrant(name, "--solver", solver_named(name)) for name in dict.fromkeys(names))
    return [*by_file.values(), *ours]


def _scripts(typed: str) -> Iterator[Entrant]:
    try:
        names = paths.matching(typed)
    except Unusable as error:
        yield Entrant(error.file, "--script", problem=str(error))
        return
    for name in names:
        if not (Path(name).suffix or os.path.lexists(name)):
            raise InputError(f"{name}: there is no such folder")
        yield from _in_folder(Path(name)) if os.path.isdir(name) else [_script(name)]


def _script(name: str) -> Entrant:
    suffix = Path(name).suffix.lower()
    if os.path.isfile(name) and suffix not in (".py", ".pyw"):
        if suffix in _ARCHIVES:
            return Entrant(name, "--script", problem=f"{name}: it is an archive; unpack it first")
        if b"\0" in (source := _source(Path(name))) or not _ENTRY.search(source):
            return Entrant(name, "--script", problem=f"{name}: it is not a Python script")
    try:
        return Entrant(name, "--script", script_solver(Path(name)))
    except InputError as error:
        return Entrant(name, "--script", problem=str(error))


def _in_folder(top: Path) -> list[Entrant]:
    """Where the scripts are all in folders, each of those is taken for one submission."""
    scripts, submissions, archives = [], [], []
    for parent, folders, names in os.walk(top):
        folders[:] = [name for name in folders if _is_own_work(Path(parent, name))]
        here = [Path(parent, name) for name in names if name.lower().endswith(".py")]
        scripts += _without_helpers([path for path in here if _is_own_work(path)])
        archives += [Path(parent, name) for name in names if name.lower().endswith(_ARCHIVES)]
        if Path(parent) == top and not scripts:
            submissions = [top / name for name in folders]
    holding = {folder for script in scripts for folder in script.parents}
    # An archive gets a row if it may be all that someone handed in.
    scripts += [
        path
        for path in filter(_is_own_work, archives)
        if (path.parent == top or path.parent not in holding)
        and path.with_suffix("") not in holding
    ]
    holding = {folder for script in scripts for folder in script.parents}
    empty = [folder for folder in submissions if folder not in holding] if scripts else [top]
    found = [_script(str(script)) for script in scripts]
    for folder in empty:
        found.append(Entrant(str(folder), "--script", problem=f"{folder}: it holds no .py script"))
    return sorted(found, key=lambda entrant: natural_order(entrant.name))


def _is_own_work(path: Path) -> bool:
    """Not hidden, a cache, an archiver's leftover or a virtual environment."""
    return not (path.name.startswith((".", "__")) or os.path.exists(path / "pyvenv.cfg"))


def _without_helpers(scripts: Sequence[Path]) -> list[Path]:
    """A helper is imported by a file beside it, and defines neither `solve` nor `heuristic`."""
    sources = {path: _source(path) for path in scripts}
    imported = {
        name.strip().decode()
        for path, source in sources.items()
        for names in _IMPORT.findall(source)
        for name in names.split(b",")
        if name.strip().decode() != path.stem
    }
    return [path for path in scripts if path.stem not in imported or _ENTRY.search(sources[path])]


def _source(path: Path) -> bytes:
    try:
        return path.read_bytes() if os.path.isfile(path) else b""
    except OSError:
        return b""  # Running it will say why.

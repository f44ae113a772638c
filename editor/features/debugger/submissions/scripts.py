"""Reads, without running it, whether a file is a solver and what it imports."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from editor.features.debugger.submissions.entries import CODE_SUFFIXES, Entry
from editor.formats.decoding import decode
from editor.game.errors import InputError

ARCHIVE_SUFFIXES = (".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".bz2", ".xz")
_MOST_BYTES_READ = 20_000_000
_IMPORTED = re.compile(r"(?:^|[;:])[ \t]*(?:from[ \t.]+|import[ \t]+|%run[ \t./]+)([\w, .]+)", re.M)


def is_work(entry: Entry) -> bool:
    """Tells whether it is code, or an archive that may hold some."""
    return bool(entry.read) and entry.suffix in (*CODE_SUFFIXES, *ARCHIVE_SUFFIXES)


def may_be_a_solver(entry: Entry) -> bool:
    if not entry.read or entry.suffix not in CODE_SUFFIXES:
        return is_work(entry)
    return entry.parts[-1].lower().startswith("solver.") or "def solve(" in _code(entry)


def with_imports(script: Entry, module: Callable[[str], Sequence[Entry]]) -> list[Entry]:
    """Returns the script and all that it imports. `module` gives the files behind a name."""
    found = {script.parts: script}
    waiting, names = [script], set[str]()
    while waiting:
        words = re.findall(r"\w+", " ".join(_IMPORTED.findall(_code(waiting.pop()))))
        for name in sorted(set(words) - names):
            names.add(name)
            new = [entry for entry in module(name) if entry.parts not in found]
            found |= {entry.parts: entry for entry in new}
            waiting += new
    return list(found.values())


def needs_its_folder(entry: Entry, folder: str) -> bool:
    """Tells whether the script imports from the folder as a package."""
    imports = rf"^[ \t]*(?:from +\.|(?:from|import) +{re.escape(folder)}\b)"
    return bool(re.search(imports, _code(entry), re.M))


def _code(entry: Entry) -> str:
    """Returns a script's text to search in. What is run is decoded by Python itself."""
    if entry.read and entry.suffix in CODE_SUFFIXES and entry.size < _MOST_BYTES_READ:
        with suppress(InputError):
            text = decode(entry.read()).text
            # A notebook is JSON, with each line in quotes.
            return re.sub(r'\\n|"', "\n", text) if entry.suffix == ".ipynb" else text
    return ""

"""Copies one student's files into a folder, within limits, and finds the solver among them."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from editor.features.debugger.running.notebooks import code_cells
from editor.features.debugger.submissions.entries import CODE_SUFFIXES, Entry, portable, zip_entries
from editor.formats.atomic import cause
from editor.game.errors import InputError

MOST_BYTES, MOST_FILES, MOST_NESTED_ZIPS = 50_000_000, 500, 3
_MOST_DATA_BYTES = 1_000_000
"""A larger file that is no code is left out, since all is copied again for every level."""
_OTHER_ARCHIVES = (".7z", ".rar", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".zst", ".zipx")
_DEFINES_SOLVE = re.compile(rb"^(?:\xef\xbb\xbf)?(?:def +solve\b|solve *=)", re.M)
_MENTIONS_AN_ENTRY = re.compile(rb"\b(?:solve|heuristic)\b")
_TEST_NAME = re.compile(r"tests?(?:\b|_).*|.*_tests?|conftest", re.I)


@dataclass(slots=True)
class Unpacked:
    folder: Path
    scripts: dict[Path, bytes] = field(default_factory=dict)
    """The code of each Python file and notebook, by its path within the folder."""
    problems: list[str] = field(default_factory=list)

    def solvers(self) -> list[Path]:
        """Returns the files that may be the solver, with the likeliest first."""
        ranked = sorted(
            self.scripts,
            key=lambda path: (
                path.stem.lower() != "solver",
                "solve" not in path.stem.lower(),
                len(path.parts),
                path,
            ),
        )
        work = [path for path in ranked if not _TEST_NAME.fullmatch(path.stem)] or ranked
        defining = [path for path in work if _DEFINES_SOLVE.search(self.scripts[path])]
        mentioning = [path for path in work if _MENTIONS_AN_ENTRY.search(self.scripts[path])]
        # The file that the handout asks for may build its `solve` in a way that we can't see.
        asked_for = [path for path in mentioning if path.stem.lower() == "solver"]
        return list(dict.fromkeys([*asked_for, *defining])) or (mentioning or work)[:1]


def unpack(entries: Sequence[Entry], folder: Path) -> Unpacked:
    unpacker = _Unpacker(Unpacked(folder))
    unpacker.add(entries, folder, 0)
    return unpacker.result


def _is_script(entry: Entry) -> bool:
    return entry.suffix in CODE_SUFFIXES or entry.parts[-1].lower().endswith(".py.txt")


class _Unpacker:
    def __init__(self, result: Unpacked) -> None:
        self.result = result
        self._bytes_left, self._files_left = MOST_BYTES, MOST_FILES

    def add(self, entries: Sequence[Entry], folder: Path, depth: int) -> None:
        """Takes scripts and then zips first, so that the limits fall on what matters least."""
        files = (entry for entry in entries if entry.read)
        for entry in sorted(
            files,
            key=lambda e: (
                not _is_script(e),
                e.suffix == ".ipynb",
                e.suffix != ".zip",
                len(e.parts),
                e.parts,
            ),
        ):
            try:
                self._add(entry, folder.joinpath(*map(portable, entry.parts)), depth)
            except (InputError, OSError) as error:
                if len(self.result.problems) < 3:
                    self.result.problems.append(f"{entry.parts[-1]} was left out: {cause(error)}")

    def _add(self, entry: Entry, path: Path, depth: int) -> None:
        if entry.suffix in _OTHER_ARCHIVES:
            raise InputError("only zip archives are unpacked")
        if entry.suffix == ".zip":
            if depth == MOST_NESTED_ZIPS:
                raise InputError(f"it lies inside {MOST_NESTED_ZIPS} other zips")
            self.add(zip_entries(io.BytesIO(self._read(entry))), path.with_suffix(""), depth + 1)
        elif _is_script(entry):
            self._add_scripts(path, self._read(entry))
        elif entry.size <= min(_MOST_DATA_BYTES, self._bytes_left) and self._files_left:
            _write(path, self._read(entry))

    def _read(self, entry: Entry) -> bytes:
        assert entry.read
        if entry.size > self._bytes_left or not self._files_left:
            raise InputError(f"a student may have {MOST_BYTES // 10**6} MB and {MOST_FILES} files")
        self._bytes_left, self._files_left = self._bytes_left - entry.size, self._files_left - 1
        return entry.read()

    def _add_scripts(self, path: Path, data: bytes) -> None:
        if path.suffix.lower() != ".ipynb":
            stem = re.sub(r"(\.(pyw?|txt))+$", "", path.name, flags=re.I)
            self._add_script(path.with_name(f"{stem}.py"), data, data)
            return
        cells = code_cells(data)
        for name, text in dict(filter(None, (cell.written_file for cell in cells))).items():
            module = text.encode(errors="replace")
            self._add_script(path.with_name(name), module, module)
        code = "\n".join(cell.source for cell in cells if not cell.written_file)
        self._add_script(path, data, code.encode(errors="replace"))

    def _add_script(self, path: Path, data: bytes, code: bytes) -> None:
        while path.exists():
            path = path.with_stem(f"{path.stem}_")
        _write(path, data)
        self.result.scripts[path.relative_to(self.result.folder)] = code


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)

"""Lists the files of a folder or a zip in one way, without unpacking any."""

import os
import re
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import IO

from editor.formats.atomic import cause
from editor.game.errors import InputError

CODE_SUFFIXES = (".py", ".pyw", ".ipynb")
_LEFTOVER = re.compile(
    r"__MACOSX|__pycache__|site-packages|node_modules|Thumbs\.db|desktop\.ini|\._.*|\.~lock\..*"
    r"|~\$.*|\.(DS_Store|git|gitignore|gitattributes|gitkeep|github|hg|svn|idea|vs|vscode|venv|tox"
    r"|history|ipynb_checkpoints|\w+_cache|localized|directory|Trash.*|Spotlight-V100|fseventsd)"
)
"""Tools leave these behind. Any other name may be a student's, even if it starts with a dot."""
_OF_AN_ENVIRONMENT = {"pyvenv.cfg", "bin", "scripts", "lib", "lib64", "include", "share", "etc"}
_NAMES_IN_UTF_8, _ENCRYPTED = 0x800, 0x1
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)


@dataclass(frozen=True, slots=True)
class Entry:
    parts: tuple[str, ...]
    """The folders and the name. None of them is `..`, a drive or empty."""
    size: int
    read: Callable[[], bytes] | None
    """This is None for a folder. It raises InputError."""
    path: Path | None = None
    """This is where it lies on disk, unless it is in a zip."""

    @property
    def suffix(self) -> str:
        return os.path.splitext(self.parts[-1])[1].lower()  # noqa: PTH122

    def at(self, *parts: str) -> "Entry":
        return replace(self, parts=parts)


def folder_entries(top: Path, ignored: Collection[Path] = ()) -> list[Entry]:
    """Follows links. Leaves out what tools leave behind, and the `ignored` real paths."""
    return _without_environments(list(_walk(top, (), (top.resolve(),), ignored)))


def _walk(
    folder: Path, parts: tuple[str, ...], above: tuple[Path, ...], ignored: Collection[Path]
) -> Iterator[Entry]:
    paths = sorted(folder.iterdir())
    is_environment = folder / "pyvenv.cfg" in paths
    for path in paths:
        real, here = Path(os.path.realpath(path)), (*parts, path.name)
        if _LEFTOVER.fullmatch(path.name) or real in ignored:
            continue
        if os.path.isfile(path) or (path.suffix and not os.path.isdir(path)):
            yield file_entry(path).at(*here)
            continue
        yield Entry(here, 0, None, path)
        is_a_loop = any(each.is_relative_to(real) for each in above)
        if is_a_loop or (is_environment and path.name.lower() in _OF_AN_ENVIRONMENT):
            continue
        try:
            yield from _walk(path, here, (*above, real), ignored)
        except OSError as error:
            yield Entry((*here, path.name), 0, partial(_refuse, cause(error)))


def _refuse(reason: str) -> bytes:
    raise InputError(reason)


def file_entry(path: Path) -> Entry:
    def read() -> bytes:
        try:
            return path.read_bytes()
        except OSError as error:
            raise InputError(cause(error)) from None

    if not os.path.isfile(path):
        return Entry((path.name,), 0, partial(_refuse, "it is a broken link, or no ordinary file"))
    return Entry((path.name,), path.stat().st_size, read, path)


def zip_entries(file: IO[bytes]) -> list[Entry]:
    """Lists a zip's files without unpacking them.

    The zip has to stay open while they are read. Raises InputError.
    """
    try:
        archive = zipfile.ZipFile(file)
    except _ZIP_ERRORS:
        raise InputError("it is no zip, or a damaged one") from None
    entries = []
    for info in archive.infolist():
        name = _name_of(info).replace("\\", "/")
        parts = tuple(part for part in name.split("/") if part.strip(". "))
        kept = tuple(takewhile(lambda part: not _LEFTOVER.fullmatch(part), parts))
        if kept:  # A folder that holds only leftovers may still be a student's.
            is_file = kept == parts and not name.endswith("/")
            read = partial(_unpacked, archive, info) if is_file else None
            entries.append(Entry(kept, info.file_size, read))
    return _without_environments(entries)


def _without_environments(entries: list[Entry]) -> list[Entry]:
    """Drops virtual environments, but not the work of someone who made one in their own folder."""
    for top in {entry.parts[:-1] for entry in entries if entry.parts[-1] == "pyvenv.cfg"}:
        depth = len(top)
        work = [
            entry
            for entry in entries
            if entry.parts[:depth] == top != entry.parts
            and entry.parts[depth].lower() not in _OF_AN_ENVIRONMENT
        ]
        entries = [entry for entry in entries if entry.parts[:depth] != top] + work
    return entries


def _name_of(info: zipfile.ZipInfo) -> str:
    if not info.flag_bits & _NAMES_IN_UTF_8:
        with suppress(UnicodeError):  # A Mac writes UTF-8, and doesn't say so.
            return info.filename.encode("cp437").decode()
    return info.filename


def _unpacked(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    if info.flag_bits & _ENCRYPTED:
        raise InputError("it needs a password")
    # Python can't keep the other methods to the size that the zip declares.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("it is compressed by another method than deflate")
    try:
        with archive.open(info) as member:
            return member.read(info.file_size + 1)
    except _ZIP_ERRORS:
        raise InputError("it is damaged") from None


def portable(name: str) -> str:
    """Returns a name that every system takes for an ordinary file in the current folder."""
    name = re.sub(r'[\x00-\x1f<>:"/\\|?*\ud800-\udfff]', "_", name).rstrip(". ") or "_"
    return f"_{name}" if re.match(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", name, re.I) else name

"""Lists the files of a folder or a zip in one way, without unpacking any."""

import os
import re
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO

from editor.formats.atomic import cause
from editor.game.errors import InputError

_LEFTOVERS = {
    "__MACOSX",
    "__pycache__",
    "site-packages",
    "node_modules",
    "Thumbs.db",
    "desktop.ini",
}
_NAMES_IN_UTF_8, _ENCRYPTED = 0x800, 0x1
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)


@dataclass(frozen=True, slots=True)
class Entry:
    parts: tuple[str, ...]
    """The folders and the name. None of them is `..`, a drive or empty."""
    size: int
    read: Callable[[], bytes] | None
    """This is None for a folder. It raises InputError."""

    @property
    def suffix(self) -> str:
        return os.path.splitext(self.parts[-1])[1].lower()  # noqa: PTH122

    def at(self, *parts: str) -> "Entry":
        return replace(self, parts=parts)


def _is_leftover(name: str) -> bool:
    return name.startswith(".") or name in _LEFTOVERS


def folder_entries(top: Path, ignored: Path | None = None) -> list[Entry]:
    """Leaves out links, hidden files, caches, virtual environments and the `ignored` folder."""
    entries: list[Entry] = []
    for parent, folders, names in os.walk(top):
        here = Path(parent)
        folders[:] = [
            name
            for name in folders
            if not (_is_leftover(name) or os.path.exists(here / name / "pyvenv.cfg"))
            and (here / name).resolve() != ignored
        ]
        parts = here.relative_to(top).parts
        entries += (Entry((*parts, name), 0, None) for name in folders)
        for name in names:
            if not (_is_leftover(name) or (here / name).is_symlink()) and os.path.isfile(
                here / name
            ):
                entries.append(file_entry(here / name).at(*parts, name))
    return entries


def file_entry(path: Path) -> Entry:
    def read() -> bytes:
        try:
            return path.read_bytes()
        except OSError as error:
            raise InputError(cause(error)) from None

    return Entry((path.name,), path.stat().st_size, read)


def zip_entries(file: IO[bytes]) -> list[Entry]:
    """The file has to stay open while they are read. Raises InputError."""
    try:
        archive = zipfile.ZipFile(file)
    except _ZIP_ERRORS:
        raise InputError("it is no zip, or a damaged one") from None
    entries = []
    for info in archive.infolist():
        name = _name_of(info).replace("\\", "/")
        parts = tuple(part for part in name.split("/") if part.strip(". "))
        if parts and not any(map(_is_leftover, parts)):
            read = None if name.endswith("/") else partial(_unpacked, archive, info)
            entries.append(Entry(parts, info.file_size, read))
    environments = {entry.parts[:-1] for entry in entries if entry.parts[-1] == "pyvenv.cfg"}
    return [
        e for e in entries if not any(e.parts[: len(top)] == top for top in environments if top)
    ]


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

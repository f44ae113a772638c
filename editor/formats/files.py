"""Reads and writes level files on disk. Every failure is an InputError that names the cause."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from editor.formats.atomic import cause, write_atomically
from editor.formats.catalogue import CATALOGUE, FORMATS
from editor.formats.errors import SourceError
from editor.formats.format import Format
from editor.formats.loaded import Loaded, Pack
from editor.formats.reading import format_of, read_bytes
from editor.formats.source import MAX_FILE_BYTES, Source
from editor.game.errors import InputError
from editor.game.level import Level
from editor.resources import resource_folder

SUFFIXES = tuple(
    suffix for each in CATALOGUE.values() if each.in_folders for suffix in each.suffixes
)
"""Folders are searched for these."""
OPENABLE_SUFFIXES = tuple(suffix for each in CATALOGUE.values() for suffix in each.suffixes)
_TABLE_MAKERS = {
    "file,index,name,attempts,": "results",
    "file,index,name,": "check",
    "folder,levels,": "check",
    "solver,level,": "compare",
    "name,id,points,out_of,": "mark",
    "level,benchmark,": "the gallery",
    "generation,levels,": "Generations",
}


def natural_order(name: str) -> list[str | int]:
    """Returns a sort key that puts level-2 before level-10."""
    parts = re.split(r"([0-9]+)", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def level_files(folder: Path) -> list[Path]:
    """Returns the level files at any depth, less hidden ones, our CSV reports and results."""

    def refuse(error: OSError) -> None:
        raise InputError(f"{cause(error)}: {error.filename}")

    paths = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths += [Path(parent, name) for name in names if not name.startswith(".")]
    levels = (
        path
        for path in paths
        if path.suffix.lower() in SUFFIXES and path.is_file()
        if not is_table(path) and not is_for_a_feature(path)
    )
    return sorted(levels, key=lambda path: natural_order(str(path)))


def raw_bytes(path: Path) -> bytes:
    with _as_input_error(), path.open("rb") as file:
        return file.read(MAX_FILE_BYTES + 1)


def whole_bytes(path: Path) -> bytes:
    """Reads past the limit on a level file, as a long GIF needs."""
    with _as_input_error():
        return path.read_bytes()


@contextmanager
def text_of(path: Path | str) -> Iterator[str]:
    """Yields the text of a route, a trace or a rubric. A refusal of it names any bad byte."""
    source = Source(raw_bytes(Path(path)))
    with source.naming_bad_bytes():
        yield source.text


def load(path: Path) -> Loaded:
    return read_bytes(raw_bytes(path))


def write(path: Path, data: bytes) -> None:
    with _as_input_error():
        write_atomically(path, data)


def export(levels: Sequence[Level], path: Path, file_format: Format) -> bytes:
    """Writes the levels, and the format's companion file if it is missing. Returns the bytes."""
    data = file_format.encode(levels)
    if (name := file_format.companion) and not os.path.lexists(path.with_name(name)):
        write(path.with_name(name), (resource_folder("assets") / name).read_bytes())
    write(path, data)
    return data


def save(level: Level, path: Path) -> bytes:
    return export([level], path, FORMATS["level"])


def encode_pack(contents: Pack, file_format: Format) -> tuple[bytes, Loaded]:
    """Returns the pack's bytes, and the pack as read back. Refuses one too large to read."""
    assert file_format.write_pack
    data = file_format.write_pack(contents)
    try:
        return data, read_bytes(data)
    except SourceError as error:
        raise InputError(error.about("the pack")) from None


def is_same(one: str | Path, other: str | Path) -> bool:
    try:
        return Path(one).samefile(other)
    except (OSError, ValueError):
        return False


def has_content(path: Path) -> bool:
    return os.path.isfile(path) and path.stat().st_size > 0


def table_maker(path: Path) -> str:
    """Names what writes CSV reports that start as this file does, or returns ""."""
    try:
        with path.open("rb") as file:
            start = file.read(100)
    except OSError:
        return ""
    makers = _TABLE_MAKERS.items()
    return next((by for header, by in makers if start.startswith(header.encode("utf-8-sig"))), "")


def is_table(path: Path) -> bool:
    return bool(table_maker(path))


def is_for_a_feature(path: Path) -> bool:
    """Tells whether the file is of a kind that holds no levels, as a playtest's results are."""
    try:
        source = Source(raw_bytes(path))
        claimed = any(x.recognises(source) for x in CATALOGUE.values() if not x.holds_levels)
        return claimed and not format_of(source).holds_levels
    except InputError:
        return False


def make_folder(path: Path) -> None:
    with _as_input_error("its folder can't be made: "):
        path.mkdir(parents=True, exist_ok=True)


@contextmanager
def _as_input_error(prefix: str = "") -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise InputError(prefix + cause(error)) from None

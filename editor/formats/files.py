"""Reading and saving level files. Every failure is an InputError that names the cause."""

import codecs
import re
from pathlib import Path

from editor.formats import level_json
from editor.formats.atomic import cause, write_atomically
from editor.formats.loaded import Loaded
from editor.game.errors import InputError
from editor.game.level import Level

MAX_FILE_BYTES = 32 * 1024 * 1024
SUFFIXES = (".json",)


def natural_order(name: str) -> list[str | int]:
    """A sort key that puts level-2 before level-10."""
    parts = re.split(r"([0-9]+)", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def load(path: Path) -> Loaded:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(cause(error)) from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError("the file is larger than the limit of 32 MB")
    text = _decode(data)
    if not text.strip():
        raise InputError("the file is empty")
    return level_json.read(text)


def _decode(data: bytes) -> str:
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("the file is not UTF-8 text") from None


def save(level: Level, path: Path) -> None:
    try:
        write_atomically(path, level_json.write(level))
    except (OSError, ValueError) as error:
        raise InputError(cause(error)) from None

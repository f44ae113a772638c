"""Telling formats apart. The content decides, never the file's name, so pasting works too."""

import re
from dataclasses import replace

from editor.formats import comments, json_text, nested, npy, plain, python_text, tiled
from editor.formats.decoding import decode
from editor.formats.loaded import Loaded
from editor.game.errors import InputError

MAX_FILE_BYTES = 32 * 1024 * 1024
_OTHER_FILES = {
    b"PK\x03\x04": "a zip archive (such as .xlsx or .npz); save the level as CSV or .npy",
    b"\x1f\x8b": "compressed with gzip; unpack it first",
    b"\x89PNG": "a picture, not a level",
    b"GIF8": "a picture, not a level",
    b"\x80\x04": "a Python pickle, which is never opened; save the level as JSON or .npy",
}
_NESTED_LISTS = re.compile(r"[\[(]\s{0,200}(?:#.{0,200}\s{1,200})?[\[(]|=\s{0,9}[\w.]{0,20}[\[({]")


def read_bytes(data: bytes) -> Loaded:
    if len(data) > MAX_FILE_BYTES:
        raise InputError("the file is larger than the limit of 32 MB")
    for magic, what in _OTHER_FILES.items():
        if data.startswith(magic):
            raise InputError(f"the file is {what}")
    loaded = npy.read(data) if data.startswith(npy.MAGIC) else _read_text(_tidied(decode(data)))
    many = len(loaded.levels) > 1
    return replace(loaded, holds_more=f"a set of {len(loaded.levels):,} levels") if many else loaded


def _tidied(text: str) -> str:
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if "\0" in text:
        raise InputError("the file is neither text nor a .npy array")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _read_text(text: str) -> Loaded:
    if not text.strip():
        raise InputError("the file is empty")
    code = comments.without_comment_lines(text)
    start = code.lstrip()[:20_000]
    has_rows = comments.is_mostly_rows(text[:20_000])
    if start.startswith("<") and ("<map" in start or not has_rows):
        return tiled.read_tmx(text)
    if re.match(r"\{|\[\s*(?:[-\d\[\]{\"']|\w+[.(]|#|$)", start):
        try:
            loaded = _read_json(code)
        except json_text.NotJson:
            if '"format_version"' in code:
                raise
            return plain.read(text) if has_rows else python_text.read(code)
        # Saving in place would drop the comments.
        return (
            loaded
            if code == text
            else replace(loaded, own_format=False, holds_more="a file with comments")
        )
    if not has_rows and (_NESTED_LISTS.search(start) or "import " in start):
        return python_text.read(code)
    return plain.read(text)


def _read_json(text: str) -> Loaded:
    values = json_text.values(text)
    if len(values) > 1:
        return nested.several([values] if not nested.looks_like_levels(values[0]) else values)
    return tiled.read_tmj(values[0]) if tiled.is_map(values[0]) else nested.levels_in(values[0])

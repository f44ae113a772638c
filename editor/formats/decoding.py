"""Bytes into text."""

import json
import re

from editor.game.errors import InputError

_KEPT_WORDS = re.compile(r"""format_version(?:\\?"|&quot;)|["']name["']\s*:""", re.IGNORECASE)
# Tiles are ASCII, so Latin-1 serves for a title in any other code page. UTF-16 without a mark is
# not offered, as any short file reads as Chinese in it: its tiles arrive with NULs between them.
_LONE_NUL = re.compile(r"(?<!\0)\0(?!\0)")
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
_ANY_MESS = 1e9  # A level is no prose, and the library would call it noise.


def decode(data: bytes) -> str:
    """A name or notes would be saved again, so a file that has them is never guessed at."""
    encoding = json.detect_encoding(data)
    if _KEPT_WORDS.search(data.decode(encoding, "ignore")):
        return _strictly(data, encoding)
    from charset_normalizer import from_bytes

    text = str(from_bytes(data, cp_isolation=_ENCODINGS, threshold=_ANY_MESS).best())
    return _LONE_NUL.sub("", text)


def _strictly(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding, "ignore").count("\n") + 1
        name = "-".join(encoding.upper().split("-")[:2])
        raise InputError(
            f"line {line} holds a byte that is not {name} (0x{error.object[error.start]:02X}); "
            "correct it, or save the file as UTF-8"
        ) from None

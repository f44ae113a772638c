"""Turns the bytes of a user's file into text. Every reader goes through `decode`.

The standard library tells UTF-8, UTF-16 and UTF-32 apart by the first four bytes, as it does for
`json.loads`. No code page is guessed: the libraries that guess take a small level for Chinese or
for binary data, and a wrong guess would garble a name unseen.
"""

import json
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Decoded:
    text: str
    """A byte that can't be read stands here as U+FFFD."""
    encoding: str = "utf-8"
    fault: str = ""
    """This tells the user where the first such byte is and what to do, or is empty."""


def decode(data: bytes) -> Decoded:
    """Returns the text of any bytes. The caller decides whether a fault matters."""
    encoding = json.detect_encoding(data)
    try:
        return Decoded(data.decode(encoding), encoding)
    except UnicodeDecodeError as error:
        return Decoded(data.decode(encoding, "replace"), encoding, _fault(error))


def _fault(error: UnicodeDecodeError) -> str:
    line = error.object[: error.start].decode(error.encoding, "ignore").count("\n") + 1
    name = "-".join(error.encoding.upper().split("-")[:2])
    return (
        f"line {line} holds a byte that is not {name} (0x{error.object[error.start]:02X}); "
        "correct it, or save the file as UTF-8"
    )

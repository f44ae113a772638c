"""Wraps a file's bytes for the formats, with views of them that are each computed once."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from editor.formats import comments, json_text
from editor.formats.decoding import Decoded, decode
from editor.formats.errors import SourceError
from editor.game.errors import InputError
from editor.game.grid import MAX_SIDE

MAX_FILE_BYTES = 32 * 1024 * 1024
_SAMPLE_LENGTH = 20_000
_MOST_LINES = 130_000
_LONGEST_LINE = 40 * MAX_SIDE
_LONGEST_TEXT = 4_000_000
_OPENS_A_VALUE = re.compile(r"\{|\[\s*(?:[-\d\[\]{\"']|\w+[.(]|#|$)")
_FENCED = re.compile(r"\s*```\w* *(\n\s*\{.*\n)```\s*", re.DOTALL)
_OTHER_FILES = {
    b"PK\x03\x04": "a zip archive (such as .xlsx or .npz); save the level as CSV or .npy",
    b"\x1f\x8b": "compressed with gzip; unpack it first",
    b"\x89PNG": "a picture, not a level",
    b"GIF8": "a picture, not a level",
    b"\x80\x04": "a Python pickle, which is never opened; save the level as JSON or .npy",
}


class Source:
    """Holds a file's bytes, or pasted text, with the views that the formats' readers share.

    Every view but `data` and `decoded` raises InputError if the file is not text.
    """

    def __init__(self, data: bytes, pasted: str | None = None) -> None:
        if len(data) > MAX_FILE_BYTES:
            raise SourceError("is larger than the limit of 32 MB")
        self.data, self._pasted = data, pasted

    @cached_property
    def decoded(self) -> Decoded:
        return decode(self.data) if self._pasted is None else Decoded(self._pasted)

    @cached_property
    def text(self) -> str:
        """Returns the decoded text, with plain newlines and without a chat's fence around JSON."""
        for magic, kind in _OTHER_FILES.items():
            if self.data.startswith(magic):
                raise SourceError(f"is {kind}")
        # Tiles are ASCII, so a title in some other code page may be garbled without harm.
        text = self.decoded.text.lstrip("\ufeff").rstrip("\0\x1a")
        if "\0" in text:
            raise SourceError("is neither text nor a .npy array")
        if not text.strip():
            raise SourceError("is empty")
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        return fenced[1] if (fenced := _FENCED.fullmatch(text)) else text

    def check_encoding(self) -> None:
        """Raises InputError unless every byte is valid UTF-8, UTF-16 or UTF-32."""
        if self.decoded.fault:
            raise InputError(self.decoded.fault)

    @contextmanager
    def naming_bad_bytes(self) -> Iterator[None]:
        """Adds the first unreadable byte to a refusal of the text, since it may be the cause."""
        try:
            yield
        except InputError as error:
            is_text = not isinstance(error, SourceError) and "\0" not in self.decoded.text
            if is_text and self.decoded.fault:
                error.args = (f"{error} ({self.decoded.fault})",)
            raise

    @cached_property
    def lines(self) -> list[str]:
        return lines_of(self.text)

    @cached_property
    def code(self) -> str:
        """Returns the text with its comment lines blanked."""
        return comments.without_comment_lines(self.text)

    @cached_property
    def opening(self) -> str:
        return self.code.lstrip()[:_SAMPLE_LENGTH]

    @cached_property
    def opens_with_a_bracket(self) -> bool:
        return bool(_OPENS_A_VALUE.match(self.opening))

    @cached_property
    def is_mostly_rows(self) -> bool:
        return comments.is_mostly_rows(self.text[:_SAMPLE_LENGTH])

    @cached_property
    def json_values(self) -> list[Any]:
        """Returns the JSON values, or [] if it isn't JSON. Raises if it is a damaged level file."""
        try:
            values = json_text.values(self.code) if self.opens_with_a_bracket else []
        except json_text.NotJson:
            if '"format_version"' in self.code:
                raise
            return []
        # A title such as {"seed": 3} is JSON, and the rows below it pass for numbers or comments.
        only_a_title = (
            bool(values)
            and (isinstance(values[-1], int | float) or self.code != self.text)
            and self.is_mostly_rows
        )
        return [] if only_a_title else values

    @property
    def json_object(self) -> dict[str, Any]:
        """Returns the file's one JSON object, or {} if it holds anything else."""
        values = self.json_values
        return values[0] if len(values) == 1 and isinstance(values[0], dict) else {}


def lines_of(text: str) -> list[str]:
    if len(text) > _LONGEST_TEXT or text.count("\n") > _MOST_LINES:
        raise InputError("text is read up to 4 MB or 130,000 lines; save a set this large as .npy")
    lines = text.replace("\N{NO-BREAK SPACE}", " ").split("\n")
    if max(map(len, lines)) > _LONGEST_LINE:
        raise InputError(f"a line is too long to be a row; the limit is {MAX_SIDE} tiles")
    return lines

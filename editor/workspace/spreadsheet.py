"""Tables, and the text in their cells, as a spreadsheet should read them."""

import csv
import io
import re
from collections.abc import Iterable

from editor.game.words import displayable

_VALUE_IN_WORDS = re.compile(
    r"true|false|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-\d ,./]+", re.IGNORECASE
)


def as_text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from taking it for a formula, a number or a date."""
    text = displayable(text)
    wordy = (text[:1].isalpha() or text[:1] in "/_") and not _VALUE_IN_WORDS.fullmatch(text)
    return text if wordy else f"'{text}"


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    stream = io.StringIO()
    csv.writer(stream).writerows(rows)
    return stream.getvalue().encode("utf-8-sig")  # The mark tells Excel that it is UTF-8.

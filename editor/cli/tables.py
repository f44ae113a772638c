"""The tables that `--csv` writes, for a spreadsheet to open."""

import csv
import io
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from editor.formats.gathering import is_table
from editor.game.errors import InputError
from editor.game.words import displayable

_VALUE_IN_WORDS = re.compile(
    r"true|false|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-\d ,./]+", re.IGNORECASE
)


def encoded(columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> bytes:
    stream = io.StringIO()
    writer = csv.DictWriter(stream, columns)
    writer.writeheader()
    for row in rows:
        writer.writerow({k: _as_text(v) if isinstance(v, str) else v for k, v in row.items()})
    return stream.getvalue().encode("utf-8-sig")  # The mark tells Excel that it is UTF-8.


def _as_text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from taking it for a formula, a number or a date."""
    text = displayable(text)
    wordy = (text[:1].isalpha() or text[:1] in "/_") and not _VALUE_IN_WORDS.fullmatch(text)
    return text if wordy else f"'{text}"


def check_replaceable(path: Path) -> None:
    """Before any work: a table takes the place only of an earlier one."""
    if os.path.isfile(path) and path.stat().st_size and not is_table(path):
        raise InputError(f"{path}: it is not an earlier table; choose another name")

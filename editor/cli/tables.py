"""The tables that `--csv` writes, for a spreadsheet to open."""

import csv
import io
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from editor.formats.gathering import is_table
from editor.game.errors import InputError
from editor.workspace.spreadsheet import as_text


def encoded(columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> bytes:
    stream = io.StringIO()
    writer = csv.DictWriter(stream, columns)
    writer.writeheader()
    for row in rows:
        writer.writerow({k: as_text(v) if isinstance(v, str) else v for k, v in row.items()})
    return stream.getvalue().encode("utf-8-sig")  # The mark tells Excel that it is UTF-8.


def check_replaceable(path: Path) -> None:
    """Before any work: a table takes the place only of an earlier one."""
    if os.path.isfile(path) and path.stat().st_size and not is_table(path):
        raise InputError(f"{path}: it is not an earlier table; choose another name")

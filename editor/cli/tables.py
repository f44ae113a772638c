"""The tables that `--csv` writes, for a spreadsheet to open."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from editor.formats.files import is_table
from editor.game.errors import InputError
from editor.workspace.storage.spreadsheet import as_csv, as_text


def encoded(columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> bytes:
    cells = ([row.get(column) for column in columns] for row in rows)
    guarded = ([as_text(v) if isinstance(v, str) else v for v in row] for row in cells)
    return as_csv([columns, *guarded])


def check_replaceable(path: Path) -> None:
    """Before any work: a table takes the place only of an earlier one."""
    if os.path.isfile(path) and path.stat().st_size and not is_table(path):
        raise InputError(f"{path}: it is not an earlier table; choose another name")

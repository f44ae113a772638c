"""Writes the CSV tables that `--csv` asks for, for a spreadsheet to open."""

import argparse
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from editor.cli import common, paths
from editor.cli.writing import Writer
from editor.workspace.storage.spreadsheet import as_csv, as_text


def add_output_options(parser: argparse.ArgumentParser, unit: str) -> None:
    parser.add_argument("--json", action="store_true", help=f"print one line of JSON a {unit}")
    meaning = f"also write a row a {unit} to FILE"
    parser.add_argument("--csv", type=paths.out_file, metavar="FILE", help=meaning)
    common.add_force_option(parser)


def save(writer: Writer, path: Path | None, rows: Sequence[Mapping[str, Any]]) -> None:
    """Writes the rows under their keys, unless there is no path or no row."""
    if path and rows:
        writer.write(path, _encoded(rows))


def _encoded(rows: Sequence[Mapping[str, Any]]) -> bytes:
    cells = ([as_text(v) if isinstance(v, str) else v for v in row.values()] for row in rows)
    return as_csv([rows[0].keys(), *cells])

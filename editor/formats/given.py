"""Reads files that hold a route or a search trace."""

from pathlib import Path

from editor.formats import files
from editor.formats.source import Source


def read_text(path: Path | str) -> str:
    return Source(files.raw_bytes(Path(path))).text

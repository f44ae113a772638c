"""Files that hold a route or a search, not a level."""

from pathlib import Path

from editor.formats import files
from editor.formats.errors import SourceError
from editor.formats.reading import MAX_FILE_BYTES
from editor.formats.source import Source


def read_text(path: Path | str) -> str:
    data = files.raw_bytes(Path(path))
    if len(data) > MAX_FILE_BYTES:
        raise SourceError("is larger than the limit of 32 MB")
    return Source(data).text

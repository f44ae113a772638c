"""One level, and ways to spell it."""

import io

import numpy as np

from editor.formats.reading import read_bytes
from editor.formats.writing import FORMATS
from tests.corpus import PUBLISHED, content_of, level_of

LEVEL = level_of(PUBLISHED)
ROWS = content_of(PUBLISHED)
ARRAY = np.array(ROWS)
ENGINE = FORMATS["text"].encode([LEVEL]).decode()


def read(text):
    return read_bytes(text if isinstance(text, bytes) else text.encode())


def grids(text):
    return [level.grid for level in read(text).levels]


def table(separator, cell="{}", rows=ROWS):
    return "".join(separator.join(map(cell.format, row)) + "\n" for row in rows)


def npy(array):
    np.save(stream := io.BytesIO(), array)
    return stream.getvalue()

"""One level, and ways to spell it."""

import base64
import io
import struct

import numpy as np

from editor.formats.catalogue import FORMATS
from editor.formats.reading import read_bytes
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


def tmx(data, size='width="8" height="12"', infinite=0, first=1):
    return (
        f'<map {size} infinite="{infinite}"><tileset firstgid="{first}" source="x.tsx"/>'
        f"<layer {size}>{data}</layer></map>"
    )


def packed(compression, compress, raw=None):
    raw = raw or struct.pack("<96I", *(tile + 1 for tile in LEVEL.grid.tiles))
    text = base64.b64encode(compress(raw)).decode()
    return tmx(f'<data encoding="base64" compression="{compression}">{text}</data>')

"""Reads and writes NumPy's .npy files. The header is checked first, and nothing is unpickled."""

import io
import math
import warnings
from collections.abc import Sequence

from editor.formats.errors import SourceError
from editor.formats.format import Format
from editor.formats.loaded import Loaded, check_count, from_grids
from editor.game.errors import InputError
from editor.game.grid import Grid
from editor.game.level import Level

MAGIC = b"\x93NUMPY"


def read(data: bytes) -> Loaded:
    """Reads every array in the file, since repeated calls of `np.save` on an open file append."""
    stream = io.BytesIO(data)
    grids, remark = _next_array(data, stream)
    while stream.tell() < len(data):
        if not data.startswith(MAGIC, stream.tell()):
            raise SourceError("holds more data than its header promises")
        grids += _next_array(data, stream)[0]
        check_count(len(grids))
    return from_grids(grids, remark)


def _next_array(data: bytes, stream: io.BytesIO) -> tuple[list[Grid], str]:
    import numpy as np

    from editor.formats import arrays

    try:
        with warnings.catch_warnings(action="ignore"):
            if np.lib.format.read_magic(stream) == (1, 0):
                shape, fortran, kind = np.lib.format.read_array_header_1_0(stream)
            else:
                shape, fortran, kind = np.lib.format.read_array_header_2_0(stream)
    except Exception:  # NumPy parses the header as Python, and lets out whatever that raises.
        raise InputError("the .npy file's header is damaged") from None
    if kind.hasobject:
        raise SourceError("holds Python objects, not numbers; save it with dtype=int")
    if kind.kind not in "biuf":
        raise InputError(f"the array holds {kind.name} values, not numbers")
    if len(shape) < 2 or min(shape) < 1:
        raise InputError(f"the array has shape {shape}; a level is (height, width)")
    if math.prod(shape) * kind.itemsize > len(data) - stream.tell():
        raise SourceError("ends before the tiles that its header promises")
    flat = np.frombuffer(data, kind, math.prod(shape), stream.tell())
    stream.seek(flat.nbytes, io.SEEK_CUR)
    return arrays.grids_and_remark(flat.reshape(shape, order="F" if fortran else "C"))


def write(levels: Sequence[Level]) -> bytes:
    import numpy as np

    if len({level.grid.size for level in levels}) > 1:
        raise InputError("levels of different sizes can't be one array")
    stack = np.array([level.grid.rows() for level in levels], np.int64)
    stream = io.BytesIO()
    np.save(stream, stack[0] if len(levels) == 1 else stack)
    return stream.getvalue()


FORMAT = Format(
    "NumPy array",
    (".npy",),
    recognises=lambda source: source.data.startswith(MAGIC),
    read=lambda source: read(source.data),
    write_many=write,
)

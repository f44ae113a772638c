"""Flattens a Tiled map's layers into the tiles that Tiled shows."""

import base64
import io
import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from editor.game.errors import InputError, quoted
from editor.game.grid import MAX_SIDE, Cell, check_size
from editor.game.words import counted

MOST_TILES = 64 * MAX_SIDE * MAX_SIDE
WITHOUT_FLIPS = 0x0FFFFFFF
_OTHER_KINDS = {"objectgroup": "objects", "imagelayer": "an image"}
_MOST_NAMED = 4


@dataclass(frozen=True, slots=True)
class _Layer:
    data: dict[str, Any]
    offset: tuple[float, float] = (0, 0)
    """The offset is in pixels, and includes those of the layer's groups."""
    left_out_as: str = ""

    @property
    def name(self) -> str:
        return quoted(self.data.get("name", ""))


def flattened(data: dict[str, Any], infinite: bool) -> tuple[dict[Cell, int], list[str]]:
    """Returns the topmost global tile id (gid) of each cell that has one, and remarks."""
    layers = list(_layers(_Layer(data)))
    shown = [layer for layer in layers if not layer.left_out_as]
    if not shown:
        raise InputError("the map has no visible tile layer")
    _check_total_size([part for layer in shown for part in _chunks(layer, infinite)])
    painted = [(layer, gids) for layer in shown if (gids := _cells(layer, infinite))]
    remarks = [f"{len(shown)} tile layers were merged."] if len(shown) > 1 else []
    if left_out := [f"{each.name} ({each.left_out_as})" for each in layers if each.left_out_as]:
        named = ", ".join(left_out[:_MOST_NAMED]) + (" and more" if left_out[_MOST_NAMED:] else "")
        remarks.append(f"Left out {counted(len(left_out), 'layer')}: {named}.")
    try:
        placed = [_with_offset(layer, gids, data, infinite) for layer, gids in painted]
    except InputError:
        if len({layer.offset for layer, _ in painted}) > 1:
            raise
        placed = [gids for _, gids in painted]
        remarks.append("The offset that all its tiles share was ignored.")
    return {cell: gid for gids in placed for cell, gid in gids.items()}, remarks


def _layers(group: _Layer) -> Iterator[_Layer]:
    for data in group.data.get("layers", ()):
        x, y = group.offset
        offset = x + float(data.get("offsetx", 0)), y + float(data.get("offsety", 0))
        layer = _Layer(data, offset, group.left_out_as or _why_left_out(data))
        yield from _layers(layer) if data.get("type") == "group" else [layer]


def _why_left_out(data: dict[str, Any]) -> str:
    if not data.get("visible", True):
        return "hidden"
    tint = data.get("tintcolor", "")
    if float(data.get("opacity", 1)) <= 0 or (len(tint) == len("#AARRGGBB") and tint[1:3] == "00"):
        return "transparent"
    kind = data.get("type", "tilelayer")
    return "" if kind in ("tilelayer", "group") else _OTHER_KINDS.get(kind, "no tiles")


def _chunks(layer: _Layer, infinite: bool) -> list[dict[str, Any]]:
    return list(layer.data.get("chunks", ())) if infinite else [layer.data]


def _check_total_size(parts: list[dict[str, Any]]) -> None:
    room = MOST_TILES
    for part in parts:
        width, height = int(part["width"]), int(part["height"])
        check_size(width, height)
        room -= max(256, width * height)
        if room < 0 or min(width, height) < 1:
            raise InputError("the map holds too many layers or chunks, or an empty one")


def _cells(layer: _Layer, infinite: bool) -> dict[Cell, int]:
    cells = {}
    for part in _chunks(layer, infinite):
        width, height = int(part["width"]), int(part["height"])
        left, top = int(part.get("x", 0)), int(part.get("y", 0))
        gids = _gids(part["data"], layer.data.get("compression"), width * height)
        for index, gid in enumerate(gids):
            if gid & WITHOUT_FLIPS:
                cells[left + index % width, top + index // width] = gid & WITHOUT_FLIPS
    return cells


def _with_offset(
    layer: _Layer, gids: dict[Cell, int], data: dict[str, Any], infinite: bool
) -> dict[Cell, int]:
    if any(layer.offset):
        x, y = layer.offset
        across, down = x / int(data["tilewidth"]), y / int(data["tileheight"])
        if not (across.is_integer() and down.is_integer()):
            raise InputError(
                f"layer {layer.name} is offset by {x:g}, {y:g} pixels, which is not whole tiles, "
                "so it is unclear where its tiles lie"
            )
        gids = {(x + int(across), y + int(down)): gid for (x, y), gid in gids.items()}
    columns, rows = range(int(data["width"])), range(int(data["height"]))
    if not infinite and any(layer.offset) and not all(x in columns and y in rows for x, y in gids):
        raise InputError(f"the offset of layer {layer.name} moves tiles off the map")
    return gids


def _gids(data: Any, compression: str | None, count: int) -> list[int]:
    """Returns a layer's global tile ids, from a list or from Tiled's base64 text."""
    if isinstance(data, str):
        raw = _decompressed(base64.b64decode(data), compression, 4 * count + 1)
        data = struct.unpack(f"<{count}I", raw) if len(raw) == 4 * count else ()
    if len(data) != count:
        raise InputError(f"a layer's data is not the {count:,} tiles that its size promises")
    return [int(gid) for gid in data]


def _decompressed(raw: bytes, compression: str | None, most: int) -> bytes:
    if compression in ("zlib", "gzip"):
        return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(raw, most)
    if compression == "zstd":
        import zstandard

        try:
            return zstandard.ZstdDecompressor().stream_reader(io.BytesIO(raw)).read(most)
        except zstandard.ZstdError as error:
            raise ValueError(error) from None
    if compression:
        raise InputError(f"the map uses the unknown compression {quoted(compression)}")
    return raw

"""Reads the levels in a NumPy array."""

import math
from typing import Any

import numpy as np

from editor.formats.channels import Array, without_channels
from editor.formats.errors import numbering_errors
from editor.formats.loaded import Loaded, check_count, from_grids, is_benchmark_size
from editor.game.errors import InputError
from editor.game.grid import Grid, check_size
from editor.game.tiles import Tile


def grids_and_remark(array: Array) -> tuple[list[Grid], str]:
    if array.ndim > 2 and (collapsed := without_channels(array)):
        tiles, remark = collapsed
        return _grids(tiles), remark
    height, width = array.shape[-2:]
    if array.ndim > 3 and array.shape[-3] > 1 and not is_benchmark_size(width, height):
        raise InputError(
            f"the array has shape {array.shape}; a level is (height, width), "
            f"with one channel or {len(Tile)} one-hot channels at most"
        )
    return _grids(array), ""


def from_lists(lists: list[Any]) -> Loaded | None:
    """Reads nested lists that make an array with a channel axis. Returns None for any others."""
    try:
        array: Array = np.array(lists, float)
    except (ValueError, TypeError, OverflowError):
        return None
    if not array.size or not (collapsed := without_channels(array)):
        return None
    tiles, remark = collapsed
    first: Any = lists
    while isinstance(first, list):
        first = first[0]
    if isinstance(first, bool) and array.shape[-1] == 1 and tiles.dtype == array.dtype:
        tiles = tiles.astype(bool)
    return from_grids(_grids(tiles), remark)


def _grids(array: Array) -> list[Grid]:
    if array.dtype == bool:
        raise InputError("the array holds bool values that are not one-hot, so they name no tiles")
    height, width = array.shape[-2:]
    check_size(width, height)
    check_count(math.prod(array.shape[:-2]))
    stack = array.reshape(-1, height, width)
    with np.errstate(invalid="ignore"):
        tiles = stack.astype(np.uint8)
    is_invalid = (tiles != stack) | (tiles >= len(Tile))
    for index in np.flatnonzero(is_invalid.any(axis=(1, 2))):
        with numbering_errors(int(index) + 1, len(stack)):
            Grid.from_rows(stack[index])  # It raises an error that names the tile.
    return [Grid(width, height, level.tobytes()) for level in tiles]

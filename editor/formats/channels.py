"""Reads arrays with a channel axis, which neural networks take and give."""

import numpy as np
from numpy.typing import NDArray

from editor.formats.loaded import is_benchmark_size
from editor.game.errors import InputError
from editor.game.tiles import Tile

Array = NDArray[np.number | np.bool_]
_AXES = {-3: "first", -1: "last"}
# With fewer channels or cells, a stack of levels drawn in 0 and 1 can look one-hot by chance.
_FEWEST_CHANNELS, _FEWEST_CELLS = 4, 16


def without_channels(array: Array) -> tuple[Array, str] | None:
    """Returns the tiles and a remark, or None if the last two axes already are rows and columns.

    The values decide, since the shape (12, 8, 8) fits twelve square levels or one one-hot level.
    """
    if array.shape[-1] == 1 and min(array.shape[-3:-1]) > 1 and not _are_corridors(array):
        return array[..., 0], "The array's last axis was taken as a single channel."
    if not 0 <= float(array.min()) <= float(array.max()) <= 1:
        return None
    one_hot = {
        axis: array.argmax(axis)
        for axis in _AXES
        if array.shape[axis] == len(Tile) and _is_one_hot(array, axis).all()
    }
    if not one_hot:
        for axis in _AXES:
            _refuse_near_miss(array, axis)
        return None
    if len(one_hot) > 1 and not np.array_equal(*one_hot.values()):
        one_hot = {
            axis: tiles
            for axis, tiles in one_hot.items()
            if is_benchmark_size(tiles.shape[-1], tiles.shape[-2])
        }
        if len(one_hot) != 1:
            raise InputError(
                "it is unclear whether the one-hot channels come first or last; "
                "save array.argmax(axis) instead"
            )
    axis, tiles = one_hot.popitem()
    return tiles, f"The array was read as one-hot, with its channels {_AXES[axis]}."


def _are_corridors(array: Array) -> bool:
    """Tells whether the array stacks levels one tile wide, each with one player and one exit."""
    return all(((array == end).sum(axis=(-2, -1)) == 1).all() for end in (Tile.PLAYER, Tile.EXIT))


def _is_one_hot(array: Array, axis: int) -> NDArray[np.bool_]:
    """Returns a mask of the cells that have one 1, and otherwise 0, along the axis."""
    return np.asarray(((array == 1).sum(axis) == 1) & ((array != 0).sum(axis) == 1))


def _refuse_near_miss(array: Array, axis: int) -> None:
    """Raises InputError if the array is almost one-hot, so that it isn't misread as a stack."""
    channels = array.shape[axis]
    if channels < _FEWEST_CHANNELS or array.size < channels * _FEWEST_CELLS:
        return
    proper, totals = _is_one_hot(array, axis), array.sum(axis, dtype=float)
    if not proper.all() and np.allclose(totals, 1, atol=0.01):
        raise InputError(f"the array holds probabilities, not tiles; save array.argmax({axis})")
    never_two = totals.max() == 1 and proper.mean() > 0.25
    if not never_two and proper.mean() < 0.75:
        return
    if channels != len(Tile):
        raise InputError(
            f"the array looks one-hot with {channels} channels, but there are {len(Tile)} tiles, "
            "so it is unclear which channel is which"
        )
    *_, y, x = np.argwhere(~proper)[0]
    raise InputError(
        f"the array looks one-hot, but row {y + 1}, column {x + 1} doesn't have exactly one 1"
    )

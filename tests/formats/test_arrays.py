import json
import sys

import numpy as np
import pytest

from editor.game.errors import InputError
from tests.formats.samples import ARRAY, grids, npy, read

ONE_HOT = np.eye(8, dtype=int)[ARRAY]
STACKS = {
    "one": ARRAY,
    "batch of one": ARRAY[None],
    "eight": np.array([np.roll(ARRAY, shift) for shift in range(8)]),
    "square": ARRAY[:8],
    "wide": ARRAY[:8, :5],
    "turned": ARRAY.T,
}
LAYOUTS = {
    "one-hot last": lambda tiles: np.eye(8, dtype=np.uint8)[tiles],
    "one-hot first": lambda tiles: np.moveaxis(np.eye(8, dtype=np.float32)[tiles], -1, -3),
    "bool last": lambda tiles: np.eye(8, dtype=bool)[tiles],
    "bool first": lambda tiles: np.moveaxis(np.eye(8, dtype=bool)[tiles], -1, -3),
    "channel last": lambda tiles: tiles[..., None].astype(float),
    "channel first": lambda tiles: tiles[..., None, :, :],
}
SPELLINGS = [
    npy,
    lambda array: json.dumps(array.tolist()),
    lambda array: json.dumps({"content": array.tolist()}),
    lambda array: f"level = {array.tolist()}",
    lambda array: np.array2string(array, threshold=sys.maxsize),
]


def rows(data):
    return [grid.rows() for grid in grids(data)]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("stack", STACKS)
def test_channels_give_the_same_levels(stack, layout):
    tiles = STACKS[stack]
    for spell in SPELLINGS:
        assert rows(spell(LAYOUTS[layout](tiles))) == tiles.reshape(-1, *tiles.shape[-2:]).tolist()


def test_a_printed_array_says_how_it_was_read():
    assert "one-hot, with its channels last" in read(repr(ONE_HOT.astype(bool))).remark


@pytest.mark.parametrize("shape", [(12, 8, 8), (8, 12, 8)])
@pytest.mark.parametrize("kinds", [2, 8])
def test_a_stack_of_the_same_shape_stays_a_stack(shape, kinds):
    stack = np.random.default_rng(1).integers(kinds, size=shape)
    assert rows(npy(stack)) == rows(json.dumps(stack.tolist())) == stack.tolist()


def test_corridors_one_tile_wide_stay_a_stack():
    corridors = [[[2], [6], [3]], [[3], [1], [2]]]
    assert rows(npy(np.array(corridors))) == corridors


def test_where_both_axes_are_one_hot_the_benchmarks_size_decides():
    tiles = np.array([np.roll(range(8), y) for y in range(12)])
    assert rows(npy(LAYOUTS["one-hot first"](tiles))) == [tiles.tolist()]


DAMAGED = ONE_HOT.copy()
DAMAGED[2, 4] = 0
REFUSED = {
    "channels come first or last": np.eye(8)[[np.roll(range(8), y) for y in range(8)]],
    "row 3, column 5 doesn't have exactly one 1": DAMAGED,
    "one-hot with 7 channels": ONE_HOT[..., 1:],
    "one-hot with 10 channels": np.moveaxis(np.eye(10)[ARRAY], -1, 0),
    "probabilities": ONE_HOT * 0.6 + 0.05,
    "bool values": ARRAY[..., None] > 0,
    "left tiles out": None,
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_doubtful_array_is_refused(message):
    array = REFUSED[message]
    abridged = [str(np.array([ONE_HOT] * 9, bool))]
    for data in abridged if array is None else [npy(array), json.dumps(array.tolist())]:
        with pytest.raises(InputError, match=message):
            read(data)

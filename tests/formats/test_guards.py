"""Checks that keep a file from being misread, or from being lost to a write."""

import json
import os
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from editor.features.playtests.formats import results
from editor.features.playtests.formats.results import Attempt, Results
from editor.formats import files
from editor.formats.catalogue import FORMATS
from editor.formats.loaded import Pack
from editor.formats.losses import loss_if_replaced
from editor.formats.routes.spelling import MOST_MOVES
from editor.game.errors import InputError
from tests.corpus import drawn, drawn_level
from tests.formats.samples import LEVEL, npy, read, tmx

TWO_TILESETS = tmx('<data encoding="csv">3,12</data>', 'width="2" height="1"').replace(
    "<layer", '<tileset firstgid="9" source="y.tsx"/><layer'
)


def level_file(**keys):
    return json.dumps({"format_version": 1, "content": [[2, 1, 3]], **keys})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (TWO_TILESETS, "several tilesets"),
        (npy(np.array([["2", "3"]])), "holds str32 values, not numbers"),
        (npy(np.array([[2j, 3]])), "holds complex128 values, not numbers"),
        (level_file(format_version=0), "format_version must be a whole number, not 0"),
        (level_file(locked=["x."]), "locked must be 1 rows of 3 characters"),
        (level_file(locked=["...x"]), "locked must be 1 rows of 3 characters"),
        ("@.g\n.#.\n\n..H\n", "unclear whether an empty line in it is floor"),
    ],
    ids=["tilesets", "strings", "complex", "version", "short-locks", "long-locks", "gap"],
)
def test_a_doubtful_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


def test_an_attempt_may_have_the_most_moves_and_no_more():
    def written(moves):
        return results.write(Results("", (Attempt(drawn("@H"), "", "L" * moves, 1, "left"),)))

    assert len(results.read(written(MOST_MOVES)).attempts[0].moves) == MOST_MOVES
    with pytest.raises(InputError, match="more than the limit"):
        results.read(written(MOST_MOVES + 1))


def test_levels_of_different_sizes_are_not_written_as_one_array():
    with pytest.raises(InputError, match="different sizes"):
        FORMATS["npy"].encode([LEVEL, drawn_level("@H")])


def test_exporting_a_map_keeps_a_tileset_that_the_user_repainted():
    tileset = Path(FORMATS["tmx"].companion)
    tileset.write_bytes(b"repainted")
    files.export([LEVEL], Path("map.tmx"), FORMATS["tmx"])
    assert tileset.read_bytes() == b"repainted"


def test_locks_and_unreadable_files_count_as_a_loss():
    locked = replace(LEVEL, name="", locks=frozenset({(0, 0)}))
    files.save(locked, path := Path("level.json"))
    assert loss_if_replaced(path) == "a level with locks"
    assert loss_if_replaced(path, Pack((locked,))) == ""
    path.write_text("My shopping list")
    assert loss_if_replaced(path) == "not a level that we can read"


@pytest.mark.skipif(os.name != "posix", reason="Windows has no named pipes among its files")
def test_only_a_regular_file_is_replaced():
    os.mkfifo(pipe := Path("pipe.json"))
    with pytest.raises(InputError, match="not a regular file"):
        files.save(LEVEL, pipe)
    assert pipe.is_fifo()

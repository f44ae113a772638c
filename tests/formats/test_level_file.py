import json
import os
from dataclasses import replace
from pathlib import Path

import pytest

from editor.formats import files
from editor.game.errors import InputError
from editor.game.level import Targets
from tests.corpus import PUBLISHED, ROOT, drawn_level, grid_of

PATH = Path("level.json")
LEVEL = replace(drawn_level("@g", "$H"), name="Tëst <b>&\0\ud800", targets=Targets(1, 3))
VERSION_1 = """{
  "format_version": 1,
  "name": "Tëst <b>&\\u0000\\ud800",
  "notes": "",
  "variant": {"name": "mdungeons-custom-v0", "width": 2, "height": 2, "enemies": 1, \
"solver": 5000, "diversity": 0.4},
  "control": {"col_treasures": 1, "solution_length": 3},
  "content": [
    [2, 6],
    [5, 3]
  ]
}
"""


def load(data):
    PATH.write_text(data if isinstance(data, str) else json.dumps(data), encoding="utf-8")
    return files.load(PATH)


def test_format_version_1_is_written_and_read():
    files.save(LEVEL, PATH)
    assert PATH.read_text(encoding="utf-8") == VERSION_1
    assert load(VERSION_1).level == LEVEL


def test_unknown_keys_survive_a_save():
    data = json.loads(VERSION_1) | {"author": {"é": [1]}}
    data["variant"]["seed"], data["control"]["weight"] = 1, 2
    files.save(load(data).level, PATH)
    assert json.loads(PATH.read_bytes()) == data


@pytest.mark.parametrize(
    ("width", "height", "name", "enemies"),
    [
        (8, 12, "mdungeons-v0", 8),
        (16, 24, "mdungeons-large-v0", 16),
        (12, 8, "mdungeons-custom-v0", 8),
        (3, 1, "mdungeons-custom-v0", 1),
    ],
)
def test_a_bare_array_has_its_variant_assumed(width, height, name, enemies):
    loaded = load([[1] * width] * height)
    assert (loaded.level.variant.name, loaded.level.variant.enemies) == (name, enemies)
    assert loaded.variant_assumed


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format_version": 2}, "format version 2"),
        ({"variant": "mdungeons-v0"}, "is 2×2 tiles, but mdungeons-v0 is 8×12"),
        ({"variant": {"width": 2, "height": 2}}, "variant has no enemies"),
        ({"control": {"col_treasures": "x", "solution_length": 1}}, "col_treasures must be"),
        ({"name": 7}, "name must be text"),
        ({"content": [[1] * 129]}, "the limit is 128×128"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(change, message):
    with pytest.raises(InputError, match=message):
        load(json.loads(VERSION_1) | change)


def test_a_failed_save_leaves_the_old_file_and_nothing_else(monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    PATH.write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(InputError, match="no space left"):
        files.save(LEVEL, PATH)
    assert (PATH.read_text(), list(Path().iterdir())) == ("old", [PATH])


def test_the_shipped_published_example_is_the_benchmarks_and_credits_it():
    level = files.load(ROOT / "levels" / "published-example.json").level
    assert level.grid == grid_of(PUBLISHED)
    assert "PCG Benchmark" in level.notes

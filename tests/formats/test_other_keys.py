"""JSON that holds its levels under a key other than "content"."""

import json

import pytest

from editor.formats import files
from editor.game.errors import InputError
from tests.corpus import DATA
from tests.formats.samples import ENGINE, LEVEL, ROWS, read, table


def test_a_level_as_one_string():
    loaded = files.load(DATA / "wrapped" / "one.json")
    assert [each.grid.rows() for each in loaded.levels] == [
        [[2, 1, 6, 1], [0, 0, 0, 1], [3, 1, 1, 1]]
    ]
    assert loaded.remark == "The tiles were read from the key 'mapGrid'."


def test_levels_by_name():
    loaded = files.load(DATA / "wrapped" / "several.json")
    assert [(each.name, each.grid.rows()[0]) for each in loaded.levels] == [
        ("mdungeons-v0_0", [2, 1, 6, 1]),
        ("mdungeons-v0_1", [2, 6, 1, 1]),
    ]
    assert "'Output'" in loaded.remark


@pytest.mark.parametrize(
    ("data", "count", "note"),
    [
        ({"map": ENGINE, "notes": "Two\nlines"}, 1, "'map'"),
        ({"map": table(","), "tags": ["easy", "small"]}, 1, "'map'"),
        ({"data": {"level": {"tiles": ROWS}}}, 1, "'data' > 'level' > 'tiles'."),
        ({"grid": ROWS, "solution": [[0, 0], [1, 0]], "heat": [[0.5, 0.1, 0.2]]}, 1, "'grid'"),
        ({"maps": [{"id": 1, "grid": ROWS}, {"id": 2, "grid": table("")}]}, 2, "'maps' > 'grid'"),
        ({"maps": {"cave": ROWS, "maze": ROWS}}, 2, "'cave' to 'maze'"),
        ({"seed": 4, "level1": ROWS, "level2": ROWS}, 2, "'level1' to 'level2'"),
    ],
)
def test_the_only_reading_is_taken_with_a_note(data, count, note):
    loaded = read(json.dumps(data))
    assert [each.grid for each in loaded.levels] == [LEVEL.grid] * count
    assert note in loaded.remark


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"before": ROWS, "after": table("")}, "unclear which of the keys 'before', 'after'"),
        ({"out": {"tiles": ROWS, "seen": [[0, 1, 1]]}}, "unclear which of the keys"),
        ({"out": {"a_1": ROWS, "a_2": [[2, 9, 3]]}}, "level 2: .*9"),
        ({"map": [[2, 9, 3]], "path": [[0, 0], [1, 0]]}, "9"),
        ({"title": "A\nB"}, 'no "content" key'),
    ],
)
def test_doubt_or_damage_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        read(json.dumps(data))

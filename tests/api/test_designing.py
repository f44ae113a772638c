import numpy as np
import pytest

import editor
from editor.analysis.requirements import straight_walk_wins
from editor.game.grid import Grid
from tests.features.design.test_locked_tiles import vault_level

CORRIDOR = [[2, 1, 1, 1, 1, 3]]


def test_generate_returns_rows_of_the_difficulty_around_the_locked_tiles():
    room = vault_level()
    locked = np.array(sorted(room.locks))
    (rows,) = editor.generate(difficulty="medium", around=room.grid.rows(), locked=locked)
    problem = editor.make("mdungeons-v0")
    assert problem.quality(problem.info(rows)) == 1
    assert not straight_walk_wins(Grid.from_rows(rows))
    assert all(rows[y][x] == room.grid[x, y] for x, y in locked)


def test_a_miss_is_a_warning():
    with pytest.warns(UserWarning, match="level 0: Misses its targets"):
        assert len(editor.generate(treasures=19, length=16)) == 1


def test_repair_changes_a_copy_and_leaves_locks_alone():
    assert editor.repair(CORRIDOR, locked=[(1, 0), (2, 0), (4, 0)]) == [[2, 1, 1, 6, 1, 3]]
    assert CORRIDOR == [[2, 1, 1, 1, 1, 3]]
    assert editor.repair(CORRIDOR, seconds=0) is None


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        ("generate", {"variant": "nope"}, "no variant is named"),
        ("generate", {"variant": []}, "must be text"),
        ("generate", {"count": 0}, "count must be"),
        ("generate", {"difficulty": ["hard"]}, "easy, medium, hard or None"),
        ("generate", {"seed": 1.5}, "seed must be"),
        ("generate", {"length": -1}, "length must be"),
        ("generate", {"locked": [(0, 0)]}, "locked needs around"),
        ("generate", {"around": CORRIDOR, "locked": [(0, 0)]}, "is 6×1 tiles"),
        ("repair", {"content": [[9]]}, "is not a tile"),
        ("repair", {"content": CORRIDOR, "locked": (1, 0)}, "must list"),
        ("repair", {"content": CORRIDOR, "locked": [(0, 1)]}, "a locked y"),
        ("repair", {"content": CORRIDOR, "seconds": -1}, "seconds must be"),
        ("repair", {"content": [[2, 2, 1, 1, 1, 3]], "locked": [(0, 0), (1, 0)]}, "2 players"),
    ],
)
def test_bad_input_gets_its_cause(function, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        getattr(editor, function)(**arguments)


def test_repair_warns_that_a_sound_level_needs_only_a_larger_budget():
    editor.register("mdungeons-hasty-v0", width=8, height=1, enemies=1, solver=4)
    locked = [(x, 0) for x in range(8)]
    with pytest.warns(
        UserWarning, match="passes all five design rules.* solver=20, both verdicts pass"
    ):
        assert editor.repair([[2, 1, 6, 1, 1, 1, 1, 3]], "mdungeons-hasty-v0", locked) is None

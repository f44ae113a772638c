from dataclasses import replace

import pytest

from editor.analysis.both_verdicts import assess
from editor.analysis.requirements import unobtainable_treasure
from editor.features.design.generate import Order, generate
from editor.game.errors import InputError
from editor.game.level import Level, blank_level
from editor.game.variants import NAMED
from editor.search.budget import Budget
from tests.corpus import drawn, drawn_level


def with_room(*rows, left=0, top=0):
    room = drawn(*rows)
    tiles = {(left + x, top + y): room[x, y] for x, y in room.cells()}
    return Level(blank_level(NAMED[0]).grid.painted(tiles), NAMED[0], locks=frozenset(tiles))


def vault_level():
    return with_room("$.$#", "...#", ".*.#", "#o##")


@pytest.mark.parametrize(
    ("level", "difficulty"),
    [
        (vault_level(), None),
        (vault_level(), "hard"),
        (with_room("#.#", "...", ".@.", left=3, top=9), "medium"),
        (with_room("H.$", "#o#", left=5), "easy"),
        (with_room("@.#.H", left=2, top=5), None),
    ],
)
def test_a_locked_room_is_kept_in_a_level_that_passes(level, difficulty):
    (made,) = generate(Order(level.variant, difficulty=difficulty, around=level))
    assert all(made.level.grid[cell] is level.grid[cell] for cell in level.locks)
    assert (made.level.locks, made.miss) == (level.locks, "")
    assert assess(made.level, 60).passes
    assert not difficulty or unobtainable_treasure(made.level.grid, Budget()) == ()


@pytest.mark.parametrize(
    ("row", "locked", "cause"),
    [
        ("@......H", [], "has no locked tiles"),
        ("@@.....H", [0, 1], "2 players are locked"),
        ("@..#...H", [0, 3, 7], "separate regions"),
        ("@H......", [0, 1], "hold a shortest win, which takes only 0 of 1 kill"),
        ("$#.....H", [0, 1], "shut in a room of 1 tile"),
        ("@.......", range(8), "around the 8 locked tiles"),
    ],
)
def test_locks_that_leave_no_level_get_the_cause(row, locked, cause):
    level = replace(drawn_level(row), locks=frozenset((x, 0) for x in locked))
    with pytest.raises(InputError, match=cause):
        list(generate(Order(level.variant, around=level)))

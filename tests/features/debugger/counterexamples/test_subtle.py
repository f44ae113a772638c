"""Faults that tiny levels don't show are found, and none is given a false cause."""

import pytest

import editor
from tests.corpus import DATA
from tests.solvers.samples import function_in

SUBTLE = DATA / "subtle-solvers"
MOST_OPEN_TILES = {
    "dominance": 24,
    "wide_beam": 24,
    "packed_key": 24,
    "h_added_into_g": 24,
    "mutable_default": 2,
    "first_meeting": 8,
    "tie_break_in_f": 8,
    "ida_bound": 10,
}


@pytest.fixture(autouse=True)
def _their_helper(monkeypatch):
    monkeypatch.syspath_prepend(SUBTLE)


@pytest.mark.parametrize("name", MOST_OPEN_TILES)
def test_a_subtle_fault_is_shown_on_a_small_level_with_a_lead(name):
    result = editor.counterexample(function_in(SUBTLE / f"{name}.py"), seconds=120)
    assert sum(bool(tile) for row in result["content"] for tile in row) <= MOST_OPEN_TILES[name]
    assert (result["causes"], bool(result["before"])) == ([], name == "mutable_default")
    assert any("line " in line for line in result["history"])


@pytest.mark.parametrize("name", ["right_plain_ida", "right_macro_moves"])
def test_a_right_solver_is_not_accused_however_slow(name):
    result = editor.counterexample(function_in(SUBTLE / f"{name}.py"), seconds=1)
    assert (result["found"], result["explanation"][:10]) == (False, "It held on")

"""The guesser's chance, where it can follow only the likeliest lines."""

import pytest

from editor.search import guesser
from editor.search.budget import Budget
from editor.search.dungeon import Dungeon
from tests.corpus import drawn

CROWDED = drawn("@goggo", "*g*og*", "og*goo", "goog*o", "o*oooo", "ooooHo")


def test_the_lines_that_are_followed_stand_for_those_that_are_dropped(monkeypatch):
    def chance():
        return guesser.Guesser(Budget(), Dungeon(CROWDED)).chance_to_win()[0]

    estimate = chance()
    monkeypatch.setattr(guesser, "_NARROWEST_BEAM", 10**9)
    exact = chance()
    assert estimate != exact
    assert estimate == pytest.approx(exact, rel=0.1)

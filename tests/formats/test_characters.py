import pytest

from tests.corpus import drawn
from tests.formats.samples import read


@pytest.mark.parametrize(
    ("text", "rows", "game"),
    [
        ("S.M#\nTP.E", ["@.g#", "$*.H"], "gym-md"),
        ("test\r\nS.M#\r\nTP.E\r\n", ["@.g#", "$*.H"], "gym-md"),
        (" \t\n  S.M# \n  TP.E\n   \n", ["@.g#", "$*.H"], "gym-md"),
        ("..M#\n.P.E\n", ["..g#", ".*.H"], "gym-md"),
        ("E.m#\r\nrp.X\r\n", ["@.g#", "$*.H"], "2014"),
        ("E.M#\nRP.X\n", ["@.g#", "$*.H"], "2014"),
        ("..m#\n.p.E\n", ["..g#", ".*.@"], "2014"),
    ],
)
def test_another_games_map_comes_with_a_note(text, rows, game):
    loaded = read(text)
    assert loaded.level.grid == drawn(*rows)
    assert game in loaded.remark
    assert "rules differ" in loaded.remark

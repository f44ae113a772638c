from dataclasses import replace
from pathlib import Path

import pytest

from editor.formats import files
from tests.corpus import drawn_level


def reason(cli, *arguments):
    status, out, _ = cli("repair", arguments[0], "out.json", *arguments[1:])
    assert (status, Path("out.json").exists()) == (1, False)
    return out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--enemies", "40"], "40 enemies can't fit in 8×12 tiles"),
        (["--enemies", "33", "--seconds", "0"], "takes 50 tiles, and only 48"),
        (["--solver", "11"], "can't win in 11 tries: a route with 8 kills takes at least 12"),
        (["--seconds", "0"], "Allow more --seconds"),
        (["--enemies", "32", "--seconds", "0"], "Allow more --seconds"),
    ],
)
def test_more_seconds_are_advised_only_when_time_was_the_limit(cli, options, cause):
    said = reason(cli, "bare.json", *options)
    assert cause in said
    assert ("--seconds" in said) == ("--seconds" in cause)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("@@g....H", "2 players are locked"),
        ("@$$$...H", "With 3 items locked"),
        ("@.g#...H", "separate regions"),
        ("@......H", "hold a shortest win, which takes only 0 of 1 kill"),
        ("@.......", "forces 1 kill and keeps the 8 locked tiles"),
    ],
)
def test_locks_that_forbid_a_repair_are_named(cli, row, cause):
    level = drawn_level(row)
    files.save(replace(level, locks=frozenset(level.grid.cells())), Path("locked.json"))
    assert cause in reason(cli, "locked.json", "--seconds", "60")


def test_a_solver_that_gives_up_on_every_repair_is_named(cli):
    level = drawn_level("@.g....H")
    files.save(replace(level, locks=frozenset(level.grid.cells())), Path("far.json"))
    assert "which has 4 tries" in reason(cli, "far.json", "--solver", "4", "--seconds", "60")


def test_a_repaired_level_passes_the_check(cli):
    assert cli("repair", "bare.json", "out.json", "--seconds", "0.5")[0] == 0
    assert cli("check", "out.json")[0] == 0


def test_a_sound_level_is_offered_a_budget_with_which_it_passes(cli):
    level = drawn_level("@.g....H")
    files.save(replace(level, locks=frozenset(level.grid.cells())), Path("far.json"))
    said = reason(cli, "far.json", "--solver", "4")
    assert "passes all five design rules" in said
    assert "With --solver 20, both verdicts pass with no tile changed." in said
    assert "0 tiles changed" in cli("repair", "far.json", "out.json", "--solver", "20")[1]

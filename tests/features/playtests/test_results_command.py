import csv
import json
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import pytest

from editor.formats import files
from tests.corpus import DATA, drawn_level
from tests.features.playtests.players import save

WASTE = replace(drawn_level("@.oogH", "#*####"), name="=Waste")
DRAFT = replace(drawn_level("@.oo.H", "#*####"), name="=Waste")
WALK = replace(drawn_level("@.H"), name="Walk")
WIN, DEATH = "RRLDURRRR", "RDURRR"


@pytest.fixture
def results(cli):
    Path("pack").mkdir()
    files.save(WASTE, Path("pack/1.json"))
    files.save(WALK, Path("pack/2.json"))

    def run(*arguments):
        status, out, err = cli("results", "pack", *arguments, "--json")
        return status, [json.loads(line) for line in out.splitlines()], err

    return run


def counts(line):
    return line["attempts"], line["wins"], line["deaths"], line["players"]


def test_a_line_a_level_from_replayed_moves(results, cli):
    save("a.json", "A", (WASTE, DEATH, "win"), (WASTE, WIN, "left"))
    save("b.json", "B", (replace(WASTE, name="Its first name"), DEATH + "ZR"))
    status, (waste, walk), err = results("?.json")
    assert (status, err, waste["name"], walk["name"]) == (0, "", "=Waste", "Walk")
    assert (counts(waste), waste["undos"], waste["win_rate"]) == ((3, 1, 3, 2), 1, 1 / 3)
    assert waste["lost_at"] == [{"x": 1, "y": 1, "tile": "potion", "count": 2}]
    assert (counts(walk), walk["win_rate"], walk["difficulty"]) == ((0, 0, 0, 0), None, 0)
    first, second, *_ = cli("results", "pack", "a.json", "b.json")[1].splitlines()
    assert "3 attempts by 2 players, 1 win (33%), 3 deaths" in first
    assert "won by 1 player, skipped by" in first
    assert "most often lost on the potion at 1, 1 (2 times)" in first
    assert second.startswith("Walk: no attempts")


def test_drafts_and_strangers_are_kept_apart(results):
    save(
        "a.json", "", (DRAFT, "RRRRR"), (WASTE, DEATH), (replace(drawn_level("@H"), name="X"), "R")
    )
    status, (waste, _), err = results("a.json")
    assert (status, counts(waste), waste["other_draft_attempts"]) == (0, (1, 0, 1, 1), 1)
    assert "1 attempt at “X”" in err
    assert "Waste" not in err


@pytest.mark.parametrize(
    "given", ["early late", "late early", "late late early", "early early late"]
)
def test_copies_count_once(results, given):
    save("early", "A", (WASTE, DEATH), (WASTE, WIN[:3], "playing"))
    save("late", "A", (WASTE, DEATH), (WASTE, WIN, "win"), (WASTE, "R"))
    status, (waste, _), err = results(*given.split())
    assert (status, counts(waste)) == (0, (3, 1, 1, 1))
    assert "count once" in err


def test_files_that_two_windows_forked_count_each_attempt_once(cli):
    folder = DATA / "two-windows"
    out = cli("results", str(folder / "pack.json"), str(folder / "results"), "--json")[1]
    lines = {line["name"]: counts(line) for line in map(json.loads, out.splitlines())}
    assert [lines[name] for name in "acd"] == [(1, 1, 0, 1), (3, 1, 0, 1), (1, 1, 0, 1)]


@pytest.mark.parametrize("player", ["A", ""])
def test_forks_of_forks_count_once_in_any_order_and_equal_moves_after_a_fork_twice(results, player):
    first, second, win = (WASTE, DEATH), (WASTE, "R"), (WASTE, WIN, "win")
    names = [
        save("r.json", player, first, second, win),
        save("r-2.json", player, first, (WASTE, "RL"), win),
        save("r-2-2.json", player, first, (WASTE, "RL"), second),
        save("r-3.json", player, first, (WASTE, "RLR")),
    ]
    for order in list(permutations(names))[::3]:
        assert counts(results(*order)[1][0]) == (7, 2, 1, 1)


def test_attempts_are_told_apart_by_their_ids_alone(results):
    a, b, c = ((WASTE, WIN, "win", name) for name in "abc")
    names = [
        save("one.json", "", a, (WASTE, WIN[:2], "left", "b")),
        save("two.json", "", c),
        save("three.json", "A", b, c),
        save("stranger.json", "", (WASTE, WIN, "win", "d")),
    ]
    for order in names, names[::-1]:
        assert counts(results(*order)[1][0]) == (4, 4, 0, 2)


def test_strangers_whose_first_attempts_are_alike_both_count(results):
    save("in/a.json", "", (WASTE, WIN), (WASTE, "R"))
    save("in/b.json", "", (WASTE, WIN), (WASTE, "RR"))
    assert counts(results("in")[1][0]) == (4, 2, 0, 2)


def test_files_that_are_only_alike_all_count(results):
    save("in/a.json", "A", (WASTE, DEATH))
    save("in/a2.json", "A", (WASTE, "RR"))
    save("in/b.json", "B", (WASTE, DEATH))
    save("in/c.json", "", (WASTE, "R"))
    save("in/d.json", "", (WASTE, "RR"))
    assert counts(results("in")[1][0]) == (5, 0, 2, 4)


def test_damaged_files_are_named_and_the_rest_count(results):
    whole = Path(save("pack/whole.json", "A", (WASTE, WIN))).read_bytes()
    assert results("pack")[::2] == (0, "")
    save("in/whole.json", "A", (WASTE, WIN))
    Path("in/cut.json").write_bytes(whole[:100])
    Path("in/empty.json").touch()
    status, (waste, _), err = results("in", "gone.json", "no*")
    assert (status, counts(waste), len(err.splitlines())) == (2, (1, 1, 0, 1), 4)
    assert all(name in err for name in ("cut.json", "empty.json", "gone.json", "no*"))


def test_arguments_in_the_wrong_order(results, cli):
    status, out, err = cli("results", save("a.json", "", (WASTE, WIN)), "pack")
    assert (status, out) == (2, "")
    assert "a.json: the file holds a playtest's results" in err


def test_the_table_keeps_text_as_text_and_replaces_only_a_table(results):
    save("a.json", "A", (WASTE, DEATH))
    for _ in range(2):
        assert results("a.json", "--csv", "pack/table.csv")[0] == 0
    waste, _ = csv.DictReader(Path("pack/table.csv").read_text("utf-8-sig").splitlines())
    assert (waste["name"], waste["deaths"]) == ("'=Waste", "1")
    assert waste["lost_at"] == "potion at 1, 1 (1 time)"
    assert results("a.json", "--csv", "a.json")[:2] == (2, [])

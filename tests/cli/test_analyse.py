import csv
import json
from pathlib import Path

import pytest

import editor
from editor.analysis.sets import summarise
from tests.cli.running import GOOD
from tests.corpus import PUBLISHED, content_of, drawn, level_of


def test_the_analysis_is_added_and_changes_nothing_else(cli):
    for file in GOOD, "bare.json":
        status, plain, _ = cli("check", file, "--json")
        analysed_status, analysed, _ = cli("check", file, "--json", "--analyse")
        record = json.loads(analysed)
        assert record.pop("analysis") == editor.analyse(record["content"])
        assert (analysed_status, record) == (status, json.loads(plain))


def test_text_and_table(cli):
    Path("lost.json").write_text(json.dumps(drawn("$@oooH").rows()))
    Path("endless.json").write_text(json.dumps(drawn("@.g").rows()))
    out = cli("check", "bare.json", "lost.json", "endless.json", "--analyse", "--csv", "t.csv")[1]
    assert "ogre at 5, 0; ogre at 4, 2; goblin at 2, 5; goblin at 2, 9" in out
    assert "no win to analyse" in out
    assert "Analysis: it needs one player and one exit" in out
    published, lost, endless = csv.DictReader(Path("t.csv").read_text("utf-8-sig").splitlines())
    assert json.loads(published["needed"]) == [[5, 0], [4, 2], [2, 5], [2, 9]]
    assert "needs 1.7 times the budget: 8,459 tries" in out
    assert [row["budget_needed"] for row in (published, lost, endless)] == ["8459", "", ""]
    assert (lost["unobtainable_treasure"], lost["needed"]) == ("[[0, 0]]", "")
    assert (lost["straight_walk_wins"], endless["straight_walk_wins"]) == ("False", "")


def test_without_time_only_the_straight_walk_is_known():
    assert editor.analyse(content_of(PUBLISHED), 0) == {
        "straight_walk_wins": False,
        "unobtainable_treasure": None,
        "needed": None,
        "traps": None,
        "order": None,
        "difficulty": None,
        "budget_needed": None,
    }
    with pytest.raises(ValueError, match="seconds must be"):
        editor.analyse(content_of(PUBLISHED), -1)


def test_the_gallery_has_the_same_difficulty():
    (summary,) = summarise([level_of(PUBLISHED)])
    assert summary.metrics["difficulty"] == editor.analyse(content_of(PUBLISHED))["difficulty"] > 0

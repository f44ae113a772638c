import csv
import json
import re
from html import unescape
from pathlib import Path

import pytest

import editor
from tests.corpus import ROOT
from tests.features.homework import samples


@pytest.fixture
def mark(cli, monkeypatch):
    monkeypatch.setattr(
        "editor.features.homework.level_sets.fresh_sets", lambda _: samples.two_levels()
    )

    def mark(files, *options):
        Path("class.zip").write_bytes(samples.zipped(files))
        assert cli("mark", "class.zip", "--out", "out", *(options or ["--seed=0"]))[0] == 0
        with Path("out/marks.csv").open(encoding="utf-8-sig") as table:
            return {row["name"]: row for row in csv.DictReader(table)}

    return mark


def test_right_work_gets_full_marks_however_it_is_handed_in(mark):
    rows = mark(samples.MESSY)
    assert {name: (row["id"], row["points"], row["out_of"]) for name, row in rows.items()} == {
        name: (str(number), "100", "100")
        for number, name in enumerate(("windows", "notebook", "nested", "helper"), 101)
    }
    assert [*rows["nested"]][4:9] == ["shortest", "admissible", "expansions", "own_search", "flags"]
    assert rows["notebook"]["flags"].startswith("late")


def test_the_feedback_holds_a_level_that_really_breaks_the_solver(mark):
    name, source = "=<b>&", samples.solution(key="state.position")
    files = {f"{name}_7_assignsubmission_file/solver.py": source}
    rows = mark(files | {"Empty_8_assignsubmission_file/report.pdf": ""}, "--seed=918273645")
    assert (rows["Empty"]["points"], f"'{name}" in rows) == ("", True)
    page = Path("out/feedback/=_b_&_7.html").read_text("utf-8")
    assert "<b>" not in page
    assert "918273645" not in page
    assert not re.search(r'(src|href)="(?!data:)', page)
    assert page.count("<img") == 2
    assert "visited set" in page
    level = json.loads(unescape(re.search(r"<pre>(\[\[.*?)</pre>", page)[1]))
    exec(source, names := {})
    assert editor.solve(level, names["solve"])["moves"] != editor.prove(level)["shortest_moves"]
    assert sum(tile > 0 for row in level for tile in row) <= 12


def test_the_teachers_weights_count(mark):
    handout = (samples.SHIPPED / "README.md").read_text()
    Path("README.md").write_text(handout.replace("| Shortest | 40 |", "| Shortest | 0 |"))
    (row,) = mark({"a/solver.py": samples.solution(h="0")}).values()
    assert (row["points"], row["out_of"]) == ("15", "60")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK", "damaged"),
        (samples.zipped({}), "holds no"),
        (samples.zipped({"ann.py": "", "bob.py": ""}), "--students files"),
    ],
    ids=["damaged", "empty", "flat"],
)
def test_an_unusable_download_is_named_and_nothing_is_written(cli, data, cause):
    Path("class.zip").write_bytes(data)
    status, _, err = cli("mark", "class.zip", "--out", "out")
    assert (status, cause in err, Path("out").exists()) == (2, True, False)


def test_every_file_names_copies_mirrors_and_turns(cli):
    own, ours = [[2, 6, 1], [0, 1, 3]], editor.load(ROOT / "levels" / "07-the-toll.json")
    levels = {
        "a": own,
        "b": [row[::-1] for row in own],
        "c": list(zip(*own[::-1], strict=True)),
        "d": ours[::-1],
        "e": [[2, 6, 3]],
    }
    Path("bare.json").unlink()
    for name, rows in levels.items():
        Path(f"{name}.json").write_text(json.dumps(rows))
    _, out, _ = cli("check", ".", "--every-file", "--json")
    copies = [
        [(Path(x["of"]).name, x["relation"], x["ours"]) for x in json.loads(line)["copies"]]
        for line in out.splitlines()
    ]
    assert copies[0] == [("c.json", "turn", False), ("b.json", "mirror", False)]
    assert copies[3:] == [[("07-the-toll.json", "mirror", True)], []]


def test_work_that_needs_a_look_has_no_points_and_the_rest_are_marked(mark):
    rows = mark({"a/solver.py": "def solve(game)", "b/solver.py": samples.RIGHT})
    assert [(row["status"], row["points"]) for row in rows.values()] == [
        ("needs a look", ""),
        ("marked", "100"),
    ]
    assert "solver.py, line 1: SyntaxError" in rows["a"]["flags"]

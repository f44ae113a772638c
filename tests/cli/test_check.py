import csv
import json
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from editor.formats import files
from editor.game.level import Step
from tests.cli.running import GOOD
from tests.corpus import LEVELS, PUBLISHED, SETS, content_of, drawn_level, level_of


def test_a_passing_level(cli):
    status, out, err = cli("check", GOOD)
    assert (status, err) == (0, "")
    assert "PASS" in out


def test_a_failing_level_says_why_and_what_was_assumed(cli):
    status, out, _ = cli("check", "bare.json", GOOD)
    assert status == 1
    assert "mdungeons-v0 (assumed" in out
    assert "0.497" in out
    assert "The solver gives up" in out


def test_full_marks_for_no_enemies_are_explained(cli):
    files.save(drawn_level("@..H"), Path("empty.json"))
    assert "1.000  Full marks only because there are no enemies" in cli("check", "empty.json")[1]


def test_json_has_the_benchmarks_figures(cli):
    record = json.loads(cli("check", "bare.json", "--json")[1])
    assert (record["file"], record["variant"]) == ("bare.json", "mdungeons-v0")
    assert record["content"] == content_of(PUBLISHED)
    assert record["info"] == PUBLISHED["info"] | {"solution": []}
    assert record["quality"] == pytest.approx(PUBLISHED["quality"])
    assert record["controlability"] is None


def test_options_replace_the_variant_and_targets(cli):
    def record(*options):
        return json.loads(cli("check", "--json", "bare.json", *options)[1])

    assert record("--treasures", "5", "--length", "4")["controlability"] == 0.5
    assert record("--enemies", "16")["variant"] == "mdungeons-enemies-v0"
    assert record("--variant", "mdungeons-enemies-v0")["parameters"]["enemies"] == 16
    assert record("--solver", "1")["info"]["col_enemies"] == 0


def test_an_unusable_file_is_one_line_and_the_rest_are_checked(cli):
    status, out, err = cli("check", "gone\n.json", "bare.json", GOOD, "--json")
    assert (status, len(out.splitlines())) == (2, 2)
    cause = "invalid argument" if sys.platform == "win32" else "no such file or directory"
    assert err == f"minidungeons: gone\\n.json: {cause}\n"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--variant", "nope"], "no variant is named 'nope'"),
        (["--variant", "mdungeons-large-v0"], "bare.json: the level is 8×12"),
        (["--solver", "0"], "solver must be"),
        (["--enemies", "x"], "--enemies"),
        (["--treasures", "3"], "both --treasures and --length"),
    ],
)
def test_an_unusable_argument_is_one_line(cli, options, cause):
    status, out, err = cli("check", "bare.json", *options)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_the_exit_status_needs_both_verdicts_unless_one_is_required(cli):
    dodged = next(
        entry
        for entry in LEVELS.values()
        if entry["variant"] == "mdungeons-v0"
        and entry["quality"] >= 1
        and entry["proof"]["shortest_kills"] < 8
    )
    Path("dodged.json").write_text(json.dumps(content_of(dodged)))
    assert cli("check", "dodged.json", "--require", "benchmark")[0] == 0
    assert cli("check", "dodged.json", "--require", "rules")[0] == 1
    status, out, _ = cli("check", "dodged.json", "--json")
    assert (status, json.loads(out)["passes_rules"]) == (1, False)
    assert json.loads(out)["proof"]["shortest_moves"] == dodged["proof"]["shortest_moves"]


def test_an_undecided_level_does_not_pass(cli):
    status, out, _ = cli("check", GOOD, "--seconds", "0", "--json")
    assert (status, json.loads(out)["passes_rules"]) == (1, None)


def test_a_set_ends_with_its_shares_and_names_stay_text_in_the_table(cli):
    entry = next(each for each in SETS if len(each["ids"]) >= 8 and each["passing_share"] < 1)
    Path("set").mkdir()
    for number, name in enumerate(entry["ids"]):
        level = replace(level_of(LEVELS[name]), name=["=1+1", "007", "March 3", "Cave"][number % 4])
        files.save(level, Path(f"set/{number}.json"))
    *records, last = map(
        json.loads, cli("check", "set", "--json", "--summary", "--csv", "t.csv")[1].splitlines()
    )
    assert [r["quality"] for r in records] == pytest.approx(
        [LEVELS[i]["quality"] for i in entry["ids"]]
    )
    assert last["shares"]["diversity"] == pytest.approx(entry["passing_share"])
    rows = list(csv.DictReader(Path("t.csv").read_text("utf-8-sig").splitlines()))
    assert [row["name"] for row in rows[:4]] == ["'=1+1", "'007", "'March 3", "Cave"]
    assert "these shares pass: quality" in cli("check", "bare.json", GOOD)[1].splitlines()[-1]
    assert cli("check", GOOD, "--csv", "bare.json")[0] == 2
    Path("one").mkdir()
    Path("set/0.json").rename("one/0.json")
    for _ in range(2):  # The second run finds the first one's table in the folder.
        assert cli("check", "one", "--csv", "one/t.csv")[2] == ""


def test_a_share_is_the_plain_fraction(cli):
    Path("same.json").write_text(json.dumps([[[2, 6, 1, 1, 3]]] * 10))
    last = cli("check", "same.json", "--json", "--summary")[1].splitlines()[-1]
    assert '"diversity": 0.1,' in last


def test_the_summary_and_the_table_say_when_a_variant_was_assumed(cli):
    def summary(*options):
        return cli("check", "bare.json", GOOD, *options)[1].splitlines()[-1]

    assert "The variant was assumed: mdungeons-v0 for 1 level;" in summary("--csv", "t.csv")
    assert json.loads(summary("--json", "--summary"))["variants_assumed"] == 1
    rows = list(csv.DictReader(Path("t.csv").read_text("utf-8-sig").splitlines()))
    assert [row["variant_assumed"] for row in rows] == ["True", "False"]
    assert list(rows[0])[-4:] == ["route", "diversity", "variant_assumed", "remark"]
    chosen = "--variant", "mdungeons-v0"
    assert "assumed" not in summary(*chosen)
    assert json.loads(summary(*chosen, "--json", "--summary"))["variants_assumed"] == 0


def test_a_slip_in_a_lesson_is_named(cli):
    level = replace(files.load(Path(GOOD)).level, lesson=(Step("Look.", '{"pont": [[1, 1]]}'),))
    files.save(level, Path("lesson.json"))
    said = "Step 1 of the lesson: no key is named 'pont'; did you mean point?"
    status, out, _ = cli("check", "lesson.json")
    assert (status, said in out) == (0, True)
    assert json.loads(cli("check", "lesson.json", "--json")[1])["lesson_problems"] == [said]

import csv
import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

import editor
from editor.cli import main
from editor.formats import files
from tests.corpus import DATA, LEVELS, PUBLISHED, ROOT, SETS, content_of, level_of

GOOD = str(ROOT / "levels" / "01-the-goblin-gate.json")


@pytest.fixture
def cli(capsys):
    Path("bare.json").write_text(json.dumps(content_of(PUBLISHED)))

    def run(*arguments):
        try:
            status = main(arguments)
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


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
    assert err == "minidungeons: gone\\n.json: no such file or directory\n"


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


def test_help_and_version(cli):
    assert cli("--version")[:2] == (0, f"minidungeons {editor.__version__}\n")
    assert "check" in cli("--help")[1]
    assert "--treasures" in cli("check", "--help")[1]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_no_display_is_said_instead_of_running_unseen():
    hidden = ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR")
    environment = {key: value for key, value in os.environ.items() if key not in hidden}
    command = [sys.executable, ROOT / "main.py"]
    result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=30)
    assert result.returncode == 2
    assert "no display" in result.stderr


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


def test_solve_prints_a_route_and_its_outcome(cli):
    status, out, _ = cli("solve", "bare.json", "--json")
    assert (status, json.loads(out)["outcome"], json.loads(out)["moves"]) == (0, "win", 74)
    assert "Wins in 74 moves with 6 kills" in cli("solve", "bare.json")[1]
    status, out, _ = cli("solve", "bare.json", "--solver", "benchmark", "--json")
    assert (status, json.loads(out)["outcome"], json.loads(out)["route"]) == (1, "undecided", None)
    assert cli("solve", "bare.json", "--solver", "oracle")[0] == 2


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
    assert (
        cli("check", "set", "--csv", "set/t.csv")[2]
        == cli("check", "set", "--csv", "set/t.csv")[2]
        == ""
    )


def test_convert(cli):
    stack = str(DATA / "files" / "stack.npy")
    assert cli("convert", stack, "all.json")[0] == 0
    assert len(files.load(Path("all.json")).levels) == 3
    assert "--index" in cli("convert", stack, "one.csv")[2]
    assert "a set of 3 levels" in cli("convert", "bare.json", "all.json")[2]
    assert cli("convert", "bare.json", "all.json", "--force", "--swap-01")[0] == 0
    assert files.load(Path("all.json")).level.grid.rows()[0] == [5, 1, 4, 1, 0, 7, 0, 3]
    assert cli("convert", GOOD, "named.json")[0] == cli("convert", GOOD, "named.json")[0] == 0
    assert "a level with a name" in cli("convert", "bare.json", "named.json")[2]
    assert "no format ends in '.doc'" in cli("convert", "bare.json", "x.doc")[2]


def test_render(cli):
    assert cli("render", "bare.json", "plain.png", "--tile", "16")[0] == 0
    assert cli("render", "bare.json", "walk.gif", "--tile", "8")[0] == 0
    with Image.open("plain.png") as plain, Image.open("walk.gif") as walk:
        assert (plain.size, walk.n_frames) == ((160, 224), 75)
    assert "gave up" in cli("render", "bare.json", "x.gif", "--solver", "benchmark")[2]

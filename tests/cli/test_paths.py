"""Arguments as cmd and PowerShell pass them: unexpanded, and sometimes still quoted."""

import json
import shutil
from pathlib import Path

import pytest

from tests.cli.running import GOOD, posix_only


@pytest.fixture(autouse=True)
def _home(monkeypatch, tmp_path):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path / "me"))
    place("me/a2.json", "me/a10.json", "me/run[1]/b.json", "me/my cave.json")


def place(*names):
    for name in names:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(GOOD, name)


def checked(cli, *arguments):
    status, out, err = cli("check", "--json", *arguments)
    assert (status, err) == (0, "")
    return [Path(json.loads(line)["file"]).name for line in out.splitlines()]


@pytest.mark.parametrize(
    ("arguments", "names"),
    [
        (["me/a*.json"], ["a2.json", "a10.json"]),
        (["~/a?.json"], ["a2.json"]),
        (["me/a[0-9].json"], ["a2.json"]),
        (["me/run[1]/*.json"], ["b.json"]),
        (["**/b.json"], ["b.json"]),
        (["me/**"], ["a2.json", "a10.json", "my cave.json", "b.json"]),
        (['"me/my cave.json"'], ["my cave.json"]),
        (["'me/my", "cave.json'", "'~/a2.*'"], ["my cave.json", "a2.json"]),
        (['me/run[1]"'], ["b.json"]),
    ],
)
def test_what_check_reads(cli, arguments, names):
    assert checked(cli, *arguments) == names


@pytest.mark.parametrize(
    "name",
    [
        "a[2].json",
        "'a2.json'",
        "~",
        pytest.param("a*.json", marks=posix_only("such names")),
        pytest.param("a?.json", marks=posix_only("such names")),
    ],
)
def test_a_real_name_is_taken_as_it_stands(cli, name):
    place(name, "a2.json")
    assert checked(cli, name) == [name]
    assert json.loads(cli("solve", name, "--json")[1])["file"] == name


@pytest.mark.parametrize(
    "arguments",
    [["check", "z*"], ["solve", "z*"], ["z*"], ["convert", GOOD, "z*/a.csv"]],
)
def test_a_pattern_that_matches_nothing(cli, arguments):
    status, _, err = cli(*arguments)
    assert (status, err.count("\n")) == (2, 1)
    assert "z*: no such file, and nothing matches it" in err


def test_check_goes_on_after_a_pattern_that_matches_nothing(cli):
    status, out, _ = cli("check", "z*", GOOD)
    assert (status, "PASS" in out) == (2, True)


def test_one_file_is_never_picked_from_several(cli):
    assert "it matches 2 paths" in cli("solve", "me/a*.json")[2]
    assert "without wildcards" in cli("convert", GOOD, "me/a2*.json")[2]


@pytest.mark.parametrize(
    ("arguments", "written"),
    [
        (["convert", "~/a2.*", "~/new[1].csv"], "me/new[1].csv"),
        (["convert", "'me/a2.json'", '"m*/new.csv"'], "me/new.csv"),
        (["render", "~/a2.*", "'~/new.png'"], "me/new.png"),
        (["repair", "~/a2.*", "~/new.json"], "me/new.json"),
        (["check", "~/a2.*", "--csv", "~/new.csv"], "me/new.csv"),
        (["generate", "--seed", "1", "--out", '~/new"'], "me/new/level-1-001.json"),
    ],
)
def test_what_is_written(cli, arguments, written):
    assert cli(*arguments)[0] == 0
    assert Path(written).is_file()


def test_the_window_opens_every_match(cli, monkeypatch):
    sessions = []
    monkeypatch.setattr("editor.ui.window.loop.run", lambda session, *_: sessions.append(session))
    cli("~/a*.json", '"me/my cave.json"')
    opened = [document.path.name for document in sessions[0].documents]
    assert opened == ["a2.json", "a10.json", "my cave.json"]

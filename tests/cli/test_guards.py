"""Arguments and files that a command must refuse rather than misread."""

import json
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("generate --out new --sample-targets --length 30", "can't be combined"),
        ("render bare.json new.png --route R --overlay to-exit", "not two of them"),
    ],
)
def test_options_that_contradict_each_other_write_nothing(cli, command, cause):
    status, _, err = cli(*command.split())
    assert status == 2
    assert cause in err
    assert not list(Path().glob("new*"))


def follow(cli, data):
    Path("room.json").write_text("[[2, 1, 1], [1, 1, 3]]")
    Path("route.txt").write_bytes(data)
    return cli("solve", "room.json", "--route", "route.txt", "--json")


@pytest.mark.parametrize(
    "text", ["“RRD”", "[\u2018R\u2019, \u2018R\u2019, \u2018D\u2019]", "“R”\nR\nD", "R\nR\n“down”"]
)
def test_a_route_with_curly_quotes_in_cp1252_is_refused_for_its_encoding(cli, text):
    assert json.loads(follow(cli, text.encode())[1])["route"] == "RRD"
    status, out, err = follow(cli, text.encode("cp1252"))
    assert (status, out) == (2, "")
    assert "route.txt" in err
    assert "save the file as UTF-8" in err


@pytest.mark.parametrize("text", ["→→↓", "→\nR\nD", "R → R → D", "(0,0) → (1,0) → (2,0) → (2,1)"])
def test_a_route_whose_arrows_cp1252_turned_into_question_marks_is_refused(cli, text):
    assert json.loads(follow(cli, text.encode())[1])["route"] == "RRD"
    status, out, err = follow(cli, text.encode("cp1252", "replace"))
    assert (status, out) == (2, "")
    assert "route.txt: '?" in err


def test_a_comment_in_cp1252_leaves_the_route_alone(cli):
    assert json.loads(follow(cli, "# “été”\nRRD".encode("cp1252"))[1])["route"] == "RRD"

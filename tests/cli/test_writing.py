"""Without --force, no command loses a person's words or replaces a document that it didn't make."""

import json
import os
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from editor.features.playtests.formats import results
from editor.formats import files
from editor.formats.loaded import Pack
from editor.game.level import Step
from editor.game.tiles import Tile
from tests.corpus import DATA, drawn_level, save_pack

PLAIN = drawn_level("@.g.H")
WORDS = {
    "name": "Mine",
    "notes": "My notes",
    "lesson": (Step("Look here."),),
    "foreign": '{"author": "Me"}',
}
OTHER_WORDS = {
    "name": "Theirs",
    "notes": "Their notes",
    "lesson": (Step("Look there."),),
    "foreign": '{"author": "They"}',
}
MINE = replace(PLAIN, **WORDS)
MARKS = "name,id,points,out_of,flags\r\nA,1,5,7,\r\n".encode("utf-8-sig")
COMMANDS = {
    "convert": "convert in.json out.json",
    "convert to a map": "convert in.json out.tmx",
    "convert to a script": "convert in.json out.py",
    "convert to a page": "convert in.json out.html",
    "convert a set": "convert set.json out.npy",
    "repair": "repair good.json out.json",
    "counterexample": "counterexample --solver greedy --out out.json",
    "pack": "pack out.json in.json",
    "render": "render in.json out.png",
    "render slides": "render in.json out.pdf",
    "check": "check in.json --csv out.csv",
    "compare": "compare in.json --solver shortest --csv out.csv",
    "results": "results in.json played.json --csv out.csv",
    "generate": "generate --seed 1 --out .",
    "assignment": "assignment .",
}
OUTS = {"generate": "level-1-001.json", "assignment": "solver.py"}


@pytest.fixture(autouse=True)
def _inputs(_scratch_folder):
    files.save(MINE, Path("in.json"))
    files.save(replace(files.load(DATA / "starter.json").level, **WORDS), Path("good.json"))
    Path("set.json").write_text("[[[2, 1, 3]], [[3, 1, 2]]]")
    Path("played.json").write_bytes(results.write(results.Results("A")))


def out_of(name):
    return Path(OUTS.get(name) or next(x for x in COMMANDS[name].split() if x.startswith("out.")))


def refuses(cli, command, path):
    """Tells whether the command stops before it prints anything, and leaves the file alone."""
    before = Path(path).read_bytes()
    status, printed, error = cli(*command.split())
    return (status, printed, "--force" in error, Path(path).read_bytes()) == (2, "", True, before)


def works(cli, command):
    return cli(*command.split())[0] in (0, 1)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_replaces_its_own_file_and_another_only_by_force(cli, name):
    command, out = COMMANDS[name], out_of(name)
    for foreign in b"%PDF-1.4 My thesis", MARKS:
        out.write_bytes(foreign)
        assert refuses(cli, command, out)
    assert works(cli, f"{command} --force")
    assert out.read_bytes() != MARKS
    assert works(cli, command)
    out.write_bytes(out.read_bytes() + b"\n# See me after class\n")
    assert out.suffix == ".npy" or refuses(cli, command, out)


@pytest.mark.parametrize("field", WORDS)
@pytest.mark.parametrize("name", ["convert", "repair", "counterexample", "pack"])
def test_other_words_are_no_substitute(cli, name, field):
    theirs = replace(MINE, **{field: OTHER_WORDS[field]})
    files.save(theirs, Path("out.json"))
    assert refuses(cli, COMMANDS[name], "out.json")


@pytest.mark.parametrize("command", ["convert {} out.tmj", "pack out.json {}", "pack out.html {}"])
def test_a_persons_words_count_even_in_a_file_that_the_command_made(cli, command):
    files.save(replace(MINE, intro="Other words"), Path("other.json"))
    files.save(replace(MINE, intro="Some words"), Path("in.json"))
    assert works(cli, command.format("in.json"))
    assert refuses(cli, command.format("other.json"), next(Path().glob("out.*")))


@pytest.mark.parametrize("suffix", ["json", "tmx", "tmj", "csv", "txt", "py", "npy"])
def test_a_level_is_repaired_in_place(cli, suffix):
    good = files.load(Path("good.json")).level
    no_exit = good.grid.painted(dict.fromkeys(good.grid.find(Tile.EXIT), Tile.EMPTY))
    files.save(replace(good, grid=no_exit), Path("in.json"))
    cli("convert", "in.json", name := f"level.{suffix}")
    shutil.rmtree(".home")
    before = files.load(Path(name)).level
    assert cli("repair", name, name, "--seconds", "1")[0] == 0
    after = files.load(Path(name)).level
    assert after.grid != before.grid
    assert (after.name, after.notes, after.lesson) == (before.name, before.notes, before.lesson)


@pytest.mark.parametrize(
    ("name", "tiles", "words"),
    [
        ("out.csv", "2,1,3\n", "My first level\n"),
        ("out.csv", "2.0e+00 1.0e+00 3.0e+00\n", "# 第一关\n"),
        ("out.txt", "E.m.X\n", "# keep this one\n"),
        ("out.txt", "@.g.H\n#####\n", "Week 2\n"),
        ("out.json", "[[2, 1, 3]]", "// From the board\n"),
        ("out.py", "array([[2, 1, 3]], dtype=uint8)", "# From the board\n"),
    ],
)
def test_a_title_or_comment_is_words_and_notation_is_not(cli, name, tiles, words):
    Path(name).write_text(words + tiles, "utf-8")
    assert refuses(cli, f"convert in.json {name}", name)
    Path(name).write_text(tiles)
    assert works(cli, f"convert in.json {name}")
    assert files.load(Path(name)).level.grid == MINE.grid


def test_a_map_with_more_in_it_and_a_repainted_tileset_are_kept(cli):
    cli("convert", "in.json", "out.tmx")
    (tileset := Path("minidungeons-tiles.png")).write_bytes(b"repainted")
    (out := Path("out.tmx")).write_text(out.read_text().replace('name="Level"', 'name="Cellar"'))
    assert refuses(cli, "convert in.json out.tmx", out)
    assert works(cli, "convert in.json out.tmx --force")
    assert refuses(cli, f"render in.json {tileset}", tileset)
    assert tileset.read_bytes() == b"repainted"


@pytest.mark.skipif(not shutil.which("tiled"), reason="Tiled is not installed")
@pytest.mark.parametrize(("suffix", "tileds_name"), [("tmx", "tmx"), ("tmj", "json")])
def test_a_map_that_tiled_only_saved_again_is_repaired_in_place(cli, suffix, tileds_name):
    cli("convert", "good.json", "ours.tmx")
    saving = "tiled", "--export-map", tileds_name, "ours.tmx", (saved := f"saved.{suffix}")
    offscreen = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(saving, env=offscreen, check=True, capture_output=True)
    text = Path(saved).read_text()
    assert cli("repair", saved, saved)[0] == 0
    Path(saved).write_text(text.replace('"Level"', '"Cellar"'))
    assert refuses(cli, f"repair {saved} {saved}", saved)


def test_a_pack_follows_its_levels_until_someone_edits_it(cli):
    assert works(cli, "pack out.json in.json")
    files.save(replace(MINE, grid=drawn_level("@g..H").grid), Path("in.json"))
    assert works(cli, "pack out.json in.json set.json --name Week")
    assert refuses(cli, "pack out.json in.json set.json", "out.json")
    edited = files.load(Path("out.json")).pack
    save_pack(Pack((MINE, *edited.levels[1:]), "Week"), Path("out.json"))
    assert refuses(cli, "pack out.json in.json set.json --name Week", "out.json")


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text.replace("\r\n", ",seen\r\n"),
        lambda text: text + "Total,1\r\n",
        lambda text: text.replace("Mine", "Ours"),
    ],
    ids=["column", "row", "cell"],
)
def test_an_edited_table_is_kept_under_any_name(cli, edit):
    cli(*COMMANDS["check"].split())
    edited = edit(Path("out.csv").read_bytes().decode()).encode()
    Path("out.csv").write_bytes(edited)
    assert refuses(cli, COMMANDS["check"], "out.csv")
    Path("copy.csv").write_bytes(edited)
    assert cli("check", "in.json", "--csv", "copy.csv")[0] == 2
    assert Path("copy.csv").read_bytes() == edited


def test_a_table_belongs_to_the_command_that_made_it(cli):
    cli(*COMMANDS["results"].split())
    assert refuses(cli, COMMANDS["check"], "out.csv")
    assert refuses(cli, COMMANDS["compare"], "out.csv")
    assert works(cli, "check in.json --csv out.csv --force")
    assert works(cli, "check set.json --by-folder --csv out.csv")
    assert Path("out.csv").read_text("utf-8-sig").startswith("folder,")


@pytest.mark.parametrize("name", ["check", "convert", "counterexample", "pack", "assignment"])
def test_the_same_result_needs_no_record_of_the_first(cli, name):
    cli(*COMMANDS[name].split())
    shutil.rmtree(".home")
    assert works(cli, COMMANDS[name])


def test_a_counterexample_replaces_an_earlier_one(cli):
    cli(*COMMANDS["counterexample"].split())
    assert works(cli, "counterexample --solver textbook-astar --weight 9 --out out.json")
    assert "A*" in files.load(Path("out.json")).level.name


def test_a_refusal_comes_before_the_search(cli, monkeypatch):
    monkeypatch.setattr("editor.features.design.cli.repair.best_fixes", None)
    files.save(replace(MINE, name="Theirs"), Path("out.json"))
    assert refuses(cli, COMMANDS["repair"], "out.json")


def test_play_adds_only_to_the_players_own_results(cli, monkeypatch):
    monkeypatch.setattr(
        "editor.features.playtests.ui.player_app.run_pack", lambda campaign, settings: 0
    )
    command, path = "play in.json --results played.json --player", Path("played.json")
    assert works(cli, f"{command} A")
    assert refuses(cli, f"{command} B", path)
    path.write_text(json.dumps(json.loads(path.read_text()) | {"comment": "Well done"}))
    assert refuses(cli, f"{command} A", path)
    path.write_bytes(MARKS)
    assert refuses(cli, f"{command} B", path)
    assert works(cli, f"{command} B --force")
    assert results.read(path.read_bytes()).player == "B"

import json
from dataclasses import replace
from pathlib import Path

import pytest

from editor.formats import files
from tests.corpus import drawn_level

CAVE = replace(drawn_level("@g.H"), name="Cave", notes="Damp.")


@pytest.fixture(autouse=True)
def _levels(_scratch_folder):
    Path("some").mkdir()
    files.save(CAVE, Path("cave.json"))
    for name in "room-10", "room-2":
        files.save(drawn_level("@.H"), Path(f"some/{name}.json"))
    Path("two.json").write_text("[[[2, 3]], [[3, 2]]]")


def names(file):
    return [level.name for level in files.load(Path(file)).levels]


def test_the_order_is_as_given_and_every_level_has_a_name(cli):
    status, out, _ = cli("pack", "out.json", "some", "cave.json", "tw*.json")
    assert (status, names("out.json")) == (0, ["room-2", "room-10", "Cave", "two 1", "two 2"])
    assert "for 2 levels" in out
    loaded = files.load(Path("out.json"))
    assert (loaded.pack.name, loaded.levels[2]) == ("out", CAVE)
    lines = cli("check", "out.json", "--json")[1].splitlines()
    assert [json.loads(line)["index"] for line in lines] == [0, 1, 2, 3, 4]


def test_convert_takes_a_level_out_or_keeps_the_pack(cli):
    cli("pack", "out.json", "some", "cave.json", "--name", "Week 1")
    cli("convert", "out.json", "back.json", "--index", "2")
    cli("convert", "out.json", "copy.json", "--to", "pack")
    assert Path("back.json").read_bytes() == Path("cave.json").read_bytes()
    assert Path("copy.json").read_bytes() == Path("out.json").read_bytes()


@pytest.mark.parametrize("out", ["cave.json", "some/room-2.json", "two.json"])
def test_a_forgotten_out_costs_no_level(cli, out):
    before = Path(out).read_bytes()
    status, _, error = cli("pack", out, "some/room-10.json")
    assert (status, "--force" in error, Path(out).read_bytes()) == (2, True, before)


def test_packing_again_leaves_out_the_old_pack_unless_it_is_named(cli):
    for levels in "some", "some", "some/*.json":
        assert cli("pack", "some/all.json", levels, "--force")[0] == 0
        assert names("some/all.json") == ["room-2", "room-10"]
    cli("pack", "some/all.json", "some/all.json", "cave.json", "--force")
    assert names("some/all.json") == ["room-2", "room-10", "Cave"]


def test_nothing_is_written_if_a_level_is_unusable(cli):
    status, _, error = cli("pack", "out.json", "cave.json", "missing.json")
    assert (status, "missing.json" in error, Path("out.json").exists()) == (2, True, False)

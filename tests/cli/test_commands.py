import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import editor
from editor.formats import files
from tests.cli.running import GOOD
from tests.corpus import DATA, ROOT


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


def test_solve_prints_a_route_and_its_outcome(cli):
    status, out, _ = cli("solve", "bare.json", "--json")
    assert (status, json.loads(out)["outcome"], json.loads(out)["moves"]) == (0, "win", 74)
    assert "Wins in 74 moves with 6 kills" in cli("solve", "bare.json")[1]
    status, out, _ = cli("solve", "bare.json", "--solver", "benchmark", "--json")
    assert (status, json.loads(out)["outcome"], json.loads(out)["route"]) == (1, "undecided", None)
    assert cli("solve", "bare.json", "--solver", "oracle")[0] == 2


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

import os
import subprocess
import sys
from pathlib import Path

from editor.cli import main
from editor.design.generate import Order, generate
from editor.formats import files
from editor.game.variants import NAMED
from tests.corpus import ROOT


def test_a_seed_gives_the_same_levels_in_another_process():
    command = [
        sys.executable,
        ROOT / "main.py",
        "generate",
        "--count",
        "3",
        "--seed",
        "7",
        "--out",
        "out",
    ]
    subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": "123"})
    written = [files.load(path).level for path in sorted(Path("out").iterdir())]
    assert written == [each.level for each in generate(Order(NAMED[0], 3, seed=7))]


def test_generate_overwrites_nothing_unasked(capsys):
    arguments = ["generate", "--seed", "1", "--out", "."]
    Path("level-1-001.json").write_text("mine")
    assert (main(arguments), Path("level-1-001.json").read_text()) == (2, "mine")
    assert main([*arguments, "--force"]) == 0

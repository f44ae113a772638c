import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from editor.cli import main
from editor.features.design.generate import Order, generate
from editor.formats import files
from editor.game.variants import NAMED
from tests.corpus import ROOT
from tests.features.design.test_locked_tiles import vault_level


@pytest.mark.parametrize(("difficulty", "count"), [(None, 3), ("hard", 1)])
def test_a_seed_gives_the_same_levels_in_another_process(difficulty, count):
    command = [
        sys.executable,
        ROOT / "main.py",
        "generate",
        "--count",
        str(count),
        "--seed",
        "7",
        "--out",
        "out",
        *(["--difficulty", difficulty] if difficulty else []),
    ]
    subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": "123"})
    written = [files.load(path).level for path in sorted(Path("out").iterdir())]
    assert written == [
        each.level for each in generate(Order(NAMED[0], count, seed=7, difficulty=difficulty))
    ]


def test_generate_overwrites_nothing_unasked(capsys):
    arguments = ["generate", "--seed", "1", "--out", "."]
    Path("level-1-001.json").write_text("mine")
    assert (main(arguments), Path("level-1-001.json").read_text()) == (2, "mine")
    assert main([*arguments, "--force"]) == 0


def test_generating_around_a_file_keeps_its_locked_tiles_or_says_why_not(cli):
    level, arguments = vault_level(), ["generate", "--seed", "1", "--out", "out", "--around"]
    files.save(level, Path("vault.json"))
    files.save(replace(level, locks=frozenset()), Path("open.json"))
    for rest, cause in [
        (["open.json"], "has no locked tiles"),
        (["vault.json", "--variant", "mdungeons-large-v0"], "is 8×12 tiles"),
        (["missing.json"], "missing.json"),
    ]:
        status, _, error = cli(*arguments, *rest)
        assert (status, cause in error, Path("out").exists()) == (2, True, False)
    assert cli(*arguments, "vault.json")[0] == 0
    made = files.load(Path("out/level-1-001.json")).level
    assert all(made.grid[cell] is level.grid[cell] for cell in level.locks)

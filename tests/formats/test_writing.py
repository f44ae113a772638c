import json
import os
import random
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from editor.formats import files
from editor.formats.catalogue import FORMATS
from editor.formats.loaded import from_grids
from editor.formats.reading import read_bytes
from editor.game.grid import Grid
from editor.game.level import Targets
from tests.formats.samples import LEVEL, grids


def random_levels(chance, count):
    for _ in range(count):
        width, height = chance.choice([(8, 12), (6, 10), (1, 1), (1, 5), (5, 1), (4, 4), (9, 3)])
        tiles = chance.choices(range(8), [chance.random() ** 6 for _ in range(8)], k=width * height)
        if chance.random() < 0.2:  # Tiles that look like a header.
            tiles[:width] = [x % 8 for x in range(width)]
        yield from_grids([Grid(width, height, bytes(tiles))]).level


@pytest.mark.parametrize("name", FORMATS)
def test_what_is_written_reads_back(name):
    for level in random_levels(random.Random(name), 150):
        assert grids(FORMATS[name].encode([level])) == [level.grid], level.grid.rows()


@pytest.mark.parametrize("name", ["level", "tmx", "tmj"])
def test_these_formats_keep_everything(name):
    level = replace(
        LEVEL, name='<é>&"\0', notes="a\nb", targets=Targets(1, 2), locks=frozenset({(1, 2)})
    )
    assert read_bytes(FORMATS[name].encode([level])).level == level


def test_a_map_resized_in_tiled_keeps_its_name():
    data = json.loads(FORMATS["tmj"].encode([replace(LEVEL, name="Mine")]))
    data["height"] = data["layers"][0]["height"] = 11
    del data["layers"][0]["data"][-8:]
    level = read_bytes(json.dumps(data).encode()).level
    assert (level.name, level.variant.size) == ("Mine", (8, 11))


@pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not installed")
@pytest.mark.parametrize("name", ["tmx", "tmj"])
def test_real_tiled_reads_our_maps_and_we_read_what_it_writes(name):
    from PIL import Image

    def run(*command):
        subprocess.run(
            command,
            env=os.environ | {"QT_QPA_PLATFORM": "offscreen", "HOME": str(Path.cwd())},
            check=True,
        )

    level = replace(LEVEL, name="Round trip")
    files.export([level], Path(f"ours.{name}"), FORMATS[name])
    for form, out in ("csv", "theirs.csv"), ("tmx", "theirs.tmx"), ("json", "theirs.tmj"):
        run("tiled", "--export-map", form, f"ours.{name}", out)
        assert files.load(Path(out)).level == (LEVEL if form == "csv" else level)
    run("tmxrasterizer", f"ours.{name}", "map.png")
    with Image.open("map.png") as drawn_map, Image.open("minidungeons-tiles.png") as tiles:
        assert (
            drawn_map.convert("RGB").crop((0, 0, 16, 16)).tobytes()
            == tiles.convert("RGB").crop((80, 0, 96, 16)).tobytes()
        )

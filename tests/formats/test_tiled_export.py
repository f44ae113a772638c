"""Tiled's own CSV export opens as the map that it was made from."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from editor.formats import files
from editor.formats.catalogue import FORMATS
from editor.formats.reading import read_bytes
from editor.game.errors import InputError
from tests.corpus import drawn_level


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_no_tile_is_solid(separator):
    text = "2,1,6,1,-1\r\n-1,-1,1,4,-1\r\n-1,-1,-1,-1,-1\r\n5,1,7,1,3\r\n"
    loaded = read_bytes(text.replace(",", separator).encode())
    assert loaded.level.grid.rows() == [[2, 1, 6, 1, 0], [0, 0, 1, 4, 0], [0] * 5, [5, 1, 7, 1, 3]]
    assert loaded.remark == "It was read as Tiled's export: -1, for no tile, is solid."


def test_a_flipped_tile_is_the_plain_one():
    loaded = read_bytes(b"2,-2147483647,1073741830,536870913\n-2147483648,2147483653,-1610612732,3")
    assert loaded.level.grid.rows() == [[2, 1, 6, 1], [0, 5, 4, 3]]
    assert "flipped" in loaded.remark


@pytest.mark.parametrize("cell", ["-2", "8", "-1.5", "-2147483640", "-2.14748E+09", "4294967297"])
def test_any_other_number_is_still_no_tile(cell):
    with pytest.raises(InputError, match="row 1, column 3"):
        read_bytes(f"2,-1,{cell}\n1,1,3\n".encode())


@pytest.mark.skipif(not shutil.which("tiled"), reason="Tiled is not installed")
def test_tileds_export_of_every_flip_is_the_map():
    files.export([drawn_level(*["." * 8] * 9)], path := Path("map.tmx"), FORMATS["tmx"])
    gids = [flips << 29 | tile + 1 for flips in range(8) for tile in (2, 1, 0, 3, 7, 6, 5, 4)]
    data = ",".join(map(str, gids + [0] * 8))
    path.write_text(path.read_text().replace(",\n".join([",".join("2" * 8)] * 9), data))
    command = "tiled", "--export-map", "csv", "map.tmx", "map.csv"
    offscreen = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(command, env=offscreen, check=True, capture_output=True)
    expected = [[2, 1, 0, 3, 7, 6, 5, 4]] * 8 + [[0] * 8]
    assert files.load(Path("map.csv")).level.grid.rows() == expected

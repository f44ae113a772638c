import base64
import contextlib
import gzip
import io
import json
import os
import random
import shutil
import struct
import subprocess
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import zstandard

from editor.formats import files
from editor.formats.loaded import bare_level
from editor.formats.reading import read_bytes
from editor.formats.writing import FORMATS
from editor.game.errors import InputError
from editor.game.grid import Grid
from editor.game.level import Targets
from tests.corpus import DATA, PUBLISHED, content_of, drawn, level_of

EXPECTED = json.loads((DATA / "files" / "expected.json").read_text())
LEVEL = level_of(PUBLISHED)
ROWS = content_of(PUBLISHED)
ARRAY = np.array(ROWS)
ENGINE = FORMATS["text"].encode([LEVEL]).decode()


def grids(text):
    return [
        level.grid
        for level in read_bytes(text if isinstance(text, bytes) else text.encode()).levels
    ]


def table(separator, cell="{}", rows=ROWS):
    return "".join(separator.join(map(cell.format, row)) + "\n" for row in rows)


def npy(array):
    np.save(stream := io.BytesIO(), array)
    return stream.getvalue()


def tmx(data, size='width="8" height="12"', infinite=0, first=1):
    return (
        f'<map {size} infinite="{infinite}"><tileset firstgid="{first}" source="x.tsx"/>'
        f"<layer {size}>{data}</layer></map>"
    )


def packed(compression, compress, raw=None):
    raw = raw or struct.pack("<96I", *(tile + 1 for tile in LEVEL.grid.tiles))
    text = base64.b64encode(compress(raw)).decode()
    return tmx(f'<data encoding="base64" compression="{compression}">{text}</data>')


@pytest.mark.parametrize("name", EXPECTED)
def test_a_file_as_people_save_it(name):
    expected = EXPECTED[name]
    if "error" in expected:
        with pytest.raises(InputError) as refusal:
            files.load(DATA / "files" / name)
        assert expected["error"] in str(refusal.value)
    else:
        levels = files.load(DATA / "files" / name).levels
        found = [["".join(map(str, row)) for row in level.grid.rows()] for level in levels]
        assert found == expected["levels"]


SAME_LEVEL = {
    "tabs": table("\t"),
    "quoted": table(",", '"{}"'),
    "spaced": table(" , "),
    "decimal comma": "sep=;\n" + table(";", "{},0"),
    "trailing separator": table(",").replace("\n", ",\n"),
    "margin": table(",", rows=[["", *row] for row in ROWS]),
    "header only": table(",", rows=[range(8), *ROWS]),
    "index only": table(",", rows=[[y, *row] for y, row in enumerate(ROWS)]),
    "named columns": table(
        ",", rows=[["row", *"ABCDEFGH"], *([y, *row] for y, row in enumerate(ROWS, 1))]
    ),
    "printed data frame": table("  ", rows=[range(8), *([y, *row] for y, row in enumerate(ROWS))]),
    "savetxt header": "# seed 3\n" + table(",", "{:.18e}"),
    "titled digits": "Level 1 (draft)\n\n" + table("") + "made in 2 minutes\n",
    "double spaced": table(",").replace("\n", "\n\n"),
    "stray blank line": table(",", rows=[ROWS[0], [], *ROWS[1:]]),
    "script with directions": f"DIRS = [(0, 1), (-1, 0)]\nlevel = {ROWS}",
    "old mac": table(",").replace("\n", "\r"),
    "utf-16": table("\t").encode("utf-16"),
    "utf-16 unmarked": table("\t").encode("utf-16-le"),
    "windows title": ("Donjon d'été\n" + table(";")).encode("cp1252"),
    "float print": str(ARRAY.astype(float)),
    "float repr": repr(ARRAY.astype(np.float32)),
    "labelled print": f"best level:\n{ARRAY}\n",
    "tuples": str(tuple(map(tuple, ROWS))),
    "list of arrays": str(list(ARRAY)),
    "printed row by row": "\n".join(map(str, ROWS)),
    "script": f"import numpy as np\nsize = [8, 12]\n"
    f"level = np.array({ROWS}, dtype=int)  # mine\nprint(level)",
    "printed info": str(
        {"enemies_loc": [(1, 2), (3, 4)], "content": ARRAY, "quality": np.float64(1)}
    ),
    "fenced": f"```python\nlevel = {ROWS}\n```",
    "notebook": f"Out[3]: {ARRAY!r}",
    "strings": json.dumps(PUBLISHED["rows"]),
    "other key": json.dumps({"Level": ROWS, "seed": 1}),
    "csv module": json.dumps([list(row) for row in PUBLISHED["rows"]]),
    "no border": "\n".join(row[1:-1] for row in ENGINE.splitlines()[1:-1]),
    "indented capitals": "".join(f"    {row}\r\n" for row in ENGINE.upper().splitlines()),
    "fortran floats": npy(np.asfortranarray(ARRAY.astype(">f4"))),
    "tmx zlib": packed("zlib", zlib.compress),
    "tmx gzip": packed("gzip", gzip.compress),
    "tmx zstd": packed("zstd", zstandard.compress),
    "tmx base64": packed("", bytes),
    "tmx flipped, gaps, later tileset": tmx(
        '<data encoding="csv">'
        + ",".join(str(t and (t + 9) | 1 << 31) for t in LEVEL.grid.tiles)
        + "</data>",
        first=9,
    ),
    "tmx infinite": tmx(
        '<data encoding="csv"><chunk x="-16" y="-16" width="16" height="16">'
        + ",".join(map(str, np.pad(ARRAY + 1, ((4, 0), (3, 5))).flat))
        + "</chunk></data>",
        size='width="30" height="20"',
        infinite=1,
    ),
}


@pytest.mark.parametrize("name", SAME_LEVEL)
def test_another_spelling_gives_the_same_level(name):
    assert grids(SAME_LEVEL[name]) == [LEVEL.grid]


@pytest.mark.parametrize(
    "one", [table(","), str(ARRAY) + "\n", ENGINE, json.dumps({"content": ROWS}) + "\n"]
)
def test_levels_one_after_another(one):
    assert grids(f"{one}\n{one}") == [LEVEL.grid] * 2


REFUSED = {
    "labels or tiles": table(",", rows=[range(5), [1] * 5, [1] * 5]),
    "whether the level ends at line 7": table(",", rows=[*ROWS[:6], [], *ROWS[6:]]),
    "'x' at row 1, column 2": table(",", rows=[[1, "x", 1], [1, 1, 1]]),
    "'#N/A' at row 1": table(",", rows=[["#N/A", 1, 1], [1, 1, 1]]),
    "'#N/A' at row 13": table(",", rows=[*ROWS, ["#N/A"] * 8]),
    "'O' at row 1, column 1": table(",", rows=[[*"OOOOO", 1, 2, 0], *ROWS]),
    "'W' at row 3": "#  g   #\n# $$ H #\nWWWW  @#\n",
    "empty line at its edge": "\n" + "#  g   #\n" * 11,
    "line 1 is computed": f"level = np.array({ROWS}).T",
    "line 2 is computed": f"import numpy\nlevel = [[0] * 8] + {ROWS}",
    "which of its lists": "a = [[1, 1], [1, 1]]\nb = [[1, 1, 1]]",
    "more data than its header": npy(ARRAY) + b"more",
    "which of the keys": json.dumps({"before": ROWS, "after": ROWS}),
    "flat list of 96": json.dumps(list(LEVEL.grid.tiles)),
    "level 2: 9 at row 1": json.dumps([ROWS, [[9]]]),
    "left tiles out": str(np.ones((40, 40), int)),
    "never run": "import os\nlevel = [[os.remove('x'), 1], [1, 1]]",
    "nested too deeply": "[" * 100_000 + "]" * 100_000,
    "too many lists": "[" + "[]," * 2_000_000 + "[]]",
    "limit of 32 MB": b" " * (32 * 1024 * 1024 + 1),
    "limit is 128×128": npy(np.ones((129, 1), int)),
    "header promises": npy(ARRAY).replace(b"(12, 8), }    ", b"(999, 12, 8),}"),
    "not the 96 tiles": packed("zlib", zlib.compress, bytes(50_000_000)),
    "entities": '<!DOCTYPE map [<!ENTITY a "b">]><map/>',
    "is 99999×12 tiles": tmx("", size='width="99999" height="12"'),
    "zip archive": b"PK\x03\x04",
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_refusal_names_the_cause_or_the_doubt(message):
    with pytest.raises(InputError, match=message):
        grids(REFUSED[message])


def test_arrays_saved_one_after_another():
    assert grids(npy(ARRAY) * 3) == [LEVEL.grid] * 3


def test_a_script_that_goes_on_to_change_its_level_comes_with_a_note():
    assert "not run" in read_bytes(f"level = {ROWS}\nlevel[0][0] = 5".encode()).remark
    assert not read_bytes(f"level = np.array({ROWS})\nprint(level)".encode()).remark


def test_a_record_brings_its_variant_and_name():
    record = {"variant": "mdungeons-enemies-v0", "name": "Mine", "content": ROWS}
    level = read_bytes(json.dumps(record).encode()).level
    assert (level.variant.enemies, level.name) == (16, "Mine")


def test_a_map_resized_in_tiled_keeps_its_name():
    data = json.loads(FORMATS["tmj"].encode([replace(LEVEL, name="Mine")]))
    data["height"] = data["layers"][0]["height"] = 11
    del data["layers"][0]["data"][-8:]
    level = read_bytes(json.dumps(data).encode()).level
    assert (level.name, level.variant.size) == ("Mine", (8, 11))


def test_a_chromosome_brings_its_control():
    assert files.load(DATA / "files" / "chromosome_0.json").level.targets == Targets(9, 31)


def test_a_2014_map_comes_with_a_note():
    loaded = read_bytes(b"E.m#\r\nrp.X\r\n")
    assert loaded.level.grid == drawn("@.g#", "$*.H")
    assert "health rules differ" in loaded.remark


def random_levels(chance, count):
    for _ in range(count):
        width, height = chance.choice([(8, 12), (6, 10), (1, 1), (1, 5), (5, 1), (4, 4), (9, 3)])
        tiles = chance.choices(range(8), [chance.random() ** 6 for _ in range(8)], k=width * height)
        if chance.random() < 0.2:  # Tiles that look like a header.
            tiles[:width] = [x % 8 for x in range(width)]
        yield bare_level(Grid(width, height, bytes(tiles)))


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


def test_damaged_files_are_read_or_refused_but_never_crash():
    chance, refused = random.Random(1), 0
    samples = [form.encode([LEVEL]) for form in FORMATS.values()]
    samples += [s if isinstance(s, bytes) else s.encode() for s in SAME_LEVEL.values()]
    pieces = [
        b"",
        b"[",
        b"]",
        b"{",
        b'"',
        b"\n",
        b",",
        b"-",
        b"9",
        b"\0",
        b"\xff",
        b"null",
        b"1e999",
        b" ",
    ]
    for _ in range(int(os.environ.get("PROPERTY_CASES", 80)) * 30):
        data = bytearray(chance.choice(samples))
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(data) + 1)
            data[at : at + chance.choice([0, 1, 1, 5, 400])] = chance.choice(pieces)
        refused += 1
        with contextlib.suppress(InputError):
            read_bytes(bytes(data))
            refused -= 1
    assert refused > 100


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

import gzip
import json
import zlib

import numpy as np
import pytest
import zstandard

from editor.formats.reading import read_bytes
from tests.corpus import PUBLISHED
from tests.formats.samples import ARRAY, ENGINE, LEVEL, ROWS, grids, npy, packed, read, table, tmx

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


def test_arrays_saved_one_after_another():
    assert grids(npy(ARRAY) * 3) == [LEVEL.grid] * 3


def test_a_script_that_goes_on_to_change_its_level_comes_with_a_note():
    assert "not run" in read_bytes(f"level = {ROWS}\nlevel[0][0] = 5".encode()).remark
    assert not read_bytes(f"level = np.array({ROWS})\nprint(level)".encode()).remark


def test_a_record_brings_its_variant_and_name():
    record = {"variant": "mdungeons-enemies-v0", "name": "Mine", "content": ROWS}
    level = read_bytes(json.dumps(record).encode()).level
    assert (level.variant.enemies, level.name) == (16, "Mine")


@pytest.mark.parametrize(
    ("text", "edge"),
    [
        ("2,1,\n1,3,\n", "last column"),
        ('"2";"1";""\n"1";"3";""\n', "last column"),
        ("2\t1\t\n1\t3\t\n", "last column"),
        (",2,1\n,1,3\n", "first column"),
        (",\n2,1\n1,3\n,\n", "first row and last row"),
    ],
)
def test_an_empty_edge_of_a_table_is_announced(text, edge):
    loaded = read(text)
    assert loaded.level.grid.rows() == [[2, 1], [1, 3]]
    assert loaded.remark == f"Left out for holding no tiles: its {edge}."


@pytest.mark.parametrize("text", ["2,1\n1,3\n\n", "Cave,\n2,1\n1,3", ",0,1\n0,2,1\n1,1,3"])
def test_a_full_table_gets_no_note(text):
    assert read(text).remark == ""

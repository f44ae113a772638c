import contextlib
import json
import os
import random
import zlib

import numpy as np
import pytest

from editor.formats.catalogue import FORMATS
from editor.formats.reading import read_bytes, read_pasted
from editor.game.errors import InputError
from tests.formats.samples import ARRAY, ENGINE, LEVEL, ROWS, grids, npy, packed, table, tmx
from tests.formats.test_spellings import SAME_LEVEL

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


def test_pasted_text_is_not_called_a_file():
    with pytest.raises(InputError, match=r"^the text ends in the middle"):
        read_pasted("[[1, 2], [3")
    assert read_pasted(ENGINE.replace(" ", "\N{NO-BREAK SPACE}")).level == LEVEL

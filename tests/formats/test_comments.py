import json

import pytest

from editor.formats.catalogue import FORMATS
from tests.formats.samples import ARRAY, ENGINE, LEVEL, ROWS, grids, read, table

BODIES = {
    "spaces": table(" "),
    "commas": table(","),
    "digits": table(""),
    "engine": ENGINE,
    "json": json.dumps({"content": ROWS, "control": None}, indent=1) + "\n",
    "printed": f"{ARRAY}\n",
    "script": f"level = {ROWS}\n",
}
COMMENTS = [
    "# shape=(12, 8)",
    "#Shape = [12, 8]",
    "# import with np.loadtxt(path)",
    "# old = [[1, 1], [1, 1]]",
    '# {"format_version": 1, "seed": 3}',
    "// tiles=(0, 1, ..., 7)",
    "% size=[12 8]",
    "# go=(o)",
    "\n".join(f"# seed_{n}=({n}, 1)" for n in range(20)),
]


@pytest.mark.parametrize("body", BODIES)
def test_a_comment_that_looks_like_code(body):
    for comment in COMMENTS:
        assert grids(f"{comment}\n{BODIES[body]}") == [LEVEL.grid], comment
        assert grids(f"{BODIES[body]}{comment}\n") == [LEVEL.grid], comment


@pytest.mark.parametrize("body", ["spaces", "commas", "digits", "engine"])
@pytest.mark.parametrize(
    "title",
    [
        "shape=(12, 8)",
        "an import from Ana",
        "<draft>",
        "{'seed': 3}",
        "[1] first try",
        '{"seed": 3}',
        "[12, 8]",
    ],
)
def test_a_title_that_looks_like_code(title, body):
    assert grids(f"{title}\n{BODIES[body]}") == [LEVEL.grid]


@pytest.mark.parametrize("body", ["spaces", "commas", "digits"])
def test_a_comment_after_each_row(body):
    assert grids(BODIES[body].replace("\n", "  # at=(1, 2)\n")) == [LEVEL.grid]


def test_a_comment_between_rows():
    first, rest = table(",").split("\n", 1)
    assert grids(f"{first}\n# y=[1]\n{rest}") == [LEVEL.grid]


def test_our_file_with_a_comment_is_not_saved_in_place():
    loaded = read(b"// mine\n" + FORMATS["level"].encode([LEVEL]))
    assert (loaded.level, loaded.own_format) == (LEVEL, False)


@pytest.mark.parametrize("body", ["json", "script"])
def test_a_drawing_in_a_comment_is_not_the_level(body):
    drawing = "# ##..g...##\n" * 14
    assert grids(drawing + BODIES[body]) == [LEVEL.grid]

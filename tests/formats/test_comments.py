import json

import pytest

from editor.formats import files
from editor.formats.catalogue import FORMATS
from editor.formats.loaded import Pack
from editor.game.errors import InputError
from tests.corpus import ROOT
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


@pytest.mark.parametrize("wrap", ["```json\n{}```\n", "```\r\n{}```", "level = {}"])
def test_our_file_keeps_its_words_and_variant_inside_a_fence_or_a_script(wrap):
    level = files.load(ROOT / "levels" / "lesson-2-a-wasted-potion.json").level
    assert read(wrap.format(FORMATS["level"].encode([level]).decode())).levels == (level,)


def test_a_fenced_pack_is_a_pack():
    pack = Pack((LEVEL,), "Mine")
    assert read(b"```\n" + FORMATS["pack"].write_pack(pack) + b"```").pack == pack


def test_a_key_that_was_typed_in_a_second_time_is_refused():
    ours = FORMATS["level"].encode([LEVEL])
    with pytest.raises(InputError, match="the key 'notes' twice"):
        read(ours.replace(b'"name"', b'"notes": "Mine", "name"', 1))

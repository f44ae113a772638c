import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from editor.cli import main
from editor.features.playtests.formats import page
from editor.formats import files
from editor.formats.loaded import Pack
from editor.formats.reading import read_bytes
from editor.game.errors import InputError
from tests.corpus import ROOT, drawn_level

MARKUP = '</script><!--<script><img src=x onerror="window.ran=1">$pack \u2028\ud800'
LEVEL = replace(drawn_level("@g$H"), name=MARKUP, notes=MARKUP)
PACK = Pack((LEVEL, drawn_level("..H")), MARKUP, json.dumps({"theirs": 1}))


def test_a_page_opens_again_as_the_same_pack_and_is_never_saved_in_place():
    written = page.write(PACK)
    loaded = read_bytes(written)
    assert (loaded.pack, loaded.own_format) == (PACK, False)
    assert b"<img" not in written
    assert read_bytes(written.decode().replace("\n", "\r\n").encode("utf-16")).pack == PACK


def test_the_shipped_pack_is_one_small_file_that_names_no_other():
    assert main(["pack", "pack.json", str(ROOT / "levels" / "[0-9]*.json")]) == 0
    assert main(["convert", "pack.json", "game.html"]) == 0
    text = Path("game.html").read_text("utf-8")
    assert len(text.encode()) < 300_000
    assert not re.search(
        r"https?:|\b(src|href)=\"(?!data:)|[LRUD]{8}", re.sub(r'"iVBOR.*?"', "", text)
    )
    assert files.load(Path("game.html")).pack == files.load(Path("pack.json")).pack


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:2000], "web page that holds no pack"),
        (lambda data: data.replace(b'"kind"', b'"kin"'), "pack is damaged"),
        (lambda data: data[: data.index(b'"content"')], "ends in the middle"),
    ],
)
def test_a_damaged_page_is_refused_with_the_cause(damage, cause):
    with pytest.raises(InputError, match=cause):
        read_bytes(damage(page.write(PACK)))


def test_a_page_beside_its_levels_does_not_double_them():
    files.save(LEVEL, Path("level.json"))
    assert main(["pack", "game.html", "level.json"]) == 0
    assert files.load(Path("game.html")).holds_more == "a web page with a pack of 1 level"
    assert files.level_files(Path()) == [Path("level.json")]


def test_the_window_exports_the_level_or_the_gallery_s_pack(start):
    files.save_pack(pack := replace(PACK, name="Two"), Path("pack.json"))
    app = start(LEVEL)
    for name in "one.html", "two.html":
        app.menu("Export", "export.html")
        app.type(name)
        app.press("Enter")
        app.finish_work()
        app.app.open_soon(Path("pack.json"))
        app.finish_work()
    assert [each.grid for each in files.load(Path("one.html")).levels] == [LEVEL.grid]
    exported = files.load(Path("two.html")).pack
    assert (exported.name, exported.levels[0], len(exported.levels)) == ("Two", pack.levels[0], 2)

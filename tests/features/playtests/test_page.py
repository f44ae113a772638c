import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from editor.cli import main
from editor.features.playtests.formats import page
from editor.features.playtests.live.limits import Limits
from editor.features.playtests.live.site import live_page
from editor.formats import files
from editor.formats import pack as pack_file
from editor.formats.loaded import Pack
from editor.formats.reading import read_bytes
from editor.game.errors import InputError
from editor.game.intentions import Intention
from editor.game.level import Step, Targets
from tests.corpus import ROOT, drawn_level, save_pack

MARKUP = '</script><!--<script><img src=x onerror="window.ran=1">$pack \u2028\ud800'
LEVEL = replace(drawn_level("@g$H"), name=MARKUP, intro=MARKUP)
PACK = Pack((LEVEL, drawn_level("..H")), MARKUP)
DESIGNED = replace(
    LEVEL,
    notes="SECRET notes",
    lesson=(Step("SECRET step", '{"moves": "SECRET"}'),),
    foreign=json.dumps({"solution": "SECRET", "variant": {"seed": "SECRET"}}),
    locks=frozenset({(0, 0)}),
    targets=Targets(1, 3),
    intentions=(Intention.from_data({"needed": [1, 0]}, LEVEL.grid),),
)
DESIGN = Pack((DESIGNED, PACK.levels[1]), MARKUP, json.dumps({"theirs": "SECRET"}))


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
    assert files.load(Path("game.html")).pack == page.for_players(
        files.load(Path("pack.json")).pack
    )


def test_no_page_holds_more_than_the_game_needs():
    save_pack(DESIGN, Path("pack.json"))
    assert main(["convert", "pack.json", "converted.html"]) == 0
    assert main(["pack", "packed.html", "pack.json"]) == 0
    written = [Path(name).read_bytes() for name in ("converted.html", "packed.html")]
    for data in *written, page.FORMAT.encode(DESIGN.levels), live_page(DESIGN, Limits()):
        assert b"SECRET" not in data
        assert read_bytes(data).level == LEVEL


def test_a_page_is_no_copy_of_its_pack(capsys):
    save_pack(DESIGN, Path("pack.json"))
    assert main(["convert", "pack.json", "game.html"]) == 0
    for source, form in ("pack.json", "html"), ("game.html", "pack"):
        assert main(["convert", source, "pack.json", "--to", form]) == 2
        assert "notes" in capsys.readouterr().err
    assert files.load(Path("pack.json")).pack == DESIGN
    assert main(["convert", "pack.json", "game.html"]) == 0


def test_an_earlier_page_does_not_lose_its_notes_unasked():
    bare, whole = (page._embedded(json.loads(pack_file.write(each))) for each in (PACK, DESIGN))
    Path("old.html").write_bytes(page.write(PACK).replace(bare.encode(), whole.encode()))
    assert main(["convert", "old.html", "old.html"]) == 2
    assert files.load(Path("old.html")).pack == DESIGN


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
    save_pack(pack := replace(PACK, name="Two"), Path("pack.json"))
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

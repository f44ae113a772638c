import json
from dataclasses import replace
from pathlib import Path

import pytest

import editor
from editor.formats import files, pack
from editor.formats.catalogue import FORMATS, format_for
from editor.formats.gathering import sourced_levels
from editor.formats.loaded import Pack
from editor.formats.losses import loss_if_replaced
from editor.formats.reading import read_bytes
from editor.game.errors import InputError
from tests.corpus import drawn_level, save_pack
from tests.test_released_files import LEVEL

PACK = Pack(
    (LEVEL, replace(drawn_level("@gH"), notes="a\u2028b\x0c\ud800")), "Café", '{"week": [3]}'
)


def changed(**keys):
    return json.dumps(json.loads(pack.write(PACK)) | keys).encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_everything_survives(encoding):
    text = pack.write(PACK).decode().replace("\n", "\r\n")
    assert read_bytes(text.encode(encoding)).pack == PACK


def test_a_pack_of_one_level_is_a_pack():
    save_pack(Pack((LEVEL,)), path := Path("one.json"))
    loaded = files.load(path)
    assert loaded.is_set
    assert [found.place for found in sourced_levels(loaded, "one.json")] == ["one.json[0]"]
    assert loss_if_replaced(path).startswith("a pack of 1 level")


def test_python_loads_a_level_by_its_index():
    save_pack(PACK, Path("pack.json"))
    files.save(PACK.levels[1], Path("alone.json"))
    assert str(editor.load("pack.json", index=1)) == str(editor.load("alone.json"))


def test_only_a_level_that_names_no_variant_is_assumed():
    levels = json.loads(pack.write(PACK))["levels"]
    del levels[1]["variant"]
    entries = sourced_levels(read_bytes(changed(levels=levels)), "pack.json")
    assert [found.variant_assumed for found in entries] == [False, True]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (changed(format_version=2), "has format version 2.*update the editor"),
        (changed(levels=[]), "holds no level"),
        (changed(levels={}), 'no "levels" key'),
        (changed(name=3), "name must be text"),
        (changed(levels=[[[2, 3]]]), "level 1 of the pack must be a dictionary"),
        (changed(levels=[{"format_version": 2}]), "level 1 of the pack has format version 2"),
        (changed(levels=[{"format_version": 1, "content": [[9]]}]), "level 1 of the pack: "),
        (pack.write(PACK)[:-9], "ends in the middle"),
        (pack.write(PACK).replace("é".encode(), b"\xe9"), "not UTF-8"),
    ],
    ids=range(9),
)
def test_a_refusal_names_its_cause(data, message):
    with pytest.raises(InputError, match=message):
        read_bytes(data)


def test_a_pack_too_large_to_open_is_refused(monkeypatch):
    monkeypatch.setattr("editor.formats.source.MAX_FILE_BYTES", 100)
    with pytest.raises(InputError, match="the pack is larger than the limit"):
        files.encode_pack(PACK, pack.FORMAT)


def test_a_suffix_alone_never_makes_a_pack():
    assert [format_for(".json", count) for count in (1, 2)] == [FORMATS["level"], FORMATS["bare"]]

import json
from dataclasses import replace

import pytest

from editor.formats.catalogue import FORMATS
from editor.game.errors import InputError
from tests.corpus import drawn
from tests.formats.samples import ENGINE, LEVEL, ROWS, grids, read, table

NAMED = replace(LEVEL, name="Château 关卡 ♥", notes="It\u2019s\tÃ©")
OURS = FORMATS["level"].encode([NAMED]).decode()


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
def test_our_file_opens_whole_in_any_unicode_encoding(encoding, mark):
    assert read((mark + OURS.replace("\n", "\r\n")).encode(encoding)).level == NAMED


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (OURS.encode().replace(b"It", b"It\x92"), r"line 4 .* not UTF-8 \(0x92\)"),
        (OURS.encode("utf-8-sig").replace(b"It", b"\xff"), r"line 4 .* not UTF-8 \(0xFF\)"),
        (OURS.encode("cp1252", "replace"), r"line 3 .* not UTF-8 \(0xE2\)"),
        (OURS.replace("It", "\ud800").encode("utf-16", "surrogatepass"), "line 4 .* not UTF-16"),
        (FORMATS["tmx"].encode([NAMED]).replace(b"teau", b"\xe9"), r"not UTF-8 \(0xE9\)"),
        (f'{{"name": "é", "content": {ROWS}}}'.encode("cp1252"), r"line 1 .* \(0xE9\)"),
    ],
    ids=["stray", "marked", "ansi", "utf-16", "tmx", "record"],
)
def test_a_name_never_opens_garbled(data, message):
    with pytest.raises(InputError, match=message):
        read(data)


@pytest.mark.parametrize("body", [table(";"), ENGINE, f"level = {ROWS}"], ids=["csv", "text", "py"])
@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("Donjon d'été", "cp1252"),
        ("Donjon d'été", "mac_roman"),
        ("Уровень один", "cp1251"),
        ("地下城のレベル", "shift_jis"),
        ("地下城的第一关", "gbk"),
        ("♥ 🙂 été ♥", "utf-8"),
        ("♥ 🙂 été ♥", "utf-16"),
    ],
)
def test_a_title_in_any_code_page_leaves_the_tiles_alone(title, encoding, body):
    assert grids(f"# {title}\n{body}".encode(encoding)) == [LEVEL.grid]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", ["213", "2,1,3\n", "@ H\n", "@.H", json.dumps([[2, 1, 3]])])
def test_a_tiny_file(text, encoding):
    assert grids(text.encode(encoding)) == [drawn("@.H")]


@pytest.mark.parametrize("data", [b"@H", "Été\n23\n".encode("cp1252"), "2,3".encode("utf-16-be")])
def test_a_few_bytes_are_not_taken_for_chinese(data):
    assert grids(data) == [drawn("@H")]


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("text", ["23", "@H", "2,3\x1a", "2,3\n\0\0\0"])
def test_the_smallest_level_opens_in_every_unicode_encoding(text, encoding, mark):
    assert grids((mark + text).encode(encoding)) == [drawn("@H")]


def test_a_refusal_names_a_bad_byte_only_where_text_has_one():
    rows = "1,1,1\n2,{},3\n1,1,1\n"
    with pytest.raises(InputError, match=r"line 2 .* not UTF-8 \(0xA0\)"):
        read(rows.format("\xa01").encode("cp1252"))
    for data in rows.format("\ufffd").encode(), b"\x93NUMPY\x01\0", b"GIF89a\xff":
        with pytest.raises(InputError) as refusal:
            read(data)
        assert "UTF-8" not in str(refusal.value)

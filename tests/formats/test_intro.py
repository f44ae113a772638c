import json
from dataclasses import replace
from pathlib import Path

import pytest

from editor.formats import files, level_file
from editor.formats.catalogue import FORMATS
from editor.formats.loaded import Pack
from editor.formats.losses import loss_if_replaced
from editor.formats.reading import read_bytes
from tests.corpus import drawn_level

PLAIN = drawn_level("@.H")
LEVEL = replace(PLAIN, intro='Mind the <b>"step"</b> & café')


@pytest.mark.parametrize("name", ["level", "pack", "tmx", "tmj"])
def test_a_format_that_keeps_notes_keeps_the_intro(name):
    assert read_bytes(FORMATS[name].encode([LEVEL])).level == LEVEL


@pytest.mark.parametrize("theirs", [{"music": "a.ogg"}, ["a"], 3, False, None, "", "Two\nlines"])
def test_another_program_s_intro_is_saved_as_it_was(theirs):
    data = level_file.to_data(PLAIN) | {"intro": theirs, "other_intro": 1}
    level = read_bytes(json.dumps(data).encode()).level
    assert json.loads(level_file.write(level)) == data
    if not level.intro:
        saved = json.loads(level_file.write(replace(level, intro="Ours")))
        assert saved == data | {"intro": "Ours", "other_other_intro": theirs}


def test_an_intro_counts_as_a_loss():
    files.save(LEVEL, path := Path("level.json"))
    assert loss_if_replaced(path, Pack((PLAIN,))) == "a level with an intro"
    assert loss_if_replaced(path, Pack((LEVEL,))) == ""

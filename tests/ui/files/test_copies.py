"""Duplicating a level, and copying it into a pack or for a chat."""

import random
from dataclasses import replace

from editor.formats.characters import for_a_chat
from editor.formats.reading import read_pasted
from editor.game.level import Level, Step
from editor.game.variants import assume
from editor.ui.kit.clipboard import clipboard
from tests.corpus import drawn_level, random_grid

WALK = replace(drawn_level("@.H"), name="Walk", notes="Mine")


def test_a_duplicate_is_a_new_unsaved_tab_with_a_name_of_its_own(start):
    app = start(WALK)
    app.press("Ctrl+D", "Ctrl+Tab", "Ctrl+D")
    assert [each.title for each in app.session.documents] == ["Walk", "Walk 2", "Walk 3"]
    assert (app.document.level, app.document.modified) == (replace(WALK, name="Walk 3"), True)


def test_text_for_a_chat_has_no_spaces_to_lose_and_pastes_back(start):
    app = start(WALK)
    app.menu("Edit", "copy.text")
    assert clipboard.get() == "```\n#####\n#@.H#\n#####\n```"
    chance = random.Random(0)
    for size in (2, 1), (6, 10), (8, 12), (5, 7):
        grid = random_grid(chance, *size)
        assert read_pasted(for_a_chat(Level(grid, assume(*size)))).level.grid == grid


def test_a_lesson_steps_tiles_go_into_neither_a_pack_nor_a_duplicate(start):
    app = start(replace(WALK, lesson=(Step("Look.", '{"tiles": [[1, 0, "ogre"]]}'),)))
    assert app.document.grid != WALK.grid
    app.menu("Level", "pack.copy_into")
    app.press("Enter")
    packed = app.session.pack.document.own
    app.press("Ctrl+Tab", "Ctrl+D")
    assert packed.grid == app.document.own.grid == WALK.grid

"""Adding a level to a pack, duplicating it, and copying it for a chat."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

from editor.formats import files
from editor.formats.characters import for_a_chat
from editor.formats.loaded import Pack
from editor.formats.reading import read_pasted
from editor.game.level import Level, Step
from editor.game.variants import assume
from editor.ui.kit.clipboard import clipboard
from tests.corpus import drawn_level, random_grid

WALK = replace(drawn_level("@.H"), name="Walk", notes="Mine")
FIGHT = replace(drawn_level("@gH"), name="Fight")


def add_to(app, path):
    app.menu("Level", "pack.add")
    app.fill("name", path)
    app.press("Enter")


def test_a_level_begins_a_pack_and_joins_one_in_another_folder(start):
    Path("far").mkdir()
    add_to(start(WALK), "far/week.json")
    add_to(start(FIGHT), "far/week.json")
    pack = files.load(Path("far/week.json")).pack
    assert (pack.name, pack.levels) == ("week", (WALK, FIGHT))


@pytest.mark.parametrize(("answer", "count"), [("Replace it", 2), ("Keep both", 3)])
def test_a_namesake_in_the_pack_is_asked_about(start, answer, count):
    files.save_pack(Pack((WALK, FIGHT)), Path("pack.json"))
    app = start(draft := replace(FIGHT, name="Walk"))
    add_to(app, "pack.json")
    assert files.load(Path("pack.json")).levels == (WALK, FIGHT)
    app.click(answer)
    levels = files.load(Path("pack.json")).levels
    assert levels == (
        (draft, FIGHT) if count == 2 else (WALK, FIGHT, replace(draft, name="Walk 2"))
    )


def test_none_of_several_namesakes_is_replaced(start):
    files.save_pack(Pack((WALK, WALK)), Path("pack.json"))
    add_to(start(replace(FIGHT, name="Walk")), "pack.json")
    assert files.load(Path("pack.json")).levels == (WALK, WALK, replace(FIGHT, name="Walk 2"))


def test_a_file_that_is_no_pack_is_left_alone(start):
    files.save(FIGHT, Path("level.json"))
    app = start(WALK)
    add_to(app, "level.json")
    assert "is not a pack" in app.text()
    assert files.load(Path("level.json")).level == FIGHT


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
    add_to(app, "pack.json")
    app.press("Ctrl+D")
    assert files.load(Path("pack.json")).level.grid == app.document.own.grid == WALK.grid

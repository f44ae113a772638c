import json
from pathlib import Path

import pygame

from editor.formats import files
from editor.game.variants import Variant
from editor.workspace.editing.session import last_session
from editor.workspace.storage.folders import settings_file
from editor.workspace.storage.settings import Settings
from tests.corpus import PUBLISHED, content_of, drawn_level


def save_as(app, name):
    app.press("Ctrl+Shift+S")
    app.type(name)
    app.press("Enter")


def open_file(app, name):
    app.press("Ctrl+O")
    app.type(name)
    app.press("Enter")


def test_save_and_reopen(start):
    app = start()
    app.click((3, 1), button=3)
    app.click((0, 1))
    edited = app.document.level
    save_as(app, "mine")
    assert (app.dialog, app.document.modified) == (None, False)
    app.press("Ctrl+W", "Ctrl+O")
    app.click("item:mine.json")
    app.click("item:mine.json")
    assert app.document.level == edited


def test_saving_over_another_file_asks_first(start):
    Path("theirs.json").write_text("precious")
    app = start()
    save_as(app, "theirs.json")
    app.press("Enter")
    assert Path("theirs.json").read_text() == "precious"
    app.press("Enter")
    app.click("Replace")
    assert files.load(Path("theirs.json")).level == app.document.level


def test_quitting_asks_about_unsaved_work(start):
    app = start()
    app.click((0, 1))
    app.post(pygame.QUIT)
    app.frame()
    app.click("Cancel")
    assert app.app.shell.running
    app.press("Ctrl+Q", "Enter", "Enter")
    assert not app.app.shell.running
    assert files.load(Path("the-goblin-gate.json")).level == app.document.level


def test_a_failed_save_keeps_the_typed_name_and_the_level_modified(start):
    Path("taken").write_text("a file, where a folder is needed")
    app = start()
    app.click((0, 1))
    save_as(app, "taken/my long name")
    assert "Its folder can't be made" in app.text()
    assert app.document.modified
    app.press("Home", *["Delete"] * 6, "Enter")
    assert files.load(Path("my long name.json")).level == app.document.level


def test_save_makes_a_folder_that_is_typed_or_asked_for(start):
    app = start()
    save_as(app, "new/deeper/level")
    assert not Path("new").exists()
    app.click("Make it")
    app.press("Ctrl+Shift+S")
    app.click("new folder")
    app.type("drafts")
    app.press("Enter", "Enter")
    for path in "new/deeper/level.json", "new/deeper/drafts/level.json":
        assert files.load(Path(path)).level == app.document.level


def test_a_path_copied_with_quotes_opens(start):
    files.save(level := drawn_level("@.H"), Path("my level.json"))
    app = start()
    open_file(app, f'"{Path("my level.json").absolute()}" ')
    assert app.document.level == level


def test_a_deleted_file_leaves_the_recent_ones(start):
    app = start()
    save_as(app, "kept")
    save_as(app, "deleted")
    Path("deleted.json").unlink()
    app.menu("File", "file.recent")
    assert ("kept.json (" in app.text(), "deleted.json (" in app.text()) == (True, False)


def test_a_new_custom_level_needs_usable_parameters(start):
    app = start()
    app.press("Ctrl+N")
    app.click("fold.Solver and diversity")
    for name, text in zip(
        Variant(1, 1, 1).parameters(), ["500", "6", "3", "99", "0.5"], strict=True
    ):
        app.fill(name, text)
    app.press("Enter")
    assert "Width must be a whole number from 1 to 128" in app.text()
    app.fill("width", "5")
    app.press("Enter")
    assert app.document.level.variant == Variant(5, 6, 3, 99, 0.5)


def test_an_assumed_variant_is_said_and_can_be_changed(start):
    Path("bare.json").write_text(json.dumps(content_of(PUBLISHED)))
    app = start()
    open_file(app, "bare.json")
    assert "assumed mdungeons-v0" in app.text()
    app.click("banner.Change")
    app.click("mdungeons-enemies-v0")
    app.click("Change")
    assert app.document.level.variant.enemies == 16
    assert "assumed" not in app.text()


def test_an_unusable_file_is_explained_and_nothing_is_lost(start):
    Path("bad.json").write_text("[[9]]")
    level = drawn_level("@.H")
    app = start(level)
    open_file(app, "bad.json")
    assert "9 at row 1, column 1 is not a tile" in app.dialog.text
    assert app.document.level == level


def test_a_restart_brings_back_the_tabs_whose_files_still_open(start):
    levels = [drawn_level("@" + "." * count + "H") for count in range(3)]
    Path("set.json").write_text(json.dumps([level.grid.rows() for level in levels]))
    app = start()
    for name in "gone.json", "mine.json":
        files.save(levels[0], Path(name))
        open_file(app, name)
    open_file(app, "set.json")
    app.press("Right", "Right", "Enter", "Ctrl+Shift+Tab", "Ctrl+Q")
    app.app.close()
    Path("gone.json").unlink()
    session = last_session(Settings(settings_file()))
    assert [each.title for each in session.documents] == ["The Goblin Gate", "mine", "set.json[2]"]
    assert (session.document.path.name, session.documents[2].grid) == ("mine.json", levels[2].grid)

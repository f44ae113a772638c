"""Designing a pack as one document."""

from dataclasses import replace
from pathlib import Path

import pytest

from editor.formats import files
from editor.formats.gathering import SourcedLevel
from editor.formats.loaded import Pack
from editor.game.tiles import Tile
from editor.workspace.editing.live_standings import standing_of
from editor.workspace.editing.session import last_session
from tests.corpus import ROOT, save_pack
from tests.ui.files.packs import LEVELS, PATH, drop, flipped, listed, stored, titles, write

A, B, C, D = LEVELS.values()


@pytest.fixture
def app(start):
    write(*"ABC")
    drop(app := start(), PATH)
    return app


def status(app):
    return next(word for word in ("unsaved changes", "no changes", "saved") if word in app.text())


def test_a_new_pack_is_unsaved_until_it_is_saved_with_all_its_levels(start):
    app = start()
    app.menu("File", "file.new_pack")
    app.press("Enter")
    app.click("pack.add_level")
    app.press("Ctrl+N", "Enter")
    app.fill("pack.name", "Caves")
    app.press("Enter")
    assert (titles(app), app.session.pack.index) == ("Level 1 Level 2 Level 3", 2)
    assert (len(app.session.tabs), app.app.title, status(app)) == (2, "• Caves", "unsaved changes")
    app.press("Ctrl+S", "Enter")
    assert files.load(Path("caves.json")).pack == Pack(tuple(listed(app)), "Caves")
    assert status(app) == "saved"


def test_a_pack_has_one_tab_however_it_is_opened(app):
    app.press("Ctrl+Down", "X")
    drop(app, PATH)
    app.app.open_soon(Path())
    app.finish_work()
    app.click("level:2")
    app.press("Enter")
    assert (len(app.session.tabs), titles(app), app.document.title) == (2, "B A C", "C")


def test_levels_are_duplicated_renamed_moved_and_deleted_in_place(app):
    app.press("Ctrl+D")
    assert titles(app) == "A A 2 B C"
    app.click("pack.level:1")
    app.click("pack.level:1")
    app.type("Twin")
    app.press("Enter")
    app.drag("pack.level:1", "pack.level:2", "pack.level:3")
    assert titles(app) == "A B C Twin"
    app.press("Ctrl+Up", "Alt+Up", "Ctrl+Delete", "Ctrl+S")
    assert files.load(PATH).pack == Pack((A, replace(A, name="Twin"), C), "Mine", '{"week": 3}')
    app.press(*["Ctrl+Z"] * 5)
    assert (listed(app), app.document.undo_label) == ([A, B, C], None)


def test_a_name_being_typed_goes_to_its_own_level_and_esc_drops_it(app):
    app.press("Ctrl+E")
    app.type("First")
    app.click("pack.level:2")
    app.press("Ctrl+E")
    app.type("Never")
    app.press("Esc")
    assert titles(app) == "First B C"


def test_the_only_level_cannot_be_deleted(app):
    app.press(*["Ctrl+Delete"] * 4)
    assert titles(app) == "C"


def test_undo_and_redo_go_to_the_level_that_they_change(app):
    app.press("X", "Alt+Down", "Alt+Down", "X", "Alt+Up")
    for key, title, levels in (
        ("Ctrl+Z", "C", [flipped("A"), B, C]),
        ("Ctrl+Z", "A", [A, B, C]),
        ("Ctrl+Y", "A", [flipped("A"), B, C]),
        ("Ctrl+Y", "C", [flipped("A"), B, flipped("C")]),
    ):
        app.press(key)
        assert (app.document.title, listed(app)) == (title, levels)


def test_the_status_is_the_whole_packs(app):
    app.press("X", "Alt+Down")
    assert status(app) == "unsaved changes"
    app.press("Ctrl+Z")
    assert status(app) == "saved"


def test_a_dropped_level_is_copied_in_and_an_opened_one_is_not(app):
    files.save(replace(D, name=""), Path("deep.json"))
    drop(app, "deep.json")
    app.press("X", "Ctrl+S")
    assert stored() == [A, replace(flipped("D"), name="deep"), B, C]
    assert stored(Path("deep.json")) == [replace(D, name="")]
    app.app.open_soon(Path("deep.json"))
    app.frame()
    assert app.session.pack is None


def test_a_loose_level_is_copied_into_an_open_pack(app):
    app.press("Ctrl+Tab")
    loose = app.document.own
    app.menu("Level", "pack.copy_into")
    app.press("Enter")
    assert [each.grid for each in listed(app)] == [A.grid, loose.grid, B.grid, C.grid]


@pytest.mark.parametrize("mode", ["F1", "F2", "F3"])
def test_the_list_gives_each_verdict_and_leaves_the_board_its_size(start, mode):
    loose = start()
    loose.press(mode)
    save_pack(Pack((loose.document.own, replace(A, grid=A.grid.painted({(1, 0): 0})))), PATH)
    drop(app := start(), PATH)
    app.press(mode)
    app.finish_work()
    board = app.app.context.board
    assert board.view.tile == loose.app.context.board.view.tile
    assert not board.area.colliderect(app.controls.spots["pack.panel"].area)
    assert "passes" in app.text()
    assert "A fails both" in app.text()


def test_exports_take_what_is_on_screen_and_count_it(app):
    app.press("X", "Ctrl+Down")
    app.menu("Export", "export.html")
    assert "Export 3 levels" in app.text()
    app.press("Enter")
    app.finish_work()
    assert [each.grid for each in stored(Path("mine.html"))] == [B.grid, flipped("A").grid, C.grid]
    assert app.app.shell.notice.startswith("Exported 3 levels to ")
    app.menu("Export", "export.tmj")
    app.press("Enter")
    assert stored(Path("a.tmj")) == [flipped("A")]
    assert app.app.shell.notice.startswith("Exported 1 level of the pack's 3 to ")


def test_a_change_from_outside_is_taken_and_the_same_level_stays_on_show(app):
    app.press("Alt+Down")
    write(*"DCAB")
    app.run_for(1.2)
    assert (titles(app), app.document.title, status(app)) == ("D C A B", "B", "saved")


@pytest.mark.parametrize(("answer", "kept"), [("Reload", "D A"), ("Keep mine", "A B C")])
def test_a_change_from_outside_is_one_question_for_all_the_edits(app, answer, kept):
    app.press("X", "Alt+Down", "X")
    write(*"DA")
    app.run_for(1.2)
    app.click(f"banner.{answer}")
    assert titles(app) == kept
    if answer == "Reload":
        app.press("Ctrl+Z")
    assert listed(app) == [flipped("A"), flipped("B"), C]
    for _ in range(3):
        app.press("Alt+Up")
        assert "banner.Reload" not in app.controls.spots


def test_a_change_during_the_overwrite_question_is_asked_about_too(app):
    app.press("X")
    write(*"AB")
    app.press("Ctrl+S")
    write(*"ABCD")
    app.click("Overwrite")
    assert stored() == [A, B, C, D]
    app.click("Overwrite")
    assert stored() == [flipped("A"), B, C]


@pytest.mark.parametrize("text", ["{", "[[1, 2, 3]]", None])
def test_a_pack_whose_file_is_lost_is_asked_about_on_closing(app, text):
    PATH.write_text(text) if text else PATH.unlink()
    app.run_for(1.2)
    app.press("Ctrl+W")
    assert (app.dialog.title, listed(app)) == ("Save “Mine”?", [A, B, C])


def test_a_pack_with_comments_is_not_saved_over(start):
    write(*"AB")
    PATH.write_text(text := "// Mine\n" + PATH.read_text())
    drop(app := start(), PATH)
    app.press("X", "Ctrl+S")
    assert (app.dialog.title, PATH.read_text()) == ("Save the pack", text)


def test_the_tab_comes_back_at_the_same_level(app):
    app.press("Alt+Down")
    app.run_for(1)
    session = last_session(app.settings)
    assert (session.document.own, session.pack.path) == (B, PATH.resolve())


def test_the_gallery_makes_a_pack_in_its_order_and_follows_one(start):
    app = start()
    navigator = app.app.context.navigator
    navigator.show_levels("Made", [SourcedLevel(each) for each in (A, B, C)], fileless=True)
    app.frame()
    app.click("descending")
    app.click("gallery.pack")
    assert (listed(app), status(app)) == ([C, B, A], "unsaved changes")
    app.menu("Level", "pack.gallery")
    app.click("level:1")
    app.press("Enter", "X", "F4")
    assert navigator.pack_on_show().levels == (C, flipped("B"), A)


def test_a_pasted_pack_is_an_unsaved_pack(start):
    write("A")
    (app := start()).app.context.navigator.open_unsaved(files.load(PATH), "Pasted")
    assert (app.session.pack.own.pack, app.session.pack.modified) == (files.load(PATH).pack, True)


def test_a_level_leaves_whole_as_a_file_and_never_over_its_pack(app):
    app.press("X")
    app.menu("Export", "export.level")
    app.press("Enter")
    assert (stored(Path("a.json")), app.session.tab.path) == ([flipped("A")], PATH.resolve())
    app.menu("Export", "export.level")
    app.fill("name", str(PATH))
    app.press("Enter", "Enter")
    assert stored() == [A, B, C]


def test_saving_over_an_open_pack_leaves_one_tab_for_the_file(app):
    app.app.context.navigator.begin_pack(Pack((D,), "Pack"))
    app.press("Ctrl+S", "Enter")
    app.click("Replace")
    assert ([tab.title for tab in app.session.tabs[1:]], stored()) == (["Pack"], [D])


def test_the_list_does_not_pass_a_level_with_a_broken_intention():
    level = files.load(ROOT / "levels" / "01-the-way-out.json").level
    [chest] = level.grid.find(Tile.TREASURE)
    broken = replace(level, intentions=(replace(level.intentions[0], cells=(chest,)),))
    assert [standing_of(each).verdict for each in (level, broken)] == ["passes", "intention"]

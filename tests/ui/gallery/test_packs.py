from dataclasses import replace
from pathlib import Path

import pygame
import pytest

from editor.formats import files
from editor.formats.gathering import SourcedLevel
from editor.formats.loaded import Pack
from editor.workspace.editing.session import last_session
from tests.corpus import drawn_level

ROWS = {"A": "@g..H", "B": "@.g$H", "C": "@*.gH", "D": "@o..H", "X": "@$$$H"}
LEVELS = {name: replace(drawn_level(row), name=name) for name, row in ROWS.items()}
PATH = Path("pack.json")


def flipped(name):
    return replace(LEVELS[name], grid=drawn_level(ROWS[name][::-1]).grid)


def write(*levels):
    pack = Pack(tuple(LEVELS.get(each, each) for each in levels), "Mine", '{"week": 3}')
    files.save_pack(pack, PATH)


def stored(path=PATH):
    return list(files.load(path).levels)


def names(path=PATH):
    return "".join(level.name for level in stored(path))


def chosen(app):
    gallery = app.app.context.gallery
    return "".join(gallery.labels[index] for index in gallery.packing.chosen)


def click_with(app, modifier, *indices):
    pygame.key.set_mods(modifier)
    for index in indices:
        app.click(f"level:{index}")
    pygame.key.set_mods(0)


def open_path(app, path):
    app.app.open_soon(path)
    app.finish_work()


def edit(app, index):
    app.press("F4")
    app.click(f"level:{index}")
    app.press("Enter", "X")


@pytest.fixture
def folder(start):
    Path("some").mkdir()
    for name in "ABCD":
        files.save(LEVELS[name], Path(f"some/{name}.json"))
    open_path(app := start(), Path("some"))
    return app


@pytest.fixture
def app(start):
    write(*"ABC")
    open_path(app := start(), PATH)
    return app


def test_select_order_and_save_by_pointer(folder):
    click_with(folder, pygame.KMOD_LCTRL, 2)
    assert "pack.save" not in folder.controls.spots
    click_with(folder, pygame.KMOD_LCTRL, 0, 3, 1)
    assert chosen(folder) == "CADB"
    folder.drag("level:1", "level:2", "level:0")
    assert chosen(folder) == "CBAD"
    folder.click("pack.earlier:3")
    folder.click("pack.remove:2")
    folder.drag("line:0", "line:3", "line:1")
    folder.fill("pack.name", "Week 1")
    folder.click("pack.save")
    folder.press("Enter")
    pack = files.load(Path("week-1.json")).pack
    assert pack == Pack(tuple(LEVELS[name] for name in "ABD"), "Week 1")


def test_ranges_and_keys(folder):
    folder.click("level:3")
    click_with(folder, pygame.KMOD_LSHIFT, 0)
    assert chosen(folder) == "DCBA"
    folder.press("Shift+Right")
    assert chosen(folder) == "DCB"
    folder.press("Esc", "Space", "Left", "Space", "Ctrl+A", "Ctrl+Right")
    assert chosen(folder) == "BCAD"
    folder.press("Delete")
    folder.click("level:1")
    assert chosen(folder) == "BCD"
    folder.click("level:0")
    assert chosen(folder) == ""
    click_with(folder, pygame.KMOD_LCTRL, 2)
    assert chosen(folder) == "AC"


def test_a_level_saved_since_is_packed_as_it_is_now(folder):
    edit(folder, 1)
    folder.press("Ctrl+S", "F4", "Ctrl+A", "Ctrl+S", "Enter")
    assert stored(Path("some/pack.json"))[1] == flipped("B")


def test_packed_levels_of_a_batch_count_as_saved(start):
    app = start()
    entries = [SourcedLevel(LEVELS[name]) for name in "ABC"]
    app.app.context.navigator.show_levels("Generated", entries, fileless=True)
    app.press("Shift+Right", "Ctrl+S", "Enter")
    assert (names(), app.app.context.gallery.unsaved) == ("AB", (entries[2],))


def test_two_tabs_both_save_and_the_cards_follow(app):
    edit(app, 0)
    edit(app, 2)
    app.press("Ctrl+S")
    app.run_for(1.2)
    app.press("Ctrl+Shift+Tab", "Ctrl+S", "F4")
    expected = Pack((flipped("A"), LEVELS["B"], flipped("C")), "Mine", '{"week": 3}')
    gallery = app.app.context.gallery
    assert files.load(PATH).pack == expected
    assert tuple(found.level for found in gallery.level_set.entries) == expected.levels
    assert not any(document.modified for document in app.session.documents)
    assert set(gallery.summaries) == {1}
    app.finish_work()
    assert gallery.finished


def test_a_level_is_saved_where_it_has_moved_to(app):
    edit(app, 0)
    write(*"XCAB")
    app.press("Ctrl+S")
    assert stored() == [LEVELS["X"], LEVELS["C"], flipped("A"), LEVELS["B"]]


def test_a_level_that_took_its_place_is_never_overwritten(app):
    edit(app, 0)
    write(*"XBC")
    app.press("Ctrl+S")
    assert names() == "XBC"
    app.click("Add it")
    assert (names(), stored()[3]) == ("XBCA", flipped("A"))


def test_a_change_from_outside_is_reloaded_or_asked_about(app):
    app.press("Enter")
    write("B", flipped("A"))
    app.run_for(1.2)
    assert (app.document.level, chosen(app)) == (flipped("A"), "BA")
    app.press("X")
    write(replace(LEVELS["A"], notes="Theirs."), "B")
    app.press("Ctrl+S")
    assert stored()[0].notes == "Theirs."
    app.click("Overwrite")
    assert stored() == [LEVELS["A"], LEVELS["B"]]


@pytest.mark.parametrize("text", ["[[2, 3]]", '{"format_version": 1, "lev'])
def test_a_file_that_is_no_longer_a_pack_is_left_alone(app, text):
    edit(app, 0)
    PATH.write_text(text)
    for keys in ["Ctrl+S"], ["Esc", "F4", "Ctrl+S"]:
        app.press(*keys)
        assert (app.dialog.title, PATH.read_text()) == ("Can't save pack.json", text)


def test_save_as_makes_an_ordinary_level_file(app):
    edit(app, 1)
    app.press("Ctrl+Shift+S", "Enter", "X", "Ctrl+S")
    loaded = files.load(Path("b.json"))
    assert (loaded.pack, loaded.level, names()) == (None, LEVELS["B"], "ABC")


def test_reordering_keeps_edits_and_tabs_and_is_asked_about(app):
    edit(app, 0)
    tab = app.document
    app.press("F4")
    app.drag("level:0", "level:1", "level:2")
    app.press("Enter", "Ctrl+S", "Ctrl+Q")
    assert app.document is tab
    app.click("Back to the pack")
    app.press("Ctrl+S")
    assert stored() == [LEVELS["B"], LEVELS["C"], flipped("A")]
    app.press("Enter", "X", "Ctrl+S")
    assert (app.document, stored()[2]) == (tab, LEVELS["A"])


def test_an_order_is_not_saved_over_anothers_unasked_and_keeps_their_levels(app):
    app.press("Ctrl+Right")
    write(*"CABX")
    app.press("Ctrl+S")
    assert names() == "CABX"
    app.click("Overwrite")
    assert names() == "BACX"


def test_taking_levels_out_asks_and_leaves_a_pack_of_one(app):
    app.press("Enter", "F4")
    app.click("pack.remove:0")
    app.click("pack.remove:1")
    app.press("Ctrl+S")
    assert "2 levels that you took out" in app.dialog.text
    app.click("Overwrite")
    app.run_for(1.2)
    assert app.document.orphaned
    app.press("F1")
    open_path(app, PATH)
    assert (app.app.shell.mode, chosen(app)) == ("gallery", "C")


def test_tabs_and_unsaved_work_come_back_to_a_reordered_pack(app, start):
    app.press("Enter")
    edit(app, 1)
    app.app.close()
    app.app.parts.safekeeping._recovery._own_lock.release()
    write(*"CAB")
    session = last_session(app.settings)
    assert [each.title for each in session.documents[1:]] == ["A", "B"]
    again = start(session.documents[1])
    again.session.documents.append(session.documents[2])
    again.click("Restore")
    assert [each.level for each in again.session.documents] == [LEVELS["A"], flipped("B")]
    again.press("Ctrl+S")
    assert stored() == [LEVELS["C"], LEVELS["A"], flipped("B")]


def test_a_pasted_pack_of_one_level_goes_to_the_gallery(start):
    write("A")
    app = start()
    app.app.context.navigator.open_unsaved(files.load(PATH), "Pasted")
    assert [found.level for found in app.app.context.gallery.unsaved] == [LEVELS["A"]]


UNNAMED = {name: replace(level, name="") for name, level in LEVELS.items()}


@pytest.mark.parametrize("wait", [0, 1.2])
@pytest.mark.parametrize(
    ("levels", "new"),
    [
        (LEVELS, LEVELS["X"]),
        (LEVELS, flipped("C")),
        (LEVELS, replace(LEVELS["C"], name="X")),
        (UNNAMED, UNNAMED["X"]),
    ],
)
def test_a_level_that_others_put_in_the_place_of_a_removed_one_is_kept(start, levels, new, wait):
    write(*(levels[name] for name in "ABC"))
    open_path(app := start(), PATH)
    app.click("pack.earlier:1")
    app.click("pack.remove:2")
    write(levels["A"], levels["B"], new)
    app.run_for(wait)
    app.press("Ctrl+S")
    app.click("Overwrite")
    assert stored() == [levels["B"], levels["A"], new]


def test_a_removed_level_stays_removed_wherever_others_move_it(app):
    app.click("pack.remove:2")
    write(*"CABX")
    app.press("Ctrl+S")
    app.click("Overwrite")
    assert names() == "ABX"


def test_a_new_pack_is_asked_about_until_it_is_saved(folder):
    click_with(folder, pygame.KMOD_LCTRL, 2, 0)
    folder.fill("pack.name", "Week")
    folder.click("level:3")
    for leave in lambda: folder.click("gallery.examples"), lambda: folder.press("Ctrl+Q"):
        leave()
        assert folder.dialog.title == "Discard the new pack?"
        folder.press("Enter")
    folder.press("Ctrl+S", "Enter", "Ctrl+Q")
    assert (names(Path("week.json")), folder.app.shell.running) == ("CA", False)


def test_a_pack_whose_file_is_gone_is_asked_about_and_saved_again(app):
    PATH.unlink()
    app.press("Ctrl+Q")
    assert app.dialog.title == "Discard pack.json?"
    app.press("Enter", "Ctrl+S", "Ctrl+Q")
    assert (names(), app.app.shell.running) == ("ABC", False)


def test_saving_a_pack_names_a_level_that_cannot_be_played(start):
    write("A", replace(drawn_level("..H"), name="Empty"))
    open_path(app := start(), PATH)
    app.press("Ctrl+S")
    assert "“Empty” is unplayable" in app.dialog.text


def crash(app):
    app.run_for(1.2)
    app.app.parts.safekeeping._recovery._own_lock.release()  # As its death would.


def restored(start):
    app = start()
    app.click("Restore")
    app.run_for(1.2)
    return app


@pytest.mark.parametrize(("meanwhile", "saved"), [("ABC", "BA"), ("ABX", "BAX"), ("", "BA")])
def test_an_open_packs_unsaved_name_and_order_are_recovered(app, start, meanwhile, saved):
    app.click("pack.earlier:1")
    app.click("pack.remove:2")
    app.fill("pack.name", "Ours")
    crash(app)
    write(*meanwhile) if meanwhile else PATH.unlink()
    restored(start).press("Ctrl+S", "Ctrl+O")  # The second key answers Overwrite, if it asks.
    assert files.load(PATH).pack == Pack(tuple(map(LEVELS.get, saved)), "Ours", '{"week": 3}')


def test_the_packs_of_two_crashes_are_recovered_one_after_the_other(app, folder, start):
    app.click("pack.earlier:1")
    click_with(folder, pygame.KMOD_LCTRL, 3, 0)
    crash(app)
    crash(folder)
    assert {chosen(restored(start)) for _ in range(2)} == {"BAC", "DA"}

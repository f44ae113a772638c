from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
import pytest

from editor.features.playtests.live.record import InvitationRecord, write_record
from editor.features.playtests.ui.state import ResultsState
from editor.formats import files
from editor.formats.loaded import Pack
from editor.workspace.editing.session import open_file
from tests.corpus import drawn_level, save_pack
from tests.features.playtests.players import save
from tests.features.playtests.test_chat_exports import SAVED
from tests.ui.window.test_monkey import assert_equals_a_full_redraw

WASTE = replace(drawn_level("@.oogH", "#*####"), name="Waste")
DRAFT = replace(drawn_level("@.oo.H", "#*####"), name="Waste")
WALK = replace(drawn_level("@.H"), name="Walk")
WIN, DEATH = "RRLDURRRR", "RDURRR"


def drop(app, *names):
    for name in names:
        app.post(pygame.DROPFILE, file=name)
        app.frame()
    app.run_for(0.3)
    app.finish_work()


def titles(app):
    return [document.title for document in app.session.documents]


def test_the_mode_is_there_only_while_results_are(start):
    app = start(WASTE)
    app.press("F2", "Ctrl+5")
    assert (app.app.shell.mode, "mode.results" in app.controls.spots) == ("solve", False)
    place = app.app.context.board.view
    drop(app, save("a.json", "A", (WASTE, DEATH), (WALK, "RR")))
    assert (app.app.shell.mode, app.app.context.board.view) == ("results", place)
    app.click("mode.edit")
    app.click("mode.results")
    app.press("Down")
    assert titles(app) == ["Waste", "Walk"]
    app.click("results.forget")
    assert (app.app.shell.mode, "mode.results" in app.controls.spots) == ("solve", False)
    assert titles(app) == ["Waste"]


def test_thirty_files_are_gathered_and_the_damaged_named_once(start):
    app = start(WASTE)
    names = [save(f"{n}.json", f"P{n}", (WASTE, DEATH), (WASTE, WIN)) for n in range(30)]
    Path("3.json").write_bytes(Path("3.json").read_bytes()[:99])
    Path("20.json").write_bytes(b"")
    drop(app, *names)
    assert "3.json: it is damaged" in app.dialog.text
    assert "20.json: it is empty" in app.dialog.text
    app.press("Enter")
    drop(app, "0.json")
    assert not app.dialog
    for words in "28 of 28 players won", "Attempts 56", "The potion at 1, 1":
        assert words in app.text()


def test_one_heat_at_a_time(start):
    app = start(WASTE)
    drop(app, save("a.json", "A", (WASTE, DEATH), (WASTE, "RD"), (WASTE, "R")))
    legends = {"L": "left no win", "D": "deaths", "P": "came here"}
    for key, most in ("L", 2), ("D", 1), ("P", 3):
        app.press(key)
        assert f"{legends[key]}, up to {most} a tile" in app.text()
        assert app.text().count(", up to ") == 1
    app.hover((1, 1))
    assert app.app.screen.status() == "2 attempts came here, with 0 deaths and 2 losing moves."


def test_only_damaged_files_lead_back(start):
    app = start(WASTE)
    Path("cut.json").write_bytes(Path(save("a.json", "A", (WASTE, WIN))).read_bytes()[:99])
    drop(app, "cut.json")
    assert (app.app.shell.mode, app.dialog.title) == ("edit", "Can't read 1 results file")


def test_an_edit_makes_the_results_an_older_draft(start):
    app = start(WASTE)
    drop(app, save("a.json", "A", (WASTE, DEATH)))
    assert "older draft" not in app.text()
    app.document.commit(DRAFT, "edit")
    assert "No attempts on exactly these tiles" in app.text()
    app.click("played:0")
    assert (app.document.grid, titles(app)) == (WASTE.grid, ["Waste", "Waste (older draft)"])
    assert "An older draft" in app.text()


def test_drafts_stay_apart_without_the_pack_and_an_edited_tab_stays_open(start):
    app = start()
    save("in/a.json", "A", (DRAFT, "RRRRR"), (WALK, "RR"), (WASTE, DEATH))
    drop(app, "in")
    assert app.text().count("a draft") == 2
    app.press("Down")
    assert (app.document.grid, len(titles(app))) == (WASTE.grid, 2)
    app.document.commit(replace(app.document.level, notes="Mine"), "edit")
    app.press("Down")
    assert titles(app)[1:] == ["Waste", "Walk"]


def test_a_level_of_the_gallery_is_marked_and_edited_in_its_own_file(start):
    app = start(WALK)
    save("pack/results.json", "A", (WASTE, DEATH))
    files.save(WASTE, Path("pack/waste.json"))
    drop(app, "pack")
    assert app.app.shell.mode == "gallery"
    drop(app, "pack/results.json")
    assert "in gallery" in app.text()
    app.press("F1")
    assert (app.document.path.name, titles(app)) == ("waste.json", ["Walk", "Waste"])


def test_each_line_of_an_attempt_is_watched_with_its_review(start):
    app = start(WALK)
    drop(app, save("a.json", "A", (WASTE, DEATH + "Z" * 6 + WIN), (WASTE, "RR")))
    for clicks, moves in [
        (["attempt:1"], "RR"),
        (["attempt:0", "line:1"], WIN),
        (["attempt:0", "line:0"], DEATH),
    ]:
        app.click("mode.results")
        for name in clicks:
            app.click(name)
        app.finish_work()
        assert app.app.screen.routes.run.moves == moves
    assert "into the potion" in app.text()


def test_a_temporary_tab_with_an_edit_to_redo_stays_open(start):
    app = start()
    drop(app, save("a.json", "A", (WASTE, DEATH), (WALK, "RR")))
    app.document.commit(replace(app.document.level, notes="Mine"), "edit")
    app.document.undo()
    app.press("Down")
    assert titles(app)[1:] == ["Waste", "Walk"]


def test_drafts_stand_side_by_side_with_figures_by_player(start):
    app = start(WASTE)
    save("in/a.json", "A", (DRAFT, "RR"), (WALK, "RR"), (WASTE, DEATH), (WASTE, WIN))
    save("in/b.json", "B", (DRAFT, "RRRRR"), (DRAFT, "RRRRR"), (WALK, "R"))
    save("in/c.json", "C", (DRAFT, "R"), (WASTE, "R"))
    drop(app, "in")
    assert "older now Players 3 2 Won 1 1 Skipped 1 0 Attempts 4 3 Deaths 0 1" in app.text()
    app.click("draft:0")
    assert app.document.grid == DRAFT.grid


def test_results_come_back_after_a_restart_until_they_are_forgotten(start):
    Path("bad.json").touch()
    drop(
        start(WASTE),
        save("a.json", "A", (WASTE, DEATH)),
        save("gone.json", "B", (WALK, "R")),
        "bad.json",
    )
    Path("gone.json").unlink()
    app = start(WASTE)
    app.click("mode.results")
    drop(app)
    assert (app.dialog, "0 of 1 player won" in app.text()) == (None, True)
    app.click("results.forget")
    assert "mode.results" not in start(WASTE).controls.spots


@pytest.mark.parametrize("pack_is", ["opened", "added to"])
def test_a_level_edited_from_results_is_saved_into_its_pack(start, pack_is):
    files.save(WASTE, Path("loose.json"))
    save_pack(Pack((WALK, WASTE)[: 1 + (pack_is == "opened")]), Path("pack.json"))
    app = start(open_file(Path("loose.json")))
    drop(app, "pack.json")
    if pack_is == "added to":
        app.press("Ctrl+Shift+Tab")
        app.menu("Level", "pack.copy_into")
        app.press("Enter")
    drop(app, save("a.json", "A", (WASTE, DEATH)))
    app.press("F1", "1")
    app.click((4, 0))
    app.press("Ctrl+S")
    assert files.load(Path("pack.json")).levels == (WALK, DRAFT)


def test_a_partly_redrawn_frame_equals_a_fully_redrawn_one(start):
    app = start(WASTE)
    drop(app, save("a.json", "A", (WASTE, DEATH), (WALK, "RR")))
    for act in (
        partial(app.press, "P"),
        partial(app.press, "L", "-"),
        partial(app.hover, "lost:1,1"),
        partial(app.hover, (1, 0)),
        partial(drop, app, save("b.json", "B", (WASTE, WIN), (DRAFT, "R"))),
        partial(app.press, "Down"),
        partial(app.press, "I"),
    ):
        act()
        app.frame(0)
        assert_equals_a_full_redraw(app)


def test_an_older_draft_has_the_variant_of_the_level_that_it_became(start):
    app = start(replace(DRAFT, name="", variant=(own := DRAFT.variant.changed(enemies=3))))
    drop(app, save("a.json", "A", (replace(WASTE, name="Untitled"), DEATH)))
    assert (app.document.title, app.document.level.variant) == ("Untitled (older draft)", own)


def test_a_dropped_zip_of_a_chat_opens_results(start):
    Path("chat.zip").write_bytes(SAVED["chat.zip"])
    app = start(WASTE)
    drop(app, "chat.zip")
    names = [
        file.results.player for file in app.app.context.shared(ResultsState).loader.loaded.files
    ]
    assert (app.app.shell.mode, names) == ("results", ["Ann", "Bo"])


def test_the_open_dialog_lists_chats_and_mail(start):
    for name, data in SAVED.items():
        Path(name).write_bytes(data)
    app = start(WASTE)
    app.press("Ctrl+O")
    app.click("Working folder")
    assert all(name in app.text() for name in SAVED) and "Not a level" not in app.text()
    app.click("item:chat.zip")
    app.press("Enter")
    assert app.app.shell.mode == "results"


def test_an_invitation_s_record_that_is_dropped_with_its_results_is_passed_over(start):
    app = start(WASTE)
    write_record(Path(), InvitationRecord(Pack((WASTE,), "Class"), "127.0.0.1", 8000, "abc"))
    drop(app, ".invitation")
    assert "choose its folder" in app.dialog.text
    app.press("Enter")
    drop(app, ".invitation", save("a.json", "A", (WASTE, WIN)))
    assert not app.dialog and "1 of 1 player won" in app.text()

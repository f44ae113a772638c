from dataclasses import replace
from pathlib import Path

import pygame
import pytest
from PIL import Image

from editor.cli import main
from editor.formats import files
from editor.game import variants
from tests.corpus import DATA, drawn, drawn_level

OPEN = drawn_level("....", "....", "....")


@pytest.mark.parametrize(
    ("keys", "rows"),
    [
        (["L"], ["##..", ".##.", "..##"]),
        (["R"], ["####", "#..#", "####"]),
        (["Shift+R"], ["####", "####", "####"]),
    ],
)
def test_a_shape_is_previewed_and_is_one_undo_step(start, keys, rows):
    app = start(OPEN)
    app.press(*keys)
    app.hold((0, 0))
    app.hover((0, 2))
    app.hover((3, 2))
    assert (app.document.grid, app.document.level) == (drawn(*rows), OPEN)
    app.release()
    assert app.document.level.grid == drawn(*rows)
    app.press("Ctrl+Z")
    assert app.document.level == OPEN


def test_fill_and_mirror(start):
    app = start(drawn_level("..#..", "..#.."))
    app.press("F", "5")
    app.click((0, 0))
    assert app.document.grid == drawn("$$#..", "$$#..")
    app.press("B", "6", "Shift+X", "Shift+Y")
    app.click((1, 0))
    assert app.document.grid == drawn("$g#g.", "$g#g.")


def test_a_moved_selection_gives_back_what_it_passed_over(start):
    app = start(drawn_level("go$*..", "......"))
    app.press("M")
    app.drag((0, 0), (1, 0))
    app.drag((0, 0), (2, 0))
    assert app.document.grid == drawn("..go..", "......")
    app.press("Right", "Right", "Right", "X")
    assert app.document.grid == drawn("..$*og", "......")
    app.press("Z")
    assert app.document.grid == drawn("..$*o.", "....g.")


def test_cut_and_paste_and_a_pasted_player_moves_the_old_one(start):
    app = start(drawn_level("@g...", "$...."))
    app.press("M")
    app.drag((0, 0), (1, 0))
    app.press("Ctrl+C")
    app.hover((3, 1))
    app.press("Ctrl+V")
    assert app.document.grid == drawn(".g...", "$..@g")
    app.press("Ctrl+X")
    assert app.document.grid == drawn(".g...", "$....")


def test_any_format_can_be_pasted_or_dropped(start):
    app = start(OPEN)
    pygame.scrap.put_text((DATA / "files" / "numpy-print.txt").read_text())
    app.press("Ctrl+V")
    pasted = app.document
    app.post(pygame.DROPFILE, file=str(DATA / "files" / "level.npy"))
    app.frame()
    assert (len(app.session.documents), pasted.modified) == (3, True)
    assert app.document.grid == pasted.grid
    app.press("Ctrl+Shift+C")
    assert pygame.scrap.get_text().startswith("level = [\n    [7, 6, 1")


def test_turning_the_whole_level_takes_its_locks_and_size_along(start):
    app = start(drawn_level("@.H"))
    app.press("K")
    app.click((2, 0))
    app.press("Z")
    assert (app.document.undo_label, "Ctrl+Z undoes" in app.text()) == ("lock", True)
    app.press("Shift+Z")
    assert "makes it mdungeons-custom-v0 (1×3" in app.text()
    level = app.document.level
    assert (level.grid, level.locks, level.variant.size) == (drawn("@", ".", "H"), {(0, 2)}, (1, 3))


def test_resizing_says_what_is_cropped_and_is_one_undo_step(start):
    level = drawn_level("@g.H")
    app = start(level)
    app.press("Ctrl+R")
    app.fill("width", "2")
    app.fill("height", "2")
    app.click("anchor.22")
    assert "Crops the player, 1 item." in app.text()
    app.press("Enter")
    assert app.document.grid == drawn("##", ".H")
    app.press("Ctrl+Z")
    assert app.document.level == level


def test_painting_by_keyboard_alone(start):
    app = start(OPEN)
    app.press("Enter", "Up", "Shift+Left", "Shift+Left", "Down", "6", "Enter")
    app.press("Down", "L", "5", "Enter", "Right", "Right", "Enter")
    assert app.document.grid == drawn("###.", "g...", "$$$.")
    app.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert app.document.level == OPEN


def test_a_trackpad_pans_with_two_fingers(start):
    app = start(OPEN)
    board = app.app.context.board
    app.hover((1, 1))
    before = board.view
    app.menu("View", "view.scrolling_pans")
    app.hover((1, 1))
    app.wheel(1.0)
    assert (board.view.tile, board.view.origin[1] > before.origin[1]) == (before.tile, True)


def test_the_finder_runs_a_command_of_another_mode(start):
    app = start(drawn_level("@.H"))
    app.press("F3", "Ctrl+K")
    app.type("flip acr")
    app.press("Enter")
    assert (app.app.shell.mode, app.document.grid) == ("edit", drawn("H.@"))


def test_a_named_variant_is_remembered_for_the_command_line(start, monkeypatch, capsys):
    app = start(OPEN)
    app.press("Ctrl+N")
    app.fill("enemies", "3")
    app.fill("variant.name", "mdungeons-mine-v0")
    app.press("Enter")
    monkeypatch.delitem(variants._registered, "mdungeons-mine-v0")
    Path("level.txt").write_text("1111\n1111\n1111\n")
    main(["check", "level.txt", "--variant", "mdungeons-mine-v0"])
    assert "mdungeons-mine-v0 (4×3, 3 enemies)" in capsys.readouterr().out


def test_awkward_names_and_notes_stay_text(start):
    awkward = "R&D <img src=x> é \0\ud800\u202e pygame-gui.OK"
    app = start(replace(OPEN, name=awkward, notes=awkward), size=(1440, 900))
    app.finish_work()
    assert awkward in app.text()
    app.press("Ctrl+I", "Enter")
    assert not app.document.modified
    app.press("Ctrl+I")
    app.fill("name", "<b>new</b>")
    app.fill("notes", "a <i>&")
    app.press("Enter")
    app.type("b")
    app.click("OK")
    assert (app.document.level.name, app.document.level.notes) == ("<b>new</b>", "a <i>&\nb")


def test_exporting_and_recent_files(start):
    app = start(drawn_level("@g.H"))
    for command in "export.csv", "export.png", "export.route", "export.search":
        app.menu("Research" if command == "export.csv" else "Export", command)
        if command == "export.png":
            app.press("Enter")
        app.type(command.replace(".", "-"))
        app.press("Enter")
        app.finish_work()
    assert files.load(Path("export-csv.csv")).level.grid == app.document.grid
    with Image.open("export-route.gif") as route, Image.open("export-search.gif") as search:
        assert (route.n_frames, search.n_frames > 1) == (4, True)
    assert Path("export-png.png").read_bytes().startswith(b"\x89PNG")
    app.app.open_soon(Path("export-csv.csv"))
    app.press("Ctrl+W")
    later = start(OPEN)
    later.menu("File", "file.recent")
    later.click("recent.0")
    assert later.document.grid == drawn("@g.H")


def test_the_finder_runs_a_command_of_play_from_edit_and_says_what_it_cannot_run(start):
    app = start(drawn_level("@.H"))
    for words, shown in (
        ("mark the choices", "Mark choices that still win (H)"),
        ("undo a move", "can't be used just now"),
    ):
        app.press("F1", "Ctrl+K")
        app.type(words)
        app.press("Enter")
        app.finish_work()
        assert shown in app.text()


@pytest.mark.parametrize("figure", "@H$go*")
@pytest.mark.parametrize(("own", "row"), [(False, "###."), (True, "..{}.")])
def test_a_stroke_from_a_sprite_paints_unless_its_own_tile_is_chosen(start, figure, own, row):
    app = start(drawn_level(f"{figure}..."))
    if own:
        app.press(str(app.document.grid[0, 0].value))
    app.drag((0, 0), (1, 0), (2, 0))
    assert app.document.grid == drawn(row.format(figure))


def test_a_stroke_of_one_sprite_paints_over_another(start):
    app = start(drawn_level("g..."))
    app.press("5")
    app.drag((0, 0), (2, 0))
    assert app.document.grid == drawn("$$$.")

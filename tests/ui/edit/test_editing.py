from dataclasses import replace

import pygame
import pytest
from pygame import Event

from editor.drawing.painter import Painter
from editor.game import variants
from editor.game.level import Targets, blank_level
from editor.game.tiles import Tile
from editor.ui.kit import keys
from editor.workspace.jobs.worker import ProcessWorker
from tests.corpus import PUBLISHED, drawn, drawn_level, level_of
from tests.waiting import until

BLANK = blank_level(variants.NAMED[0])


def test_a_fast_drag_leaves_no_gap_and_is_one_undo_step(start):
    app = start(BLANK)
    app.drag((0, 5), (7, 5))
    wall = [(x, 5) for x in range(8)]
    assert app.document.grid.find(Tile.SOLID) == wall
    app.press("Ctrl+Z")
    assert (app.document.level, app.document.modified) == (BLANK, False)
    app.click("redo")
    assert app.document.grid.find(Tile.SOLID) == wall


def test_palette_keys_erase_and_pick(start):
    app = start(drawn_level("@....H"))
    app.click("tile.ogre")
    app.click((1, 0))
    app.press("4")
    app.drag((2, 0), (3, 0))
    app.click((3, 0), button=3)
    pygame.key.set_mods(pygame.KMOD_LALT)
    app.click((1, 0))
    pygame.key.set_mods(0)
    app.click((4, 0))
    assert app.document.grid == drawn("@o*.oH")


def test_the_player_is_moved_not_doubled_and_dragging_harms_nothing_on_the_way(start):
    app = start(drawn_level("@.g.H."))
    app.press("2")
    app.click((1, 0))
    assert app.document.grid == drawn(".@g.H.")
    app.drag((1, 0), (2, 0), (3, 0), (4, 0))
    assert app.document.grid == drawn("..g@H.")
    app.press("3")
    app.drag((4, 0), (9, 0))
    assert app.document.grid == drawn("..g@.H")


def test_two_players_are_flagged_and_cannot_be_played(start):
    app = start(drawn_level("@.@H"))
    app.finish_work()
    assert "There are 2 players" in app.text()
    app.press("F3", "Right")
    assert "Can't play yet" in app.text()


def test_metrics_follow_a_stroke_and_say_when_they_are_outdated(start):
    app = start(BLANK)
    app.finish_work()
    app.hold((0, 5))
    app.hover((7, 5))
    app.run_for(0.2)
    assert "outdated" in app.text()
    app.finish_work()
    assert "outdated" not in app.text()
    assert "The exit is walled off" in app.text()
    app.press("Esc")
    app.release()
    assert app.document.grid == BLANK.grid


def test_a_real_worker_scores_the_published_example(start):
    app = start(level_of(PUBLISHED), new_worker=ProcessWorker)
    until(lambda: app.frame() or app.app.context.verdicts.score.fresh)
    assert "0.497" in app.text()


def test_targets_show_their_band_and_typing_fires_no_shortcut(start):
    app = start(BLANK, size=(1440, 900))
    app.finish_work()
    app.menu("Research", "view.research")
    app.click("fold.Targets")
    app.click("targets.set")
    app.fill("target.solution_length", "30")
    app.press("5", "Enter")
    assert app.document.level.targets == Targets(0, 30)
    assert app.app.screen.painting.toolbox.tile is Tile.SOLID
    assert "26 to 34 pass" in app.text()
    app.fill("target.solution_length", "many")
    app.press("Enter")
    assert "Length must be a number" in app.text()
    assert app.document.level.targets == Targets(0, 30)


def test_zoom_keeps_the_tile_under_the_pointer_and_pan_and_fit_work(start):
    app = start(BLANK)
    board = app.app.context.board
    fitted = board.view
    app.hover((2, 3))
    app.wheel(2)
    assert (board.hovered, board.view.tile > fitted.tile) == ((2, 3), True)
    x, y = board.view.origin
    app.drag((2, 3), (3, 3), button=2)
    assert board.view.origin == (x + board.view.tile, y)
    app.press("Ctrl+0")
    assert (board.view, app.document.modified) == (fitted, False)
    app.resize((1920, 1080))
    assert board.view.tile > fitted.tile


@pytest.mark.parametrize(
    ("key", "scancode", "typed", "modifiers", "expected"),
    [
        (1103, pygame.KSCAN_Z, "", pygame.KMOD_LCTRL, "Ctrl+Z"),  # Russian
        (pygame.K_z, pygame.KSCAN_Y, "", pygame.KMOD_LCTRL, "Ctrl+Z"),  # QWERTZ
        (233, pygame.KSCAN_2, "é", 0, "2"),  # AZERTY
        (pygame.K_MINUS, pygame.KSCAN_6, "-", 0, "-"),
        (pygame.K_6, pygame.KSCAN_6, "-", 0, "-"),  # AZERTY on Windows
        (pygame.K_MINUS, pygame.KSCAN_6, "6", pygame.KMOD_LSHIFT, "6"),
        (pygame.K_8, pygame.KSCAN_8, "[", pygame.KMOD_RALT, "["),  # German
        (pygame.K_q, pygame.KSCAN_Q, "@", pygame.KMOD_RALT | pygame.KMOD_LCTRL, "@"),
        (pygame.K_SLASH, pygame.KSCAN_SLASH, "?", pygame.KMOD_LSHIFT, "?"),
        (pygame.K_s, pygame.KSCAN_S, "s", pygame.KMOD_LGUI, "Ctrl+S"),
    ],
)
def test_shortcuts_on_other_keyboards(key, scancode, typed, modifiers, expected):
    event = Event(pygame.KEYDOWN, key=key, scancode=scancode, unicode=typed, mod=modifiers)
    assert keys.chord(event) == expected


@pytest.mark.parametrize(
    ("row", "caveat"),
    [
        ("@..H", "Full marks only because there are no enemies to miss"),
        ("@.gH", "Counts only the 1 enemy placed, of 2 required"),
        ("@ggH", ""),
    ],
)
def test_enemies_on_the_route_is_green_only_with_enough_enemies(start, monkeypatch, row, caveat):
    level, bars = drawn_level(row), []
    app = start(replace(level, variant=level.variant.changed(enemies=2)))
    app.finish_work()
    monkeypatch.setattr(Painter, "bar", lambda _, area, share, colour: bars.append((share, colour)))
    assert f"Enemies on the route 1.000 {caveat}" in app.text()
    theme = app.controls.theme
    assert bars[-1] == (1, theme.faint if caveat else theme.good)

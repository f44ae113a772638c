"""What Windows, macOS, trackpads and dense screens do differently."""

import sys

import pygame
import pytest
from pygame import Event

from editor.ui.kit import keys
from editor.ui.window import display
from editor.ui.window.display import in_pixels, opening_size
from editor.workspace.editing.session import shipped_document
from tests.corpus import drawn, drawn_level

LEVEL = drawn_level("@..H")
COMMAND_W = Event(
    pygame.KEYDOWN, key=pygame.K_w, mod=pygame.KMOD_LGUI, scancode=pygame.KSCAN_W, unicode=""
)


@pytest.mark.parametrize("order", [1, -1])
def test_command_w_closes_a_tab_and_does_not_quit(start, order):
    app = start(LEVEL)
    for event in [COMMAND_W, Event(pygame.QUIT)][::order]:
        pygame.event.post(event)
    app.frame()
    assert (app.app.shell.running, app.document.level == LEVEL) == (True, False)
    app.run_for(1)
    app.post(pygame.QUIT)
    app.frame()
    assert not app.app.shell.running


def test_every_command_with_a_key_has_one_that_a_macbook_has(start, monkeypatch):
    commands = start(LEVEL).app.commands
    assert [c.id for c in commands if c.keys and not any(map(keys.works_without_fn, c.keys))] == []
    monkeypatch.setattr(sys, "platform", "darwin")
    shown = [commands[name].shortcut for name in ("mode.play", "lesson.next", "tab.next")]
    assert shown == ["Cmd+3", "Enter", "Ctrl+Tab"]


def test_a_lesson_is_presented_without_function_keys(start):
    app = start(shipped_document("lesson-1-the-rules.json"))
    app.press("Ctrl+P", "Enter", "Ctrl+Right", "Shift+Enter")
    assert (app.app.shell.presenting, "2 of 5" in app.text()) == (True, True)
    app.press(*["Enter"] * 3)
    assert ("5 of 5" in app.text(), app.document.modified) == (True, False)


def test_a_slow_swipe_scrolls_by_all_that_the_fingers_moved(start):
    """Only the events whose whole part isn't 0 arrive, and that part carries the remainder."""
    app = start(LEVEL)
    app.settings.scrolling_pans = True
    app.hover((1, 0))
    board = app.app.context.board
    top = board.view.origin[1]
    for _ in range(3):
        app.post(pygame.MOUSEWHEEL, x=0, y=1, precise_x=0.0, precise_y=0.05)
    app.frame()
    assert board.view.origin[1] == top + 3 * 40


def test_a_pinch_zooms_unless_the_fingers_are_scrolling(start):
    app = start(LEVEL)
    app.settings.scrolling_pans = True
    app.hover((1, 0))
    board = app.app.context.board
    tile = board.view.tile
    app.wheel(1)
    for expected_to_zoom in False, True:
        app.post(pygame.MULTIGESTURE, num_fingers=2, pinched=-0.05)
        app.run_for(1)
        assert (board.view.tile < tile) == expected_to_zoom


@pytest.mark.parametrize("leaving", [pygame.WINDOWMINIMIZED, pygame.WINDOWFOCUSLOST])
@pytest.mark.parametrize("button", [1, 2])
def test_a_drag_ends_when_the_window_is_left(start, leaving, button):
    app = start(LEVEL)
    app.hold((1, 0), button)
    app.post(leaving)
    app.frame()
    before = app.app.context.board.view, app.document.grid
    app.hover((2, 0))
    assert (app.app.context.board.view, app.document.grid) == before


def test_on_a_dense_screen_everything_doubles_and_a_click_lands(start):
    app = start(LEVEL)
    app.app.density = 2
    app.resize((2048, 1280))
    assert app.controls.painter.scale == 2
    x, y = app.point_of((2, 0))
    for kind in pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP:
        pygame.event.post(in_pixels(Event(kind, pos=(x // 2, y // 2), button=1), 2))
    app.frame()
    assert app.document.grid == drawn("@.#H")


@pytest.mark.parametrize(
    ("remembered", "desktop", "size"),
    [
        (None, (3840, 2160), (2880, 1800)),
        (None, (1920, 1080), (1440, 900)),
        (None, (1366, 768), (1366, 688)),
        ((1000, 700), (3840, 2160), (1000, 700)),
    ],
)
def test_the_first_window_suits_the_desktop(remembered, desktop, size):
    assert opening_size(remembered, desktop) == size


@pytest.mark.parametrize(("system", "points"), [("Windows", (1280, 720)), ("Darwin", (1920, 1080))])
def test_a_scaled_windows_desktop_is_measured_in_points(monkeypatch, start, system, points):
    start()
    monkeypatch.setattr(display.platform, "system", lambda: system)
    monkeypatch.setattr(display, "density_of", lambda window: 1.5)
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1920, 1080)])
    assert display.desktop_in_points() == points

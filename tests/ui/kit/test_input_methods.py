from dataclasses import replace

import pygame
import pytest
from pygame import Event, Rect

from editor.ui.kit import keys
from tests.corpus import drawn_level

LEVEL = replace(drawn_level("@..H"), name="Level ")


@pytest.fixture
def system(monkeypatch):
    """Records what the system's input method is told."""
    told = {"on": False}
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: told.update(on=True))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: told.update(on=False))
    monkeypatch.setattr(pygame.key, "set_text_input_rect", lambda at: told.update(at=Rect(at)))
    return told


def compose(app, text):
    app.post(pygame.TEXTEDITING, text=text, start=len(text), length=0)
    app.frame()


@pytest.mark.parametrize("density", [1, 2])
def test_text_input_is_on_only_in_a_field_and_follows_its_cursor(start, system, density):
    app = start(LEVEL)
    app.app.density = density
    app.resize((1024 * density, 640 * density))
    assert not system["on"]
    app.key_event(pygame.KEYDOWN, "Ctrl+I")
    app.frame()
    assert system["on"]
    app.press("End")
    before = system["at"]
    compose(app, "にほ")
    assert app.controls.spots["name"].area.contains(system["at"])
    assert abs(system["at"].x - before.x - 26) <= 1
    compose(app, "")
    app.press("Esc", "F3")
    assert not system["on"]


def test_a_composition_is_drawn_and_only_its_result_is_kept(start):
    app = start(LEVEL)
    app.press("Ctrl+I", "End")
    compose(app, "にほん")
    app.press("Backspace", "Left", "Tab", "Esc", "Enter")
    assert ("Level にほん" in app.text(), app.document.shown.name) == (True, "Level ")
    app.type("日本")
    assert "にほん" not in app.text()
    app.press("Enter")
    assert (app.dialog, app.document.level.name) == (None, "Level 日本")


def test_a_composition_that_is_abandoned_leaves_the_selection_and_frees_the_keys(start):
    app = start(LEVEL)
    app.press("Ctrl+I")
    compose(app, "한")
    app.post(pygame.WINDOWFOCUSLOST)
    app.press("Enter")
    assert (app.dialog, app.document.level) == (None, LEVEL)


@pytest.mark.parametrize(
    ("key", "place", "chord"),
    [
        ("/", pygame.KSCAN_SLASH, "?"),
        ("ß", pygame.KSCAN_MINUS, "?"),
        ("'", pygame.KSCAN_MINUS, "?"),
        (",", pygame.KSCAN_M, "?"),
        (",", pygame.KSCAN_COMMA, ","),
        ("é", pygame.KSCAN_2, "2"),
        ("-", pygame.KSCAN_6, "6"),
    ],
)
def test_shifted_shortcuts_work_while_text_input_is_off(key, place, chord):
    unshifted = key if key.isascii() else ""
    press = Event(
        pygame.KEYDOWN, key=ord(key), scancode=place, mod=pygame.KMOD_LSHIFT, unicode=unshifted
    )
    assert keys.chord(press) == chord

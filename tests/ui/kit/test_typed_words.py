"""No way of leaving a dialog drops a person's words without asking."""

from dataclasses import replace

import pygame
import pytest

from tests.corpus import drawn_level
from tests.ui.kit.test_dialogs import run

LEVEL = replace(drawn_level("@..H"), name="Old name", notes="Old notes")
QUESTION = "Discard what you typed?"
FIELDS = [
    ("level.properties", "name"),
    ("level.properties", "notes"),
    ("step.add", "caption"),
    ("file.new", "variant.name"),
]


def typing(start, command_id, field):
    app = start(LEVEL)
    run(app, command_id)
    app.fill(field, "my-words")
    return app


def test_a_new_pack_asks_for_a_variants_name_only_once_it_is_custom(start):
    app = start(LEVEL)
    app.press("Ctrl+Shift+N")
    app.click("mdungeons-v0")
    assert "A name for these settings" not in app.text()
    app.fill("width", "9")
    assert "A name for these settings" in app.text()


@pytest.mark.parametrize(("command_id", "field"), FIELDS)
def test_esc_and_cancel_ask_and_only_discard_drops_the_words(start, command_id, field):
    app = typing(start, command_id, field)
    dialog = app.dialog
    for leave, back in (app.press, "Esc"), (app.click, "Enter"):
        leave("Esc" if leave == app.press else "Cancel")
        assert app.dialog.title == QUESTION
        app.press(back)
        assert app.dialog is dialog and "my-words" in app.text()
    app.settings.light_theme = True  # This makes the controls anew.
    app.frame()
    app.press("Esc")
    app.click("Discard")
    assert (app.dialog, app.document.shown, app.document.to_recover) == (None, LEVEL, None)


@pytest.mark.parametrize(("command_id", "field"), FIELDS)
def test_nothing_is_asked_while_the_words_are_as_they_were(start, command_id, field):
    app = start(LEVEL)
    run(app, command_id)
    app.click(field)
    app.press("End")
    app.type("x")
    app.press("Backspace", "Esc")
    assert app.dialog is None


def test_a_figure_or_a_name_picked_from_the_list_is_not_asked_about(start):
    app = start(LEVEL)
    app.settings.remember(replace(LEVEL.variant, name="mine"))
    run(app, "file.new")
    app.fill("width", "9")
    app.press("Down", "Up", "Esc")
    assert app.dialog is None


@pytest.mark.parametrize(("command_id", "field"), FIELDS)
@pytest.mark.parametrize("before", [[], ["Esc"]])
def test_closing_the_window_keeps_the_words_or_asks(start, command_id, field, before):
    app = typing(start, command_id, field)
    app.press(*before)
    app.post(pygame.QUIT)
    app.frame()
    assert app.app.shell.running
    if command_id == "file.new":
        app.click("Discard")
        assert not app.app.shell.running
    else:
        level = app.document.own
        assert "my-words" in (level.name, level.notes, *(step.text for step in level.lesson))
        assert app.dialog.title.startswith("Save")


def test_typing_goes_on_where_it_was_when_the_interface_changes_size(start):
    app = typing(start, "level.properties", "notes")
    app.resize((720, 880))
    app.type("!")
    assert (app.document.shown.name, app.document.shown.notes) == ("Old name", "my-words!")

import random
import sys
from dataclasses import replace

import pygame
import pytest

from tests.corpus import drawn_level

LEVEL = drawn_level("@..H")
PIECES = ["a", "é", " ", "word " * 20, "=" * 80, "<b>&", "\0", "\t", "\u200d", "❤️", "e\u0301", "漢"]
ODD = "tab\there, a heart \u2764\ufe0f, a joiner a\u200cb, \0\ud800\r and an end."


def notes_dialog(start, notes, size=(1024, 640)):
    app = start(replace(LEVEL, notes=notes), size=size)
    app.press("Ctrl+I", "Tab", "Tab")
    return app


def accepted(app):
    app.press("Ctrl+Enter")
    return app.document.level


class PlainString:
    """What the keys should do, with no widget involved."""

    def __init__(self, text):
        self.text, self.cursor, self.anchor, self.copied = text, len(text), len(text), "start"

    def type(self, piece):
        low, high = sorted((self.cursor, self.anchor))
        self.text = self.text[:low] + piece + self.text[high:]
        self.cursor = self.anchor = low + len(piece)

    def press(self, chord):
        low, high = sorted((self.cursor, self.anchor))
        before, after = max(0, self.cursor - 1), min(len(self.text), self.cursor + 1)
        if chord in ("Left", "Right"):
            ends = (low, high) if low < high else (before, after)
            self.cursor = self.anchor = ends[chord == "Right"]
        elif chord in ("Shift+Left", "Shift+Right"):
            self.cursor = before if chord == "Shift+Left" else after
        elif chord in ("Ctrl+Home", "Ctrl+End"):
            self.cursor = self.anchor = 0 if chord == "Ctrl+Home" else len(self.text)
        elif chord in ("Backspace", "Delete"):
            if low == high:
                self.anchor = before if chord == "Backspace" else after
            self.type("")
        elif chord == "Ctrl+A":
            self.anchor, self.cursor = 0, len(self.text)
        elif chord == "Ctrl+V":
            self.type(self.copied)
        elif chord == "Enter":
            self.type("\n")
        elif low < high:
            self.copied = self.text[low:high]
            if chord == "Ctrl+X":
                self.type("")


@pytest.mark.parametrize(("seed", "width"), [(0, 1024), (1, 340), (2, 60), (3, 1)])
def test_random_edits_do_what_they_do_to_a_plain_string(start, seed, width):
    app, chance = notes_dialog(start, ODD, (width, 400)), random.Random(seed)
    plain, buffer = PlainString(ODD), app.controls.entries._entries["notes"].field.buffer
    pygame.scrap.put_text("start")
    exact = "Left Right Shift+Left Shift+Left Shift+Right Ctrl+Home Ctrl+End Backspace Delete Enter"
    roaming = "Up Down Home End Shift+Up Shift+Down Shift+Home Shift+End Ctrl+Left PageUp PageDown"
    for _ in range(250):
        roll = chance.random()
        if roll < 0.3:
            app.type(piece := chance.choice([*PIECES, "a\nb"]))
            plain.type(piece)
        elif roll < 0.8:
            chords = exact if roll < 0.7 else "Ctrl+A Ctrl+X Ctrl+C Ctrl+V"
            app.press(chord := chance.choice(chords.split()))
            plain.press(chord)
        else:  # Where these lead depends on the layout, but they never change the text.
            app.press(chance.choice(roaming.split()))
            plain.cursor, plain.anchor = buffer.cursor, buffer.anchor
        assert (buffer.text, buffer.cursor) == (plain.text, plain.cursor)
    assert accepted(app).notes == plain.text


@pytest.mark.parametrize("notes", [ODD, "The east stair is too safe. " * 210])
def test_a_backspace_takes_one_character_and_leaves_the_rest(start, notes):
    app = notes_dialog(start, notes)
    app.press("Backspace")
    assert accepted(app).notes == notes[:-1]


def test_a_name_keeps_what_a_line_cannot_show(start):
    name = "two\nlines\t" + "long " * 300
    app = start(replace(LEVEL, name=name))
    app.press("Ctrl+I", "End", "Backspace", "Home")
    pygame.scrap.put_text("pasted\r\nlines\r\n")
    app.press("Ctrl+V")
    assert accepted(app).name == "pasted lines" + name[:-1]


def test_moving_by_rows_words_and_the_pointer(start):
    app = notes_dialog(start, "one two\nthree four")
    app.press("Home", "Up", "Ctrl+Right")
    app.type("!")
    app.press("End", "Ctrl+Backspace")
    area = app.controls.spots["notes"].area
    app.move_pointer((area.left + 2, area.top + 30))
    app.button(pygame.MOUSEBUTTONDOWN)
    app.move_pointer((area.right - 2, area.top + 30))
    app.release()
    app.type("five")
    app.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Y")
    assert accepted(app).notes == "one! \nthree four"


def test_a_mac_moves_with_command_and_option(start, monkeypatch):
    app = notes_dialog(start, "one two three")
    monkeypatch.setattr(sys, "platform", "darwin")
    app.press("Alt+Backspace", "Ctrl+Left", "Alt+Shift+Right")
    app.type("1")
    assert accepted(app).notes == "1 two "


@pytest.mark.parametrize("size", [(340, 300), (90, 60), (1, 1)])
@pytest.mark.parametrize("dialog", ["Ctrl+R", "Ctrl+N", "Ctrl+G", "Ctrl+K", "Ctrl+O", "Ctrl+I"])
def test_every_dialog_takes_typing_in_a_tiny_window(start, size, dialog):
    app = start(LEVEL, size=size)
    app.press(dialog, "Backspace")
    app.type("12")
    app.press("Left", "Backspace")
    entries = app.controls.entries
    assert entries._entries[entries.focused].text == "2"

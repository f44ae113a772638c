"""Keeps one layer's text entries, and sends the keys to the one that has the focus."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import pygame
from pygame import Event, Rect

from editor.drawing.painter import Painter, Point
from editor.ui.kit import keys
from editor.ui.kit.clipboard import clipboard
from editor.ui.kit.text_field import TextField

_DIALOG_KEYS = {"Enter", "Esc", "Up", "Down", "PageUp", "PageDown", "Alt+Up", "Ctrl+Enter"}
_MAC_MEANINGS = {
    "Ctrl+Left": "Home",
    "Ctrl+Right": "End",
    "Ctrl+Up": "Ctrl+Home",
    "Ctrl+Down": "Ctrl+End",
    "Alt+Left": "Ctrl+Left",
    "Alt+Right": "Ctrl+Right",
    "Alt+Backspace": "Ctrl+Backspace",
}
_TARGETS: dict[str, Callable[[TextField], int]] = {
    "Left": lambda field: field.buffer.cursor - 1,
    "Right": lambda field: field.buffer.cursor + 1,
    "Ctrl+Left": lambda field: field.buffer.word_before(),
    "Ctrl+Right": lambda field: field.buffer.word_after(),
    "Home": lambda field: field.cursor_row()[0],
    "End": lambda field: field.cursor_row()[1],
    "Ctrl+Home": lambda field: 0,
    "Ctrl+End": lambda field: len(field.buffer.text),
    "Up": lambda field: field.index_below(-1),
    "Down": lambda field: field.index_below(1),
    "PageUp": lambda field: field.index_below(-field.rows_in_sight),
    "PageDown": lambda field: field.index_below(field.rows_in_sight),
}
_DELETES_TOWARDS = {
    "Backspace": "Left",
    "Delete": "Right",
    "Ctrl+Backspace": "Ctrl+Left",
    "Ctrl+Delete": "Ctrl+Right",
}


@dataclass(slots=True)
class TextEntry:
    field: TextField
    text: str
    """The dialog or panel that owns the entry last gave or was told this text."""
    on_change: Callable[[str], object]
    live: bool
    """If true, each keystroke is reported, and not only the finished text."""
    words: bool
    """If true, it holds a person's words, and not a figure, a path or a query."""

    def report(self) -> None:
        if self.field.buffer.text != self.text:
            self.text = self.field.buffer.text
            self.on_change(self.text)


class TextEntries:
    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self._entries: dict[str, TextEntry] = {}
        self.declared: dict[str, TextEntry] = {}
        self.focused: str | None = None

    def change_painter(self, painter: Painter) -> None:
        """Takes a new theme or scale, and keeps each text with its cursor, undo and focus."""
        self.end_composition()
        self._painter = painter
        for entry in self._entries.values():
            entry.field.painter = painter

    def __contains__(self, name: str) -> bool:
        return name in self._entries

    @property
    def caret(self) -> Rect | None:
        """Returns the text cursor in pixels. An input method lists its candidates there."""
        field = self._entries[self.focused].field if self.focused else None
        return self._painter.pixels(field.caret or field.area) if field else None

    @property
    def fields_of_words(self) -> list[TextField]:
        """Returns the live ones. Any other hands over its words however it is left."""
        return [entry.field for entry in self._entries.values() if entry.words and entry.live]

    @property
    def composing(self) -> bool:
        return bool(self.focused and self._entries[self.focused].field.composed)

    def end_composition(self) -> None:
        if self.focused:
            self._entries[self.focused].field.compose("", 0)

    def declare(
        self,
        name: str,
        area: Rect,
        text: str,
        on_change: Callable[[str], object],
        live: bool,
        multiline: bool,
        words: bool,
    ) -> TextField:
        field = self._entries[name].field if name in self else None
        being_typed = name == self.focused and not live
        if not field or (field.buffer.text != text and not being_typed):
            field = TextField(text, multiline, self._painter)
        field.area = area
        self._entries[name] = self.declared[name] = TextEntry(field, text, on_change, live, words)
        return field

    def sweep(self) -> None:
        if self.focused not in self.declared:
            self.blur(keep=False)
        self._entries, self.declared = self.declared, {}

    def focus(self, name: str) -> None:
        """Gives an entry the keyboard. A single line is selected, so that typing replaces it."""
        if name != self.focused:
            self.blur()
            self.focused = name
            field = self._entries[name].field
            if not field.multiline:
                field.buffer.select(0, len(field.buffer.text))
            field.reveal_cursor()

    def blur(self, keep: bool = True) -> None:
        self.end_composition()
        if self.focused:
            entry, self.focused = self._entries[self.focused], None
            if (keep or entry.words) and not entry.live:
                entry.report()

    def point(self, name: str, at: Point, selecting: bool) -> None:
        field = self._entries[name].field
        self.focus(name)
        self.end_composition()
        field.buffer.move(field.index_at(at), selecting)
        field.reveal_cursor()

    def is_multiline(self, name: str) -> bool:
        return self._entries[name].field.multiline

    def handle(self, event: Event) -> bool:
        """Handles typing, and returns False for a key that is left to the dialog."""
        if not self.focused:
            return False
        entry = self._entries[self.focused]
        if event.type == pygame.TEXTINPUT:
            self.end_composition()
            _insert(entry.field, event.text)
        elif event.type == pygame.TEXTEDITING:
            entry.field.compose(event.text, event.start)
        elif self.composing:
            return True  # Enter, Esc and the arrows belong to the input method.
        elif (chord := keys.chord(event)) in ("Tab", "Shift+Tab"):
            names = list(self._entries)
            index = names.index(self.focused) + (1 if chord == "Tab" else -1)
            self.focus(names[index % len(names)])
            return True
        elif chord in ("Enter", "Esc") and not entry.live:
            self.blur(keep=chord == "Enter")
            return True
        elif entry.field.multiline and chord == "Enter":
            entry.field.buffer.insert("\n")
        elif chord in _DIALOG_KEYS and not (entry.field.multiline and chord in _TARGETS):
            return not entry.live
        else:
            _press(entry.field, chord)
        entry.field.reveal_cursor()
        if entry.live:
            entry.report()
        return True


def _insert(field: TextField, text: str) -> None:
    lines = re.split(r"\r\n?|\n", text if field.multiline else text.rstrip("\r\n"))
    if typed := ("\n" if field.multiline else " ").join(lines):
        field.buffer.insert(typed)


def _press(field: TextField, chord: str) -> None:
    buffer, shifted, key = field.buffer, "Shift+" in chord, chord.replace("Shift+", "")
    if keys.on_mac():
        key = _MAC_MEANINGS.get(key, key)
    if key in ("Left", "Right") and buffer.selected and not shifted:
        buffer.move(min(buffer.span) if key == "Left" else max(buffer.span))
    elif key in _TARGETS:
        buffer.move(_TARGETS[key](field), selecting=shifted)
    elif key in _DELETES_TOWARDS:
        buffer.delete_to(_TARGETS[_DELETES_TOWARDS[key]](field))
    elif key == "Ctrl+A":
        buffer.select(0, len(buffer.text))
    elif key in ("Ctrl+C", "Ctrl+X") and buffer.selected:
        clipboard.put(buffer.selected)
        if key == "Ctrl+X":
            buffer.insert("")
    elif key == "Ctrl+V":
        _insert(field, clipboard.get())
    elif chord in ("Ctrl+Y", "Ctrl+Shift+Z"):
        buffer.redo()
    elif chord == "Ctrl+Z":
        buffer.undo()

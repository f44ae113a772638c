"""The text entries of one layer, and which of them has the keyboard."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import pygame
from pygame import Event
from pygame_gui import UIManager
from pygame_gui.elements import UITextEntryBox, UITextEntryLine

from editor.drawing.text import measure
from editor.drawing.theme import Type, font
from editor.game.words import displayable
from editor.ui import keys

KEY_REPEAT_MS = (280, 70)
_LONGEST_TEXT = 4000
_STEERING = {"Enter", "Esc", "Up", "Down", "PageUp", "PageDown", "Alt+Up", "Ctrl+Enter"}


@lru_cache(maxsize=32)
def _visible(line: str) -> str:
    """The toolkit crashes on text that takes no room, so such characters are spelled out."""
    face = font(Type.BODY, 1)
    composed = unicodedata.normalize("NFC", displayable(line))
    return "".join(c if measure(c, face) else c.encode("unicode_escape").decode() for c in composed)


@dataclass(slots=True)
class Entry:
    element: UITextEntryLine | UITextEntryBox
    text: str
    """What the owner says that it holds."""
    on_change: Callable[[str], object]
    live: bool
    """Report every keystroke, not only the finished text."""

    @property
    def multiline(self) -> bool:
        return isinstance(self.element, UITextEntryBox)

    def shown(self, text: str) -> str:
        lines = text.split("\n") if self.multiline else [text]
        return "\n".join(_visible(line[:_LONGEST_TEXT]) for line in lines)[:_LONGEST_TEXT]

    def report(self) -> None:
        """Text that is only shown differently, such as a control character, is left as it was."""
        if (typed := self.element.get_text()) != self.shown(self.text):
            self.text = typed
            self.on_change(typed)


class Entries:
    def __init__(self, manager: UIManager) -> None:
        self._manager = manager
        self._entries: dict[str, Entry] = {}
        self._declared: dict[str, Entry] = {}
        self.focused: str | None = None

    def __contains__(self, name: str) -> bool:
        return name in self._entries

    def declare(self, name: str, entry: Entry) -> None:
        self._entries[name] = self._declared[name] = entry
        shown = entry.shown(entry.text)
        if (name != self.focused or entry.live) and entry.element.get_text() != shown:
            entry.element.select_range = [0, 0]
            entry.element.set_text(shown)
            if name != self.focused and entry.multiline:
                # Setting its text shows its cursor.
                entry.element.unfocus()  # type: ignore[no-untyped-call]

    def sweep(self) -> None:
        if self.focused not in self._declared:
            self.blur(keep=False)
        self._entries, self._declared = self._declared, {}

    def focus(self, name: str, select: bool = True) -> None:
        if name != self.focused:
            self.blur()
            self.focused = name
            element = self._entries[name].element
            self._manager.set_focus_set(element)
            if select and isinstance(element, UITextEntryLine):
                element.edit_position = len(element.get_text())
                element.select_range = [0, element.edit_position]
                element.cursor_has_moved_recently = True

    def blur(self, keep: bool = True) -> None:
        if self.focused:
            entry, self.focused = self._entries[self.focused], None
            self._manager.set_focus_set(None)
            pygame.key.set_repeat(*KEY_REPEAT_MS)  # Leaving an entry turns it off.
            if keep and not entry.live:
                entry.report()

    def handle(self, event: Event) -> bool:
        """Takes a KEYDOWN or TEXTINPUT. Keys that steer a dialog are left for it."""
        if not self.focused:
            return False
        entry = self._entries[self.focused]
        if event.type == pygame.KEYDOWN:
            pressed = keys.chord(event)
            if pressed in ("Tab", "Shift+Tab"):
                names = list(self._entries)
                index = names.index(self.focused) + (1 if pressed == "Tab" else -1)
                self.focus(names[index % len(names)])
                return True
            if pressed in ("Enter", "Esc") and not entry.live:
                self.blur(keep=pressed == "Enter")
                return True
            if pressed in _STEERING and not (
                entry.multiline and pressed in ("Enter", "Up", "Down")
            ):
                return not entry.live
            event = keys.with_latin_key(event)
            if pressed == "Ctrl+V":  # The toolkit's own paste lets through what crashes its font.
                lines = pygame.scrap.get_text().splitlines()
                event = Event(pygame.TEXTINPUT, text=("\n" if entry.multiline else " ").join(lines))
        if event.type == pygame.TEXTINPUT:
            event = Event(pygame.TEXTINPUT, text=entry.shown(event.text))
        entry.element.update(0)  # Until then it has not laid out its selection, and would crash.
        entry.element.process_event(event)
        if entry.live:
            entry.report()
        return True

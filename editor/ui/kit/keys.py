"""Turns key presses into chords, which are names such as 'Ctrl+Shift+S', on any layout.

SDL doesn't say what Shift types while text input is off, so a shortcut on a shifted sign needs
its places listed here, as '?' has.
"""

import sys
from collections.abc import Sequence

import pygame
from pygame import Event

_NAMED = {
    pygame.K_LEFT: "Left",
    pygame.K_RIGHT: "Right",
    pygame.K_UP: "Up",
    pygame.K_DOWN: "Down",
    pygame.K_HOME: "Home",
    pygame.K_END: "End",
    pygame.K_PAGEUP: "PageUp",
    pygame.K_PAGEDOWN: "PageDown",
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_ESCAPE: "Esc",
    pygame.K_SPACE: "Space",
    pygame.K_TAB: "Tab",
    pygame.K_BACKSPACE: "Backspace",
    pygame.K_DELETE: "Delete",
    **{getattr(pygame, f"K_F{number}"): f"F{number}" for number in range(1, 13)},
}
LEAVING = (pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED, pygame.WINDOWHIDDEN)
"""After these events, the window may not hear that a held key or button was released."""
TYPING = (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.TEXTEDITING)
ALT_GR = pygame.KMOD_RALT | pygame.KMOD_MODE
_CONTROL = pygame.KMOD_CTRL | pygame.KMOD_GUI
_SIGNS = ("+", "-")
_COMMAND_W_SECONDS = 0.5
_NEEDING_FN = {"Home", "End", "PageUp", "PageDown", "Delete", *(f"F{n}" for n in range(1, 13))}


def _letter(event: Event) -> str | None:
    """Returns the key's letter on a Latin layout, and otherwise the QWERTY letter at its place."""
    if pygame.K_a <= event.key <= pygame.K_z:
        return chr(event.key).upper()
    if event.key > 127 and pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z:
        return chr(ord("A") + event.scancode - pygame.KSCAN_A)
    return None


def _has_question_mark(event: Event) -> bool:
    """Returns whether Shift makes this key '?'. SDL doesn't say so while text input is off."""
    if event.scancode == pygame.KSCAN_MINUS:  # German, Spanish, Italian and Nordic have it here.
        return bool(event.key != pygame.K_MINUS)
    azerty = event.scancode == pygame.KSCAN_M and event.key == pygame.K_COMMA
    return bool(azerty or event.key == pygame.K_SLASH or event.scancode == pygame.KSCAN_SLASH)


def chord(event: Event) -> str:
    """Returns the name of a KEYDOWN, or '' for a key that no shortcut can use."""
    shift, name = event.mod & pygame.KMOD_SHIFT, _NAMED.get(event.key)
    typed = event.unicode if event.unicode.isprintable() else ""
    if not name and typed and event.mod & ALT_GR:
        return str(typed)  # AltGr types '[' in German, and Windows reports Ctrl with it.
    modifiers = {"Ctrl+": _CONTROL, "Alt+": pygame.KMOD_ALT}
    held = "".join(prefix for prefix, mask in modifiers.items() if event.mod & mask)
    if name := name or _letter(event):
        return f"{held}Shift+{name}" if shift else held + name
    symbol = typed or (chr(event.key) if 32 < event.key < 127 else "")
    if shift and _has_question_mark(event):
        return held + "?"
    # Digits go by position, since AZERTY needs Shift for them. Its 6 key is also its only '-'.
    if pygame.KSCAN_1 <= event.scancode <= pygame.KSCAN_0 and (shift or symbol not in _SIGNS):
        symbol = str((event.scancode - pygame.KSCAN_1 + 1) % 10)
    return held + symbol if symbol else ""


class HeldKeys:
    def __init__(self) -> None:
        self.down: set[int] = set()

    def repeats(self, event: Event) -> bool:
        """Takes every event. Returns whether this one is a held key repeating."""
        repeated = event.type == pygame.KEYDOWN and event.key in self.down
        if event.type == pygame.KEYDOWN:
            self.down.add(event.key)
        elif event.type == pygame.KEYUP:
            self.down.discard(event.key)
        elif event.type in LEAVING:
            self.down.clear()
        return repeated


class CommandW:
    """Filters out the request to quit that macOS sends just before or after Cmd+W."""

    def __init__(self) -> None:
        self._seconds_left = 0.0

    def without_its_quit(self, events: list[Event], elapsed: float) -> list[Event]:
        keys = [event for event in events if event.type == pygame.KEYDOWN]
        if any(key.mod & pygame.KMOD_GUI and chord(key) == "Ctrl+W" for key in keys):
            self._seconds_left = _COMMAND_W_SECONDS
        else:
            self._seconds_left -= elapsed
        return [event for event in events if event.type != pygame.QUIT or self._seconds_left <= 0]


def on_mac() -> bool:
    return sys.platform == "darwin"


def shift_held() -> bool:
    return bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)


def control_held() -> bool:
    return bool(pygame.key.get_mods() & _CONTROL)


def works_without_fn(chord: str) -> bool:
    return chord.rpartition("+")[2] not in _NEEDING_FN


def easiest_first(chords: Sequence[str]) -> list[str]:
    return sorted(chords, key=lambda chord: on_mac() and not works_without_fn(chord))


def shown(chord: str) -> str:
    """Returns the chord as the user's system spells it. macOS keeps Cmd+Tab, so that stays Ctrl."""
    if on_mac() and not chord.endswith("Tab"):
        return chord.replace("Ctrl+", "Cmd+").replace("Alt+", "Option+")
    return chord

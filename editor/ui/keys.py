"""Key presses as names such as 'Ctrl+Shift+S', on any keyboard layout."""

import sys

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
_CONTROL = pygame.KMOD_CTRL | pygame.KMOD_GUI


def _letter(event: Event) -> str | None:
    """By meaning where the layout is Latin, so that QWERTZ works; else by position."""
    if pygame.K_a <= event.key <= pygame.K_z:
        return chr(event.key).upper()
    if event.key > 127 and pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z:
        return chr(ord("A") + event.scancode - pygame.KSCAN_A)
    return None


def chord(event: Event) -> str:
    """The name of a KEYDOWN, or '' for a key that means nothing to us."""
    shift = bool(event.mod & pygame.KMOD_SHIFT)
    held = "Ctrl+" * bool(event.mod & _CONTROL) + "Alt+" * bool(event.mod & pygame.KMOD_LALT)
    if name := _NAMED.get(event.key) or _letter(event):
        return held + "Shift+" * shift + name
    # Digits by position: under AZERTY they would otherwise need Shift.
    if pygame.KSCAN_1 <= event.scancode <= pygame.KSCAN_0 and not shift:
        return held + str((event.scancode - pygame.KSCAN_1 + 1) % 10)
    typed = event.unicode if event.unicode.isprintable() else ""
    symbol = typed or (chr(event.key) if 32 < event.key < 127 else "")
    return held + symbol if symbol else ""


def on_mac() -> bool:
    return sys.platform == "darwin"


def shift_held() -> bool:
    return bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)


def control_held() -> bool:
    return bool(pygame.key.get_mods() & _CONTROL)


def shown(name: str) -> str:
    return name.replace("Ctrl+", "Cmd+") if on_mac() else name

"""Opens the system's window, and converts between its points and pixels."""

import os
import platform

import pygame
from pygame import Event, Rect

from editor.drawing import sprites
from editor.game.errors import InputError
from editor.ui.kit.keys import ALT_GR
from editor.ui.kit.layout import SMALLEST

TITLE = "MiniDungeons Editor"
_TITLE_BAR = 80
_KEY_REPEAT_MS = (280, 70)
_USUAL_SIZE, _USUAL_DESKTOP_HEIGHT = (1440, 900), 1080
_SDL_HINTS = {
    "SDL_IME_SHOW_UI": "1",  # Otherwise an input method's candidates are hidden.
    "SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK": "1",
    "SDL_TRACKPAD_IS_TOUCH_ONLY": "1",  # Otherwise a MacBook's pinch is discarded.
    # Windows would stretch and blur the window. With these it has points and pixels, as macOS has.
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_WINDOWS_DPI_SCALING": "1",
}


def opening_size(remembered: tuple[int, int] | None, desktop: tuple[int, int]) -> tuple[int, int]:
    """Returns the size in points. A first window grows with the desktop, a quarter at a time."""
    growth = max(1, int(desktop[1] / _USUAL_DESKTOP_HEIGHT * 4) / 4)
    width, height = remembered or (round(side * growth) for side in _USUAL_SIZE)
    return (
        max(SMALLEST[0], min(width, desktop[0])),
        max(SMALLEST[1], min(height, desktop[1] - _TITLE_BAR)),
    )


def desktop_in_points() -> tuple[int, int]:
    """Returns the desktop's size. Windows gives pixels, so a hidden window finds the density."""
    width, height = pygame.display.get_desktop_sizes()[0]
    if platform.system() != "Windows":
        return width, height
    probe = pygame.Window(size=(200, 200), hidden=True, allow_high_dpi=True)
    density = density_of(probe)
    probe.destroy()
    return int(width / density), int(height / density)


def open_window(size: tuple[int, int] | None) -> pygame.Window:
    for hint, value in _SDL_HINTS.items():
        os.environ.setdefault(hint, value)
    try:
        pygame.display.init()  # pygame.init() would print noise without a sound card.
    except pygame.error as error:
        raise InputError(f"can't open a window: {error}") from None
    unseen = pygame.display.get_driver() in ("offscreen", "dummy")
    if unseen and not os.environ.get("SDL_VIDEODRIVER"):
        raise InputError("there is no display to open a window on; 'check' works without one")
    pygame.font.init()
    size = opening_size(size, desktop_in_points())
    window = pygame.Window(TITLE, size, resizable=True, allow_high_dpi=True)
    window.minimum_size = SMALLEST
    window.set_icon(sprites.sprite("player", 64))
    window.get_surface()
    pygame.key.set_repeat(*_KEY_REPEAT_MS)
    pygame.key.stop_text_input()
    return window


class TextInput:
    """Turns text input on only in a field, as an input method would take the letter keys."""

    def __init__(self) -> None:
        self._on = False
        self._caret: Rect | None = None

    def follow(self, caret: Rect | None, density: float) -> None:
        """Takes the text cursor in pixels, or None when no field has the keyboard."""
        if caret and caret != self._caret:
            pygame.key.set_text_input_rect([round(length / density) for length in caret])
        # What AltGr types, such as the shortcut '[' on a German keyboard, arrives only as text.
        on = bool(caret or pygame.key.get_mods() & ALT_GR)
        if on != self._on:
            (pygame.key.start_text_input if on else pygame.key.stop_text_input)()
        self._on, self._caret = on, caret


def density_of(window: pygame.Window) -> float:
    """Returns how many pixels make a point, which is 2 on a Retina screen."""
    return max(1, round(window.get_surface().width / window.size[0] * 20) / 20)


def in_pixels(event: Event, density: float) -> Event:
    """Converts a pointer event from the system's points to pixels."""
    if density == 1 or "pos" not in event.dict:
        return event
    scaled = {
        key: (round(event.dict[key][0] * density), round(event.dict[key][1] * density))
        for key in ("pos", "rel")
        if key in event.dict
    }
    return Event(event.type, event.dict | scaled)

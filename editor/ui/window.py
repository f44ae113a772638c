"""Opening the window, and its loop."""

import gc
import os
import signal
import time
from collections.abc import Sequence
from pathlib import Path
from random import Random

import pygame

from editor.drawing import sprites
from editor.game.errors import InputError
from editor.game.words import displayable
from editor.ui.app import App
from editor.ui.layout import SMALLEST
from editor.workspace.recovery import Recovery
from editor.workspace.session import Session
from editor.workspace.settings import Settings
from editor.workspace.storage import recovery_folder
from editor.workspace.worker import ProcessWorker

TITLE = "MiniDungeons Editor"
_TITLE_BAR = 80
_KILLED_BY = 128
_KEY_REPEAT_MS = (280, 70)
_FRAME_RATE = 60
_IDLE_AFTER_SECONDS = 1.5
_IDLE_FRAME_MS = 200


def open_window(size: tuple[int, int]) -> pygame.Window:
    try:
        pygame.display.init()  # Not pygame.init(): without a sound card, that prints noise.
    except pygame.error as error:
        raise InputError(f"can't open a window: {error}") from None
    unseen = pygame.display.get_driver() in ("offscreen", "dummy")
    if unseen and not os.environ.get("SDL_VIDEODRIVER"):
        raise InputError("there is no display to open a window on; 'check' works without one")
    pygame.font.init()
    desktop = pygame.display.get_desktop_sizes()[0]
    desktop = desktop[0], desktop[1] - _TITLE_BAR
    width, height = (
        max(least, min(sides)) for least, *sides in zip(SMALLEST, size, desktop, strict=True)
    )
    window = pygame.Window(TITLE, (width, height), resizable=True)
    window.minimum_size = SMALLEST
    window.set_icon(sprites.figure("player", 64))
    window.get_surface()
    pygame.key.set_repeat(*_KEY_REPEAT_MS)
    pygame.key.start_text_input()
    return window


def run(session: Session, settings: Settings, later: Sequence[Path] = ()) -> int:
    """`later` are opened once the window is up. Returns the exit status."""
    stops: list[int] = []
    # Before SDL starts, which would turn these into a request to quit that a prompt swallows.
    for name in ("SIGTERM", "SIGINT", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _: stops.append(number))
    width, height = settings.window_size
    window = open_window((width, height))
    app = App(
        window.get_surface(),
        session,
        ProcessWorker,
        settings,
        Recovery(recovery_folder()),
        Random(),
    )
    for path in later:
        app.open_soon(path)
    try:
        _loop(window, app, stops)
    finally:
        app.close()
        if not app.shell.presenting:
            settings.window_size = list(window.size)
        pygame.display.quit()
    return _KILLED_BY + stops[0] if stops else 0


class Pacer:
    """Keeps to the frame rate, but starts a frame early for a score that has just arrived."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._last = time.perf_counter()
        gc.freeze()  # Sweeping everything made at start-up would cost a frame each time.

    def wait(self) -> float:
        """Returns the seconds since the last frame began."""
        self._app.context.score.wait(max(0, self._last + 1 / _FRAME_RATE - time.perf_counter()))
        before, self._last = self._last, time.perf_counter()
        return self._last - before


def _loop(window: pygame.Window, app: App, stops: list[int]) -> None:
    pacer = Pacer(app)
    quiet, full_screen = 0.0, False
    while app.shell.running and not stops:
        awaited = [pygame.event.wait(_IDLE_FRAME_MS)] if quiet > _IDLE_AFTER_SECONDS else []
        elapsed = pacer.wait()
        events = [event for event in awaited if event.type != pygame.NOEVENT] + pygame.event.get()
        app.frame(window.get_surface(), events, elapsed)
        window.flip()
        if app.shell.presenting != full_screen:
            full_screen = app.shell.presenting
            window.set_fullscreen(desktop=True) if full_screen else window.set_windowed()
        quiet = 0 if events or app.busy else quiet + elapsed
        document = app.context.document
        title = f"{'• ' * document.modified}{displayable(document.title)[:200]} – {TITLE}"
        if window.title != title:
            window.title = title

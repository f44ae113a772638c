"""Runs the window's loop, which rests while nothing can change."""

import gc
import signal
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import Protocol

import pygame
from pygame import Event, Surface

from editor.game.words import displayable
from editor.ui.kit.shell import Shell
from editor.ui.window.app import App
from editor.ui.window.display import TITLE, density_of, in_pixels, open_window
from editor.workspace.editing.recovery import Recovery
from editor.workspace.editing.session import Session
from editor.workspace.jobs.worker import ProcessWorker
from editor.workspace.storage.folders import recovery_folder
from editor.workspace.storage.settings import Settings
from editor.workspace.viewing.viewing import Viewing

_SIGNAL_STATUS_BASE = 128
_FRAME_RATE = 60
_LONGEST_FRAME = 0.25  # Dragging the window can block the loop.
_IDLE_AFTER_SECONDS = 1.5
_NAP_SECONDS = 0.03
_SECONDS_BETWEEN_IDLE_UPDATES = 0.2
_HIDING = (pygame.WINDOWMINIMIZED, pygame.WINDOWHIDDEN)
_SHOWING = (pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED, pygame.WINDOWSHOWN)


class Windowed(Protocol):
    """What the loop needs of the editor, or of another app that has the window to itself."""

    shell: Shell
    density: float

    @property
    def title(self) -> str: ...

    @property
    def busy(self) -> bool: ...

    def wait(self, seconds: float, /) -> None: ...

    def update(self, elapsed: float, /) -> None: ...

    def frame(self, window: Surface, events: list[Event], elapsed: float, /) -> None: ...

    def close(self) -> None: ...


def run(
    session: Session,
    settings: Settings,
    later: Sequence[Path] = (),
    watching: Viewing | None = None,
) -> int:
    """Runs the editor, and returns the exit status.

    The `later` files are opened once the window is up. With `watching`, Solve starts on that view.
    """

    def editor(surface: Surface) -> App:
        recovery = Recovery(recovery_folder())
        app = App(surface, session, ProcessWorker, settings, recovery, Random(), watching)
        for path in later:
            app.open_soon(path)
        return app

    return run_app(editor, settings)


def run_app(new_app: Callable[[Surface], Windowed], settings: Settings) -> int:
    signals: list[int] = []
    # These are set before SDL starts, as it would turn them into a quit that a prompt swallows.
    for name in ("SIGTERM", "SIGINT", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _: signals.append(number))
    size = settings.window_size
    window = open_window((size[0], size[1]) if size else None)
    app = new_app(window.get_surface())
    try:
        _loop(window, app, signals)
    finally:
        app.close()
        if not app.shell.presenting:
            settings.window_size = list(window.size)
        pygame.display.quit()
    return _SIGNAL_STATUS_BASE + signals[0] if signals else 0


class Pacer:
    """Keeps to the frame rate, but starts a frame early for a score that has just arrived."""

    def __init__(self, app: Windowed) -> None:
        self._app = app
        self._last = time.perf_counter()
        gc.freeze()  # Sweeping everything made at start-up would cost a frame each time.
        gc.enable()

    def wait(self) -> float:
        """Returns the seconds since the last frame began."""
        self._app.wait(max(0, self._last + 1 / _FRAME_RATE - time.perf_counter()))
        before, self._last = self._last, time.perf_counter()
        return min(self._last - before, _LONGEST_FRAME)


def _nap() -> list[Event]:
    """Sleeps until events arrive or an update is due. pygame's wait would poll far more often."""
    for _ in range(round(_SECONDS_BETWEEN_IDLE_UPDATES / _NAP_SECONDS)):
        time.sleep(_NAP_SECONDS)
        if events := pygame.event.get():
            return events
    return []


def _loop(window: pygame.Window, app: Windowed, signals: list[int]) -> None:
    pacer = Pacer(app)
    quiet, hidden, full_screen = 0.0, False, False
    while app.shell.running and not signals:
        resting = hidden or quiet > _IDLE_AFTER_SECONDS
        events = _nap() if resting else []
        elapsed = pacer.wait()
        events += pygame.event.get()
        for event in events:
            hidden = event.type in _HIDING or (hidden and event.type not in _SHOWING)
        notice = app.shell.notice
        if resting and not events:
            app.update(elapsed)
        else:
            app.density = density_of(window)
            app.frame(window.get_surface(), [in_pixels(e, app.density) for e in events], elapsed)
            window.flip()
        quiet = 0 if events or app.busy or app.shell.notice != notice else quiet + elapsed
        if app.shell.presenting != full_screen:
            full_screen = app.shell.presenting
            window.set_fullscreen(desktop=True) if full_screen else window.set_windowed()
        title = f"{displayable(app.title)[:200]} – {TITLE}"
        if window.title != title:
            window.title = title

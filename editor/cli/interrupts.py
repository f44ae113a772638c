"""Handles Ctrl+C. The first press ends the command quietly, and later ones change nothing."""

import io
import os
import signal
import sys
import threading
from collections.abc import Callable

INTERRUPTED = 130
_SECONDS_TO_TIDY_UP = 1
_SECONDS_BETWEEN_NUDGES = 0.5


class _Interrupt(KeyboardInterrupt):
    """Replaces KeyboardInterrupt, which makes Python die by the signal if it leaves an `exec`."""


def _nudge(ended: threading.Event) -> None:
    """Wakes now and then, which makes a busy main thread look for signals.

    Python 3.11 otherwise overlooks one that the system hands to another thread, such as NumPy's.
    """
    while not ended.wait(_SECONDS_BETWEEN_NUDGES):
        pass


def until_interrupted(command: Callable[[], int]) -> int:
    """Runs the command and returns its exit status, or INTERRUPTED after Ctrl+C."""
    in_main_thread = threading.current_thread() is threading.main_thread()
    if signal.getsignal(signal.SIGINT) is not signal.default_int_handler or not in_main_thread:
        return command()
    pressed, ended = False, threading.Event()
    threading.Thread(target=_nudge, args=[ended], daemon=True).start()

    def stop(*_: object) -> None:
        nonlocal pressed
        if pressed:
            return
        pressed = True
        # An import or a finaliser may report the interruption as an error of its own, or swallow
        # it, and output may be stuck behind a reader that has paused.
        sys.stderr = io.StringIO()
        deadline = threading.Timer(_SECONDS_TO_TIDY_UP, os._exit, [INTERRUPTED])
        deadline.daemon = True
        deadline.start()
        # This comes last, since Python reports an error if a second press arrives during it.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        raise _Interrupt

    try:
        signal.signal(signal.SIGINT, stop)
        status = command()
    except BaseException:
        if not pressed:
            raise
    finally:
        ended.set()
        if signal.getsignal(signal.SIGINT) is stop:
            signal.signal(signal.SIGINT, signal.default_int_handler)
    return INTERRUPTED if pressed else status

"""Starting processes that Ctrl+C doesn't reach. It is their parent's to handle."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def shielded() -> Iterator[None]:
    """Processes started inside never see Ctrl+C, not even while Python is loading in them."""
    if sys.platform == "win32":
        import ctypes

        ignore = ctypes.windll.kernel32.SetConsoleCtrlHandler
        ignore(None, True)
        try:
            yield
        finally:
            ignore(None, False)
    else:
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # Starting it later would lift the mask.
        with _postponed():
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            try:
                yield
            finally:
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)


@contextmanager
def _postponed() -> Iterator[None]:
    """A mask covers one thread, and any other could still take the signal."""
    if not in_main_thread():
        yield
        return
    presses: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, _: presses.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if presses:
            signal.raise_signal(signal.SIGINT)


def in_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()

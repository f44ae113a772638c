"""Times a search that runs in this process, so that a busy machine doesn't cut it short."""

import time
from collections.abc import Callable

_SHARE_OF_THE_CLOCK = 1 / 30


def stopwatch(is_ours: bool) -> Callable[[], float]:
    """Returns a function that gives the seconds of processor time used since now.

    A user's function may start threads, so the whole process is counted. It may also sleep, which
    can't be told from waiting for a core, so a small share of the clock is the least that counts.
    """
    if is_ours:
        began = time.thread_time()
        return lambda: time.thread_time() - began
    began, clock_began = time.process_time(), time.monotonic()
    return lambda: max(
        time.process_time() - began, (time.monotonic() - clock_began) * _SHARE_OF_THE_CLOCK
    )

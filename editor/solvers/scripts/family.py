"""Measures and ends a script's *family*: every process that descends from its supervisor.

The script's interpreter needn't be the supervisor's own child. In a virtual environment on
Windows, that child is only a launcher, which uses no time or memory.
"""

import contextlib
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

import psutil

T = TypeVar("T")
OWNER = "MINIDUNGEONS_SCRIPT"
"""A variable that the script's processes inherit, by which even a detached one can be found."""
SECONDS_BETWEEN_LOOKS = 0.01
_LOOKS_BETWEEN_RECOUNTS, _LOOKS_TO_DIE = 20, 200
_SHARE_OF_SLEEP = 1 / 3
_IDLE_LOOKS_BEFORE_SLEEP = 50 if sys.platform == "win32" else 0
"""Windows doesn't say whether a process is waiting for a core, so only a long pause is sleep."""
_UNREADABLE = psutil.Error, OSError, SystemError  # On macOS, psutil raises all three.


def members() -> list[psutil.Process]:
    with contextlib.suppress(*_UNREADABLE):
        return psutil.Process().children(recursive=True)
    return []


def _readings(
    processes: Iterable[psutil.Process], read: Callable[[psutil.Process], T]
) -> dict[psutil.Process, T]:
    """Takes a reading from each process.

    It leaves out those that have gone, or that the system won't tell us about.
    """
    readings = {}
    for process in processes:
        with contextlib.suppress(*_UNREADABLE):
            readings[process] = read(process)
    return readings


class Meter:
    """Follows what the family uses during one request. Call `look` at regular intervals.

    Time spent waiting for a core never counts. Time asleep counts a third, so that a script
    which only sleeps, or waits for ever, is stopped too.
    """

    def __init__(self) -> None:
        self.processor_seconds = self.seconds_for_sleep = 0.0
        self._family: list[psutil.Process] = []
        self._looks = self._idle_looks = 0
        self._total = 0.0

    @property
    def seconds(self) -> float:
        return self.processor_seconds + self.seconds_for_sleep

    def look(self) -> None:
        if not self._looks % _LOOKS_BETWEEN_RECOUNTS:
            self._family = members()
        # The last two of the four figures are those of a member's children that have ended.
        total = sum(_readings(self._family, lambda each: sum(each.cpu_times()[:4])).values())
        used = max(0, total - self._total) if self._looks else 0
        self.processor_seconds += used
        self._looks, self._total = self._looks + 1, total
        self._idle_looks = 0 if used or self._wants_a_core() else self._idle_looks + 1
        if self._idle_looks > _IDLE_LOOKS_BEFORE_SLEEP:
            # Looks are counted, and not the clock, which runs on while we are held up too.
            self.seconds_for_sleep += SECONDS_BETWEEN_LOOKS * _SHARE_OF_SLEEP

    def _wants_a_core(self) -> bool:
        states = () if sys.platform == "win32" else self._family
        return psutil.STATUS_RUNNING in _readings(states, psutil.Process.status).values()

    def exceeds(self, most_bytes: int) -> bool:
        """Counts all memory of the largest process, and of the others what they don't share."""
        resident = _readings(self._family, lambda each: each.memory_info().rss)
        if sum(resident.values()) <= most_bytes:
            return False  # Telling shared pages from private ones is slow, so it is done only now.
        for member in sorted(resident, key=resident.__getitem__)[:-1]:
            try:
                resident[member] = member.memory_full_info().uss
            except psutil.NoSuchProcess:
                resident[member] = 0
            except _UNREADABLE:  # macOS may refuse, and then the upper bound stands.
                pass
        return sum(resident.values()) > most_bytes


def kill(processes: Iterable[psutil.Process]) -> None:
    for process in processes:
        with contextlib.suppress(*_UNREADABLE):
            process.kill()


def kill_strays(folder: Path) -> None:
    """Kills whatever the script of this folder has started, until nothing of it is left."""
    for _ in range(_LOOKS_TO_DIE):
        owners = _readings(psutil.process_iter(), lambda each: each.environ().get(OWNER))
        if not (strays := [process for process, owner in owners.items() if owner == str(folder)]):
            return
        kill(strays)
        time.sleep(SECONDS_BETWEEN_LOOKS)

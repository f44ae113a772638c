"""A log of a search's calls on its game, which is written as they happen.

It lies in a memory map. Shared through a file, all that was written survives any end of the
script's process. Every entry is non-zero, so the first zero ends a section.
"""

import mmap
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

LOG_FILE = "log"
MOST_VISITS = 200_000
MOST_NODES = 4 * MOST_VISITS + 1
MOST_NOTES = 3_000_000
MOST_NAMES, NAME_BYTES = 32, 48
CONSTANT = "constant part"
"""The part of h that never changes, which the debugger hides. No keyword can spell this name."""

# A node is (parent + 1, taken, tile, health), and a visit is (nodes so far, node, kind).
PARENT_SHIFT, TAKEN_SHIFT, TILE_SHIFT = 42, 22, 8
COUNT_SHIFT, NODE_SHIFT = 32, 2
EXPANDED, STEPPED = 1, 2
EXPANSIONS, STEPS, OVERFLOWED, GOAL_TESTS, GOAL_NODE, CALLS_AT_GOAL = range(6)
"""The indexes into `totals`. The last three count the goal tests that were true, and give the
node of the latest and the expansions and steps before it."""

_SECTIONS = 8 * 6, 8 * MOST_NODES, 8 * MOST_VISITS, 4 * MOST_NOTES, 4 * MOST_NOTES
SIZE = sum(_SECTIONS) + MOST_NAMES * NAME_BYTES


class CallLog:
    def __init__(self, buffer: mmap.mmap | bytes) -> None:
        parts, rest = [], memoryview(buffer)
        for size in _SECTIONS:
            parts.append(rest[:size])
            rest = rest[size:]
        self.totals, self.nodes, self.visits = (part.cast("q") for part in parts[:3])
        self.note_keys = parts[3].cast("i")
        """Each is the node times MOST_NAMES, plus the number of the figure's name, plus 1."""
        self.note_values = parts[4].cast("f")
        self.names = rest

    @classmethod
    def empty(cls) -> Self:
        return cls(mmap.mmap(-1, SIZE))

    def clear(self) -> None:
        for section in self.nodes, self.visits, self.note_keys:
            with written(section) as entries, entries.cast("B") as raw:
                raw[:] = bytes(len(raw))
        for index in range(len(self.totals)):
            self.totals[index] = 0

    def release(self) -> None:
        for view in vars(self).values():
            view.release()


def written(section: "memoryview[Any]") -> "memoryview[Any]":
    """Returns the entries of a section, up to its first zero."""
    return section[: bisect_left(section, True, key=lambda entry: not entry)]


@contextmanager
def shared_log(path: Path) -> Iterator[CallLog]:
    """Maps the log in this file, which is created if it doesn't exist."""
    with path.open("a+b") as file:
        if not file.tell():
            file.truncate(SIZE)
        with mmap.mmap(file.fileno(), SIZE) as buffer:
            log = CallLog(buffer)
            try:
                yield log
            finally:
                log.release()

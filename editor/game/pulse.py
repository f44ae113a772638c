"""How a long search stays interruptible."""

from collections.abc import Callable

Pulse = Callable[[], None]
"""Called every few milliseconds of work. It stops the search by raising."""


def keep_going() -> None:
    """Does nothing. It is the pulse of a search that nobody will interrupt."""

"""Names the points at which a lesson's step pauses a route, a search or a race."""

from editor.game.errors import InputError
from editor.game.words import counted

Pause = int | str
"""A pause is a count of moves or expansions, or one of NAMED_PAUSES."""
FIRST_FAULT = "fault"
"""This pauses at the first observation of the diagnosis. No lesson can name it."""
NAMED_PAUSES = ("never", "end", "departure", "overestimate")


def count_within(pause: Pause, length: int, unit: str) -> int:
    """Returns the pause's count, or `length` for a name. Raises InputError if it is too large."""
    if isinstance(pause, int) and pause > length:
        raise InputError(f"it can't stop at {pause:,}: there are only {counted(length, unit)}")
    return pause if isinstance(pause, int) else length

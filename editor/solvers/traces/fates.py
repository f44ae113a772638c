"""Names how a visit and a whole search can end, for code that runs without NumPy."""

from enum import Enum, IntEnum

NO_NODE = -1
"""This stands for the root's parent."""


class Fate(IntEnum):
    """The outcome of a visit."""

    EXPANDED = 0
    REPEATED = 1
    DEAD = 2
    WON = 3
    STEPPED = 4
    """Single moves were tried from it, by `Game.step`."""


class Ending(Enum):
    WON = "won"
    EXHAUSTED = "tried every state"
    GAVE_UP = "ran out of its budget"
    FAILED = "ended without a win"
    BROKE = "raised an error"
    RESTARTED = "started again"
    CUT_SHORT = "is recorded only so far"

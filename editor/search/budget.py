"""Limits on a search, and the three ways in which one can end."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Concatenate, ParamSpec

from editor.game.pulse import Pulse, keep_going

MAX_SECONDS = 1_000_000
_STEPS_PER_LOOK = 256
_MEMORY_BYTES = 300_000_000
_BYTES_PER_STATE = 400


@dataclass(frozen=True, slots=True)
class Won:
    route: str


class NoWin(Enum):
    IMPOSSIBLE = "proven impossible"
    UNDECIDED = "undecided within the budget"


Outcome = Won | NoWin


class Spent(Exception):
    """The budget has run out."""


class Budget:
    """Limits a search in seconds of its own thread's processor time, or in steps.

    Load changes neither. Only steps also give the same answer on a slower machine.
    """

    def __init__(
        self, seconds: float = math.inf, steps: float = math.inf, pulse: Pulse = keep_going
    ) -> None:
        self._deadline = time.thread_time() + seconds
        self._steps = steps
        self._pulse = pulse
        self._until_look = 0

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.thread_time()

    def share(self, fraction: float) -> "Budget":
        """Returns a part of what is left, so that one hard question can't starve the next."""
        return Budget(self.seconds_left * fraction, self._steps * fraction, self._pulse)

    def limited(self, steps: float) -> "Budget":
        return Budget(self.seconds_left, min(steps, self._steps), self._pulse)

    def check_clock(self) -> None:
        """Raises Spent once time is up. It serves as the pulse of work that counts no steps."""
        self._pulse()
        if self.seconds_left <= 0:
            raise Spent

    def spend(self, steps: int = 1) -> None:
        self._steps -= steps
        self._until_look -= steps
        if self._until_look < 0:
            self._until_look = _STEPS_PER_LOOK
            self._pulse()
            if self.seconds_left <= 0 or self._steps < 0:
                self._until_look = 0
                raise Spent


def state_limit(mask_bits: int) -> int:
    """Returns how many states a search may hold, when each has masks of this many bits in all."""
    return _MEMORY_BYTES // (_BYTES_PER_STATE + mask_bits // 7)


_Rest = ParamSpec("_Rest")


def undecided_when_spent(
    search: Callable[Concatenate[Budget, _Rest], Outcome],
) -> Callable[Concatenate[Budget, _Rest], Outcome]:
    def guarded(budget: Budget, /, *arguments: _Rest.args, **options: _Rest.kwargs) -> Outcome:
        try:
            return search(budget, *arguments, **options)
        except Spent:
            return NoWin.UNDECIDED

    guarded.__doc__ = search.__doc__
    return guarded

"""A budget that never reads the clock, so that a proposal is the same on every machine."""

from editor.game.pulse import Pulse, keep_going
from editor.search.budget import Budget

STEPS_A_SECOND = 250_000
"""A laptop takes about this many steps in a second."""


class StepBudget(Budget):
    """Limits work by counting steps, and can be divided into parts.

    Whatever a part of this budget spends is charged to the whole, so the total is bounded.
    """

    def __init__(
        self, steps: float, pulse: Pulse = keep_going, whole: "StepBudget | None" = None
    ) -> None:
        super().__init__(steps=steps, pulse=pulse)
        self._whole = whole
        self.used = 0

    @property
    def ran_out(self) -> bool:
        return self._steps <= 0

    @property
    def steps_left(self) -> float:
        return self._steps

    def cap(self, steps: float) -> None:
        """Gives up whatever is left beyond this many steps."""
        self._steps = min(self._steps, steps)

    def share(self, fraction: float) -> "StepBudget":
        return self.limited(self._steps * fraction)

    def limited(self, steps: float) -> "StepBudget":
        return StepBudget(min(steps, self._steps), self._pulse, self)

    def spend(self, steps: int = 1) -> None:
        self.used += steps
        if self._whole:
            self._whole._deduct(steps)
        super().spend(steps)

    def charge(self, steps: int) -> None:
        """Counts work that has a limit of its own, and so is never cut short by Spent."""
        self._deduct(steps)
        self._pulse()

    def _deduct(self, steps: int) -> None:
        self.used += steps
        self._steps -= steps
        if self._whole:
            self._whole._deduct(steps)

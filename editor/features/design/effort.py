"""How much work the generator may put into one level."""

from editor.game.pulse import Pulse
from editor.game.variants import Variant

_LARGEST_SMALL_AREA = 24 * 36
_BASE_PULSES, _TILES_A_PULSE = 1500, 4


def is_large(area: int) -> bool:
    """Returns whether a level is too large for the benchmark's solver to search all its ground."""
    return area > _LARGEST_SMALL_AREA


class Effort:
    """A pulse that counts its calls, which measures work alike on every machine.

    A large level gets an allowance that grows with its area. A small one needs none, as the
    limits on its attempts are enough.
    """

    def __init__(self, variant: Variant, pulse: Pulse) -> None:
        self._pulse, self._calls = pulse, 0
        large = is_large(variant.area)
        self._allowance = _BASE_PULSES + variant.area // _TILES_A_PULSE if large else None

    def __call__(self) -> None:
        self._calls += 1
        self._pulse()

    def restart(self) -> None:
        self._calls = 0

    @property
    def used(self) -> float:
        """Returns the share of the allowance that has gone since the last restart."""
        return self._calls / self._allowance if self._allowance else 0

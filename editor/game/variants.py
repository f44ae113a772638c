"""A problem's five parameters, and the variants that have a name."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from numbers import Real
from typing import Any

from editor.game.errors import InputError, quoted
from editor.game.grid import MAX_SIDE, Grid
from editor.game.words import counted

CUSTOM_NAME = "mdungeons-custom-v0"
MAX_SOLVER = 1_000_000
PARAMETERS = ("width", "height", "enemies", "solver", "diversity")
_WHOLE_RANGES = {
    "width": (1, MAX_SIDE),
    "height": (1, MAX_SIDE),
    "enemies": (0, MAX_SIDE * MAX_SIDE),
    "solver": (1, MAX_SOLVER),
}


def number(name: str, value: Any, lowest: float, highest: float, whole: bool = False) -> float:
    """Checks that `value` is a number in this range, and returns it as an int if it is whole."""
    real: Any = value if isinstance(value, Real) and not isinstance(value, bool) else math.nan
    if lowest <= real <= highest:
        if real == int(real):
            return int(real)
        if not whole:
            return float(real)
    kind = "a whole number" if whole else "a number"
    raise InputError(f"{name} must be {kind} from {lowest:,} to {highest:,}, not {quoted(value)}")


@dataclass(frozen=True, slots=True)
class Variant:
    width: int
    height: int
    enemies: int
    solver: int = 5000
    diversity: float = 0.4
    name: str = CUSTOM_NAME

    def __post_init__(self) -> None:
        for field, (lowest, highest) in _WHOLE_RANGES.items():
            checked = number(field, getattr(self, field), lowest, highest, whole=True)
            object.__setattr__(self, field, checked)
        object.__setattr__(self, "diversity", float(number("diversity", self.diversity, 0, 1)))
        if not isinstance(self.name, str) or not self.name.strip():
            raise InputError(f"a variant's name must be text, not {quoted(self.name)}")

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def described(self) -> str:
        """Returns the name, with the figures too for a custom variant."""
        if self in NAMED:
            return self.name
        return f"{self.name} ({self.width}×{self.height}, {counted(self.enemies, 'enemy')})"

    def parameters(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in PARAMETERS}

    def changed(self, **parameters: Any) -> "Variant":
        """Returns the variant with these parameters changed, under the name that then fits it."""
        other = replace(self, **parameters)
        return self if other == self else identify(other)

    def check_fits(self, grid: Grid) -> None:
        if grid.size != self.size:
            swapped = " (are rows and columns swapped?)" if grid.size == self.size[::-1] else ""
            raise InputError(
                f"the level is {grid.width}×{grid.height} tiles, "
                f"but {self.name} is {self.width}×{self.height}{swapped}"
            )


NAMED = (
    Variant(8, 12, 8, name="mdungeons-v0"),
    Variant(8, 12, 16, name="mdungeons-enemies-v0"),
    Variant(16, 24, 16, solver=10000, name="mdungeons-large-v0"),
)
_USUAL_CUSTOM = Variant(24, 36, 40, solver=100_000, name="mdungeons-extreme-v0")
_registered = {variant.name: variant for variant in (*NAMED, _USUAL_CUSTOM)}


def check_name(variant: Variant) -> None:
    if any(named.name == variant.name and named != variant for named in NAMED):
        raise InputError(f"{variant.name} is the benchmark's own variant and can't be changed")


def register(variant: Variant) -> None:
    check_name(variant)
    _registered[variant.name] = variant


def known() -> list[Variant]:
    return list(_registered.values())


def lookup(name: str) -> Variant:
    if name not in _registered:
        raise InputError(f"no variant is named {quoted(name)}; choose {', '.join(_registered)}")
    return _registered[name]


def identify(variant: Variant) -> Variant:
    """Returns the benchmark's variant with these parameters, or else a custom one."""
    same = (named for named in NAMED if named.parameters() == variant.parameters())
    return next(same, replace(variant, name=CUSTOM_NAME))


@lru_cache(maxsize=64)
def assume(width: int, height: int) -> Variant:
    """Returns the variant for a level that names none."""
    same_size = (named for named in NAMED if named.size == (width, height))
    return next(same_size, Variant(width, height, max(1, min(width, height))))

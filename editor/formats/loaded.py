"""What reading a file gives."""

from collections.abc import Iterable
from dataclasses import dataclass

from editor.formats.errors import SourceError
from editor.game import variants
from editor.game.grid import Grid
from editor.game.level import Level, Targets
from editor.game.variants import Variant

MAX_LEVELS = 50_000


@dataclass(frozen=True, slots=True)
class Pack:
    levels: tuple[Level, ...]
    name: str = ""
    foreign: str = "{}"
    """The file's keys that we don't know, as JSON text, so that a save keeps them."""
    assumed: frozenset[int] = frozenset()
    """The indices of the levels that named no variant."""


@dataclass(frozen=True, slots=True)
class Loaded:
    levels: tuple[Level, ...]
    own_format: bool = False
    """Only such a file holds the whole level and nothing else, so only it is saved in place."""
    variant_assumed: bool = True
    remark: str = ""
    """Something that the user should know about how it was read."""
    holds_more: str = ""
    """What the file is, where writing a level over it would lose something."""
    fitting: tuple[tuple[Variant, ...] | None, ...] = ()
    """For each level, the variants that give its stored scores; None where it stores none."""
    pack: Pack | None = None

    @property
    def is_set(self) -> bool:
        """A pack is one, even of a single level."""
        return len(self.levels) > 1 or self.pack is not None

    @property
    def level(self) -> Level:
        return self.levels[0]

    @property
    def fitting_by_level(self) -> tuple[tuple[Variant, ...] | None, ...]:
        return self.fitting or (None,) * len(self.levels)


def bare_level(grid: Grid, targets: Targets | None = None) -> Level:
    """For a file that names no variant."""
    return Level(grid, variants.assume(*grid.size), targets=targets)


def imported(grids: Iterable[Grid], remark: str = "", holds_more: str = "") -> Loaded:
    return Loaded(tuple(map(bare_level, grids)), remark=remark, holds_more=holds_more)


def check_count(levels: int) -> None:
    if not levels:
        raise SourceError("holds no level")
    if levels > MAX_LEVELS:
        raise SourceError(f"holds more than the limit of {MAX_LEVELS:,} levels")


def is_named_size(width: int, height: int) -> bool:
    return any(named.size == (width, height) for named in variants.NAMED)

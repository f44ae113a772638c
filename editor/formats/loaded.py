"""Defines the result of reading a file."""

from collections.abc import Iterable
from dataclasses import dataclass

from editor.formats.errors import SourceError
from editor.game import variants
from editor.game.grid import Grid
from editor.game.level import Level
from editor.game.variants import Variant

MAX_LEVELS = 50_000


@dataclass(frozen=True, slots=True)
class Pack:
    levels: tuple[Level, ...]
    name: str = ""
    foreign: str = "{}"
    """This holds the file's unknown keys as JSON text, so that a save keeps them."""
    assumed: frozenset[int] = frozenset()
    """These are the indices of the levels that named no variant."""


@dataclass(frozen=True, slots=True)
class Loaded:
    levels: tuple[Level, ...]
    own_format: bool = False
    """This is true if the file is ours and holds nothing else, so it may be saved in place."""
    variant_assumed: bool = True
    remark: str = ""
    """The remark tells the user how the file was read, if that wasn't obvious."""
    holds_more: str = ""
    """This describes the file, such as "a script", if writing a level over it would lose data."""
    fitting: tuple[tuple[Variant, ...] | None, ...] = ()
    """Each level has the variants that give its stored scores, or None if it stores none."""
    pack: Pack | None = None

    @property
    def is_set(self) -> bool:
        """Tells whether the file holds several levels or is a pack, even of a single level."""
        return len(self.levels) > 1 or self.pack is not None

    @property
    def level(self) -> Level:
        return self.levels[0]

    @property
    def fitting_by_level(self) -> tuple[tuple[Variant, ...] | None, ...]:
        return self.fitting or (None,) * len(self.levels)


def from_grids(grids: Iterable[Grid], remark: str = "", holds_more: str = "") -> Loaded:
    """Returns the result for a file that holds only tiles, with each variant assumed."""
    levels = tuple(Level(grid, variants.assume(*grid.size)) for grid in grids)
    return Loaded(levels, remark=remark, holds_more=holds_more)


def check_count(levels: int) -> None:
    if not levels:
        raise SourceError("holds no level")
    if levels > MAX_LEVELS:
        raise SourceError(f"holds more than the limit of {MAX_LEVELS:,} levels")


def is_benchmark_size(width: int, height: int) -> bool:
    return any(named.size == (width, height) for named in variants.NAMED)

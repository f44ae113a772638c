"""What reading a file gives."""

from dataclasses import dataclass

from editor.game import variants
from editor.game.grid import Grid
from editor.game.level import Level, Targets


@dataclass(frozen=True, slots=True)
class Loaded:
    level: Level
    own_format: bool = False
    """Only such a file holds the whole level and nothing else, so only it is saved in place."""
    variant_assumed: bool = False


def imported(grid: Grid, targets: Targets | None = None) -> Loaded:
    """A level from a file that names no variant."""
    return Loaded(Level(grid, variants.assume(*grid.size), targets=targets), variant_assumed=True)

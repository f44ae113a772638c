"""Generates and repairs levels."""

import warnings
from collections.abc import Collection, Iterable
from typing import Any

from editor.api import arguments
from editor.api.arguments import whole
from editor.features.design import generate as generator
from editor.features.design.difficulties import DIFFICULTIES
from editor.features.design.fixes import DEFAULT_SECONDS, best_fixes
from editor.features.design.repairing.obstacles import why_impossible
from editor.features.design.styles import STYLES
from editor.game import variants
from editor.game.errors import InputError, quoted
from editor.game.grid import Grid
from editor.game.level import MAX_TARGET, Level
from editor.game.variants import Variant

Rows = list[list[int]]
_MAX_SEED = 2**64 - 1


def generate(
    variant: str = "mdungeons-v0",
    count: int = 1,
    difficulty: str | None = None,
    seed: int = 0,
    *,
    treasures: int | None = None,
    length: int | None = None,
    style: str | None = None,
    around: Any = None,
    locked: Iterable[Any] | None = None,
) -> list[Rows]:
    """Returns levels that pass both verdicts, and warns of any that misses what was asked.

    Each keeps the tiles of the level `around` at the `[x, y]` places in `locked`.
    """
    chosen = arguments.variant(variant)
    if around is None and locked is not None:
        raise InputError("locked needs around, the level whose tiles are kept")
    order = generator.Order(
        chosen,
        whole("count", count, 1, generator.MOST_LEVELS),
        None if treasures is None else whole("treasures", treasures, 0, MAX_TARGET),
        None if length is None else whole("length", length, 0, MAX_TARGET),
        style=_one_of("style", style, STYLES),
        seed=whole("seed", seed, 0, _MAX_SEED),
        difficulty=_one_of("difficulty", difficulty, DIFFICULTIES),
        around=None if around is None else _level(Grid.from_rows(around), chosen, locked),
    )
    levels = []
    for index, generated in enumerate(generator.generate(order)):
        if generated.miss:
            warnings.warn(f"level {index}: {generated.miss}", stacklevel=2)
        levels.append(generated.level.grid.rows())
    return levels


def repair(
    content: Any,
    variant: str | None = None,
    locked: Iterable[Any] | None = None,
    seconds: float = DEFAULT_SECONDS,
) -> Rows | None:
    """Returns the level with few tiles changed so that it passes both verdicts, or else None.

    The `[x, y]` places in `locked` stay as they are. The variant defaults to one of its size.
    `seconds` limits the work, which is counted in steps. It warns where the result is much
    shorter or easier, and where a larger budget for the benchmark's solver would change less.
    """
    grid = Grid.from_rows(content)
    chosen = variants.assume(*grid.size) if variant is None else arguments.variant(variant)
    level = _level(grid, chosen, locked)
    seconds = arguments.seconds(seconds)
    if reason := why_impossible(level):
        raise InputError(f"the level can't be repaired. {reason}")
    found = best_fixes(level, seconds)
    if advice := found.budget_advice("a variant that has solver={}"):
        warnings.warn(advice, stacklevel=2)
    for warning in found.by_tiles.warnings if found.by_tiles else ():
        warnings.warn(warning, stacklevel=2)
    return found.by_tiles.after.level.grid.rows() if found.by_tiles else None


def _one_of(name: str, value: Any, choices: Collection[str]) -> str | None:
    if value is None or (isinstance(value, str) and value in choices):
        return value
    raise InputError(f"{name} must be {', '.join(choices)} or None, not {quoted(value)}")


def _level(grid: Grid, variant: Variant, locked: Any) -> Level:
    try:
        places = [] if locked is None else [(x, y) for x, y in locked]
    except (TypeError, ValueError):
        raise InputError(f"locked must list [x, y] places, not {quoted(locked)}") from None
    locks = frozenset(
        (whole("a locked x", x, 0, grid.width - 1), whole("a locked y", y, 0, grid.height - 1))
        for x, y in places
    )
    return Level(grid, variant, locks=locks)

"""Why a level was not repaired."""

from editor.analysis.rule_check import Rule
from editor.design.repair import repairs
from editor.design.story import least_events
from editor.game.level import Level
from editor.game.terrain import regions
from editor.game.tiles import ITEMS, UNIQUE, Tile
from editor.game.words import counted
from editor.search.budget import Budget


def why_impossible(level: Level) -> str:
    """A proof that no repair passes both verdicts, or nothing."""
    grid, variant = level.grid, level.variant
    kills, room = variant.enemies, variant.area // 2
    needed = least_events(kills) + len(UNIQUE)
    if needed > room:
        return (
            f"{counted(kills, 'enemy')} can't fit in {grid.width}×{grid.height} tiles: with the "
            f"player, the exit and the potions to survive, that takes {needed:,} tiles, and only "
            f"{room:,} may be other than solid or empty."
        )
    if needed > variant.solver:
        return (
            f"The benchmark's solver can't win in {counted(variant.solver, 'pop')}: "
            f"a route with {counted(kills, 'kill')} takes at least {needed:,}."
        )
    locked = [grid[cell] for cell in level.locks]
    for end in UNIQUE:
        if locked.count(end) > 1:
            return f"{counted(locked.count(end), end.label)} are locked, and a level has one."
    if (items := sum(map(locked.count, ITEMS))) + len(UNIQUE) > room:
        return f"With {counted(items, 'item')} locked, half of the tiles can't be solid or empty."
    opened = grid.painted({cell: Tile.EMPTY for cell in grid.cells() if cell not in level.locks})
    if sum(not level.locks.isdisjoint(region) for region in regions(opened)) > 1:
        return "Locked walls keep locked tiles in separate regions."
    return ""


def why_none_was_found(level: Level, budget: Budget) -> str:
    """For a search that ended before its time did."""
    variant = level.variant
    if next(repairs(level, Rule.KILLS, budget), None):
        return (
            "The design rules can be met, but no level that was tried also passed with the "
            f"benchmark's solver, which has {counted(variant.solver, 'pop')} a stage."
        )
    locks = f" and keeps the {counted(len(level.locks), 'locked tile')}" if level.locks else ""
    return f"The search ended without a way that forces {counted(variant.enemies, 'kill')}{locks}."

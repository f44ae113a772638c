"""Says why a level was not repaired."""

from collections.abc import Iterator

from editor.analysis.design_rules import Rule
from editor.features.design.events import least_events
from editor.features.design.repairing.goals import Extra, Goal
from editor.game.level import Level
from editor.game.rules import Run, replay
from editor.game.terrain import regions
from editor.game.tiles import ITEMS, UNIQUE, Tile
from editor.game.words import counted
from editor.search.dungeon import Dungeon
from editor.search.straight import straight_walk

_AIMS: dict[Goal, str] = {
    Rule.REGION: "joins the regions",
    Rule.ENDS: "leaves one player and one exit",
    Rule.PLAIN: "makes half of the tiles solid or empty",
    Rule.WINNABLE: "lets the hero win",
    Extra.DETOUR: "closes the detour",
}


def why_impossible(level: Level, goal: Goal = None) -> str:
    """Returns a sentence that proves that no repair meets the goal, or an empty one."""
    obstacles = _obstacles(level)
    if goal in (None, Extra.DETOUR, Rule.KILLS):  # The last two are mended with the shape.
        return next((why for rule, why in obstacles if rule or goal is None), "")
    return next((why for rule, why in obstacles if rule is goal), "")


def _obstacles(level: Level) -> Iterator[tuple[Rule | None, str]]:
    """Yields each obstacle with the rule that it blocks, or with None for the benchmark."""
    grid, variant = level.grid, level.variant
    kills, room = variant.enemies, variant.area // 2
    needed = least_events(kills) + len(UNIQUE)
    if needed > room:
        yield (
            Rule.KILLS,
            (
                f"{counted(kills, 'enemy')} can't fit in {grid.width}×{grid.height} tiles: "
                f"with the player, the exit and the potions to survive, that takes {needed:,} "
                f"tiles, and only {room:,} may be other than solid or empty."
            ),
        )
    if needed > variant.solver:
        yield (
            None,
            (
                f"The benchmark's solver can't win in {counted(variant.solver, 'try')}: "
                f"a route with {counted(kills, 'kill')} takes at least {needed:,}."
            ),
        )
    locked = [grid[cell] for cell in level.locks]
    for end in UNIQUE:
        if (count := locked.count(end)) > 1:
            yield Rule.ENDS, f"{counted(count, end.label)} are locked, and a level has one."
    if (items := sum(map(locked.count, ITEMS))) + len(UNIQUE) > room:
        yield (
            Rule.PLAIN,
            (f"With {counted(items, 'item')} locked, half of the tiles can't be solid or empty."),
        )
    opened = grid.painted({cell: Tile.EMPTY for cell in grid.cells() if cell not in level.locks})
    held = [region for region in regions(opened) if not level.locks.isdisjoint(region)]
    if len(held) > 1:
        yield Rule.REGION, "Locked walls keep locked tiles in separate regions."
    elif held and len(held[0]) < needed:
        space = counted(len(held[0]), "tile")
        yield Rule.KILLS, f"Locked walls shut in a room of {space}, and a level needs {needed:,}."
    if (run := _locked_beeline(level)) and run.kills < kills:
        taken = f"{run.kills} of {counted(kills, 'kill')}"
        yield Rule.KILLS, f"The locked tiles hold a shortest win, which takes only {taken}."


def _locked_beeline(level: Level) -> Run | None:
    """Finds a win over locked tiles alone, so direct that no other tile can shorten it."""
    free = (cell for cell in level.grid.cells() if cell not in level.locks)
    grid = level.grid.painted(dict.fromkeys(free, Tile.SOLID))
    if not grid.has_ends:
        return None
    run = replay(grid, straight_walk(Dungeon(grid))[0])
    (x, y), (exit_x, exit_y) = run.path[0], run.path[-1]
    return run if run.won and len(run.moves) == abs(x - exit_x) + abs(y - exit_y) else None


def why_none_was_found(level: Level, goal: Goal, rules_can_be_met: bool) -> str:
    """Explains a search that ended with steps to spare."""
    variant = level.variant
    if goal is None and rules_can_be_met:
        return (
            "The design rules can be met, but no level that was tried also passed the "
            f"benchmark's solver, which has {counted(variant.solver, 'try')} a stage."
        )
    aim = _AIMS.get(goal, f"forces {counted(variant.enemies, 'kill')}")
    locks = f" and keeps the {counted(len(level.locks), 'locked tile')}" if level.locks else ""
    return f"The search ended without a change that {aim}{locks}."

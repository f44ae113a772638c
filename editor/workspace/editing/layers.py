"""Lays a lesson step's tiles over its level, and stores an edit of that view in the step."""

from dataclasses import replace
from enum import Enum
from functools import lru_cache

from editor.game.grid import Cell
from editor.game.intentions import Intention
from editor.game.level import Level
from editor.game.step_cells import tiles_of, with_tiles
from editor.game.tiles import HEALTH_CHANGE, Tile

NO_PINS_ON_A_STEP = "Pins belong to the level, so an item that only this step has takes none."


class Layer(Enum):
    LEVEL = "Level"
    STEP = "This step"


@lru_cache(maxsize=8)
def step_tiles(level: Level, index: int | None) -> dict[Cell, Tile] | None:
    """Returns a step's tiles, or None if there is no such step or they can't be read."""
    if index is None or index >= len(level.lesson):
        return None
    return tiles_of(level.lesson[index], level.grid)


@lru_cache(maxsize=8)
def as_step_shows(level: Level, index: int) -> Level:
    return replace(level, grid=level.grid.painted(step_tiles(level, index) or {}))


def with_step_tiles(level: Level, index: int, tiles: dict[Cell, Tile]) -> Level:
    steps = list(level.lesson)
    steps[index] = with_tiles(steps[index], tiles)
    return replace(level, lesson=tuple(steps))


def can_pin(level: Level, intention: Intention) -> bool:
    """Returns whether the level itself has these items. A step's own take no pins."""
    grid = level.grid
    return all(cell in grid and grid[cell] in HEALTH_CHANGE for cell in intention.cells)


@lru_cache(maxsize=2)
def with_step_showing(level: Level, index: int, edited: Level) -> Level:
    """Returns the level whose step shows `edited`. The level's own tiles stay as they are.

    A cell that is painted back to the level's tile is no longer the step's. A name, a lock or
    anything else that only a level has goes to the level.
    """
    before, after = as_step_shows(level, index).grid, edited.grid
    kept = replace(edited, grid=level.grid, lesson=level.lesson)
    if before == after:
        pins = (x for x in edited.intentions if x in level.intentions or can_pin(level, x))
        return replace(kept, intentions=tuple(pins))
    tiles = dict(step_tiles(level, index) or {})
    for cell, old, new in zip(after.cells(), before.tiles, after.tiles, strict=True):
        if old != new:
            tiles[cell] = Tile(new)
            if new == level.grid[cell]:
                del tiles[cell]
    # The level's own items haven't moved, so neither do their pins.
    return with_step_tiles(replace(kept, intentions=level.intentions), index, tiles)

"""Everything that is saved about a level. One value, so it is also the undo snapshot."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from editor.game.errors import InputError, quoted
from editor.game.grid import Cell, Grid
from editor.game.intentions import Intention
from editor.game.tiles import Tile
from editor.game.variants import Variant, number

MAX_TARGET = 1_000_000


@dataclass(frozen=True, slots=True)
class Targets:
    """What the benchmark calls a control."""

    treasures: float
    length: float

    @classmethod
    def from_control(cls, control: Any) -> Self:
        if not isinstance(control, Mapping):
            raise InputError(f"control must be a dictionary, not {quoted(control)}")
        # The benchmark's code spells it one way and its description the other.
        spelling = "col_treasure" if "col_treasure" in control else "col_treasures"
        keys = ("col_treasures" if "col_treasures" in control else spelling, "solution_length")
        for key in keys:
            if key not in control:
                raise InputError(f"control has no {key}")
        return cls(*(number(key, control[key], 0, MAX_TARGET) for key in keys))

    def as_control(self) -> dict[str, float]:
        return {"col_treasures": self.treasures, "solution_length": self.length}


@dataclass(frozen=True, slots=True)
class Step:
    """One caption of a lesson."""

    text: str
    options_json: str = "{}"
    """What to show with it. As text, so that a level stays hashable and unknown keys survive."""

    @property
    def options(self) -> dict[str, Any]:
        return dict(json.loads(self.options_json))


@dataclass(frozen=True, slots=True)
class Level:
    grid: Grid
    variant: Variant
    name: str = ""
    notes: str = ""
    targets: Targets | None = None
    locks: frozenset[Cell] = frozenset()
    """The tiles that nothing proposed may touch."""
    lesson: tuple[Step, ...] = ()
    foreign: str = "{}"
    """The file's keys that we don't know, as JSON text, so that a save keeps them."""
    intentions: tuple[Intention, ...] = ()
    intro: str = ""
    """A line for the player, who never sees the notes."""

    def __post_init__(self) -> None:
        self.variant.check_fits(self.grid)


def blank_level(variant: Variant) -> Level:
    """Returns open floor, with the player and the exit in opposite corners."""
    floor = Grid.filled(*variant.size, Tile.EMPTY)
    corners = {(variant.width - 1, 0): Tile.EXIT, (0, variant.height - 1): Tile.PLAYER}
    return Level(floor.painted(corners), variant)

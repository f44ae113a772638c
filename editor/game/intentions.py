"""What a designer says a level is about. Each intention is checked like a test."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

from editor.game.errors import InputError, quoted
from editor.game.grid import Cell, Grid
from editor.game.tiles import HEALTH_CHANGE

FORMS = '{"needed": [x, y]}, {"before": [[x, y], [x, y]]} or {"trap": [x, y]}'


class Claim(StrEnum):
    NEEDED = "needed"
    """Every win takes this item."""
    BEFORE = "before"
    """No win takes the second item without having taken the first."""
    TRAP = "trap"
    """At some moment the hero survives this item, and it takes away the last win."""


@dataclass(frozen=True, slots=True)
class Intention:
    claim: Claim
    cells: tuple[Cell, ...]

    @classmethod
    def from_data(cls, data: Any, grid: Grid) -> Self:
        match data:
            case {"before": [[int(x), int(y)], [int(u), int(v)]]} if len(data) == 1:
                cells: tuple[Cell, ...] = (x, y), (u, v)
            case {"needed": [int(x), int(y)]} | {"trap": [int(x), int(y)]} if len(data) == 1:
                cells = ((x, y),)
            case _:
                raise InputError(f"an intention must be {FORMS}, not {quoted(data)}")
        for x, y in cells:
            if (x, y) not in grid:
                size = f"{grid.width}×{grid.height}"
                raise InputError(f"an intention names {x}, {y}, which is outside the {size} level")
        return cls(Claim(next(iter(data))), tuple((int(x), int(y)) for x, y in cells))

    def as_data(self) -> dict[str, Any]:
        cells = [list(cell) for cell in self.cells]
        return {self.claim.value: cells if self.claim is Claim.BEFORE else cells[0]}

    def described(self, grid: Grid) -> str:
        first, *rest = (item_at(grid, cell) for cell in self.cells)
        ending = {Claim.NEEDED: "is needed", Claim.TRAP: "is a trap"}.get(self.claim)
        return f"{first.capitalize()} {ending or f'before {rest[0]}'}"


def item_at(grid: Grid, cell: Cell) -> str:
    """Names a potion or enemy by its place, as in "ogre at 2, 4"."""
    name = grid[cell].label if grid[cell] in HEALTH_CHANGE else "tile"
    return f"{name} at {cell[0]}, {cell[1]}"


def carried(
    intentions: Iterable[Intention], grid: Grid, place: Callable[[Cell], Cell]
) -> tuple[Intention, ...]:
    """Moves intentions with their tiles, and drops those whose tiles leave the grid.

    Where one item lands on another, their intentions are kept once, and no order between them.
    """
    moved = (Intention(each.claim, tuple(map(place, each.cells))) for each in intentions)
    return tuple(
        each
        for each in dict.fromkeys(moved)
        if all(cell in grid and each.cells.count(cell) == 1 for cell in each.cells)
    )

"""The four figures of what a level asks of a player. They are advice, and no part of a verdict."""

from dataclasses import dataclass
from typing import Any

from editor.analysis.demands import needed, straight_walk_wins, unobtainable_treasure
from editor.analysis.ladder import difficulty
from editor.game.grid import Cell, Grid
from editor.game.pulse import Pulse, keep_going
from editor.search.budget import Budget


@dataclass(frozen=True, slots=True)
class Asked:
    """Whatever is None is undecided or has no meaning."""

    straight_walk_wins: bool | None
    unobtainable_treasure: tuple[Cell, ...] | None
    needed: tuple[Cell, ...] | None
    difficulty: float | None

    def fields(self) -> dict[str, Any]:
        return {
            "straight_walk_wins": self.straight_walk_wins,
            "unobtainable_treasure": _listed(self.unobtainable_treasure),
            "needed": _listed(self.needed),
            "difficulty": self.difficulty,
        }


def asked_by(grid: Grid, seconds: float, pulse: Pulse = keep_going) -> Asked:
    budget = Budget(seconds, pulse=pulse)
    # The clock may withhold the estimate, but never changes it.
    estimate = difficulty(grid, budget.share(0.6).check_clock)
    always = needed(grid, budget.share(0.5))
    return Asked(straight_walk_wins(grid), unobtainable_treasure(grid, budget), always, estimate)


def _listed(cells: tuple[Cell, ...] | None) -> list[list[int]] | None:
    return None if cells is None else [list(cell) for cell in cells]

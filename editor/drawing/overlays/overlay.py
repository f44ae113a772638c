"""What an overlay is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from editor.analysis.rule_check import RuleCheck
from editor.drawing import board
from editor.drawing.camera import View
from editor.drawing.legend import Key
from editor.drawing.painter import Painter
from editor.game.grid import Grid
from editor.game.rules import Run


@dataclass(frozen=True, slots=True)
class BoardFacts:
    """What is known so far about the grid on screen."""

    grid: Grid
    benchmark_run: Run | None = None
    rule_check: RuleCheck | None = None
    searched: Any = None
    """What the overlay's own search has found, if it has one."""
    outdated: bool = False
    """The benchmark's route is from before the last edit."""


@dataclass(frozen=True, slots=True)
class Overlay:
    name: str
    title: str
    draw: Callable[[Painter, View, BoardFacts], list[Key]]
    """Draws all that stands on the terrain, since marks may go under the figures.

    Returns its legend.
    """
    search: Callable[..., Any] | None = None
    """`search(grid, seconds, pulse)` runs in a worker, so it belongs in a module without pygame."""


def _only_figures(painter: Painter, view: View, facts: BoardFacts) -> list[Key]:
    board.draw_figures(painter.surface, view, facts.grid)
    return []


NONE = Overlay("none", "No overlay", _only_figures)

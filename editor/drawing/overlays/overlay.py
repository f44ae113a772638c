"""Defines an overlay, which draws one kind of information on the board."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from editor.analysis.depth import Depth
from editor.analysis.itinerary import Waypoint
from editor.analysis.rule_check import RuleCheck
from editor.drawing import board
from editor.drawing.camera import View
from editor.drawing.legend import Key
from editor.drawing.painter import Painter
from editor.game.grid import Cell, Grid
from editor.game.intentions import Intention
from editor.game.rules import Run, State
from editor.game.tiles import Tile
from editor.workspace.jobs.worker import Task


@dataclass(frozen=True, slots=True)
class BoardFacts:
    """Holds what is known so far about the grid on screen."""

    grid: Grid
    benchmark_run: Run | None = None
    rule_check: RuleCheck | None = None
    searched: Any = None
    """This is the result of the overlay's `search`, if it has one."""
    outdated: bool = False
    """If true, the benchmark's route is from before the last edit."""
    depth: Depth | None = None
    played: Run | None = None
    pointer: Cell | None = None
    pointed: Any = None
    """This is the result of the overlay's `pointed_search` for the cell under the pointer."""
    waypoint: Waypoint | None = None
    """The pointer is on this part of the strip of stops."""


@dataclass(frozen=True, slots=True)
class OverlayInputs:
    """Holds the inputs of an overlay's search."""

    grid: Grid
    enemies: int
    tile: Tile
    seconds: float
    intentions: tuple[Intention, ...]
    state: State | None = None
    """The board shows this moment of a game, or else the start."""


@dataclass(frozen=True, slots=True)
class Overlay:
    name: str
    title: str
    draw: Callable[[Painter, View, BoardFacts], list[Key]]
    """Draws all that stands on the terrain, since marks may go under the sprites.

    Returns its legend.
    """
    search: Callable[[OverlayInputs], Task] | None = None
    """The task runs in a worker, so its function belongs in a module without pygame."""
    pointed_search: Callable[[OverlayInputs, Cell], Task] | None = None
    shows_routes: bool = False
    """If true, a lesson's question hides it."""


def _only_sprites(painter: Painter, view: View, facts: BoardFacts) -> list[Key]:
    board.draw_sprites(painter.surface, view, facts.grid)
    return []


NONE = Overlay("none", "No overlay", _only_sprites)

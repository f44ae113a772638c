"""Draws a search on the board: one state, the effort so far, or what its diagnosis points at."""

import math
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from editor.drawing import board, marks, sprites
from editor.drawing.camera import View
from editor.drawing.legend import Key
from editor.drawing.painter import Painter
from editor.drawing.routes import Trail, draw_trails
from editor.game.grid import Cell
from editor.game.tiles import Tile
from editor.solvers.diagnosis.diagnosis import Observation
from editor.solvers.traces.trace import Trace

_TRAIL_MOVES = 8
_NUMBERED = 5


def draw_heat(painter: Painter, view: View, heat: Mapping[Cell, int]) -> Key:
    """Colours tiles by the logarithm of their expansions, so that one still shows beside 500."""
    top = math.log(max([20, *heat.values()]))
    marks.draw_scale(painter, view, {cell: math.log(count) / top for cell, count in heat.items()})
    if max(heat.values(), default=0) <= 1:
        return Key("fill", painter.theme.heat[0], "expanded")
    return Key("scale", painter.theme.route, "expansions, few to many")


def draw_state(
    painter: Painter, view: View, trace: Trace, node: int, trail: bool = True
) -> list[Key]:
    """Draws the hero, the last few moves, and a ghost of each item that is gone."""
    grid, state, theme = trace.grid, trace.state_of(node), painter.theme
    path, won = trace.path(node), grid[state.position] is Tile.EXIT
    if trail:
        shown = path if won else path[-_TRAIL_MOVES - 1 :]
        draw_trails(painter, view, [Trail(shown, theme.on_board)])
    board.draw_ghosts(painter.surface, view, grid, state.taken)
    board.draw_figures(painter.surface, view, grid, hidden=state.taken | {path[0]})
    hero = sprites.figure("player" if state.health else "bones", view.tile)
    painter.image(hero, view.centre(state.position))
    label = ("the route" if won else "last moves") + (
        "; faint items are gone" if state.taken else ""
    )
    return [Key("line", theme.on_board, label)] if trail else []


def draw_frontier(painter: Painter, view: View, trace: Trace, queued: NDArray[np.intp]) -> None:
    tiles, width = np.unique(trace.tile[queued]).tolist(), trace.grid.width
    marks.tint(painter, view, [(at % width, at // width) for at in tiles], painter.theme.second, 60)


def draw_next_in_queue(painter: Painter, view: View, trace: Trace, queued: NDArray[np.intp]) -> Key:
    for rank, node in reversed(list(enumerate(queued[:_NUMBERED].tolist(), 1))):
        marks.badge(painter, view, trace.cell(node), str(rank), painter.theme.second, inset=0.3)
    return Key("badge", painter.theme.second, "place in the queue", "1")


def draw_observation(painter: Painter, view: View, observation: Observation) -> list[Key]:
    theme, keys = painter.theme, []
    if len(observation.way) > 1:
        draw_trails(painter, view, [Trail(observation.way, theme.second, dashed=True)])
        keys.append(Key("dashes", theme.second, "the rest of a shortest win"))
    marks.outline(painter, view, [observation.cell], theme.route)
    return keys

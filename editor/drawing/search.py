"""Draws a search on the board: one state, the effort so far, or what its diagnosis points at."""

import math
from collections.abc import Mapping
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from editor.drawing import board, marks, sprites
from editor.drawing.camera import View
from editor.drawing.legend import Key
from editor.drawing.painter import Painter
from editor.drawing.routes import Trail, draw_trails
from editor.drawing.theme import Theme, family_font
from editor.game.grid import Cell
from editor.game.tiles import Tile
from editor.solvers.diagnosis.diagnosis import Observation
from editor.solvers.traces.snapshots import Snapshot
from editor.solvers.traces.trace import Trace

_TRAIL_MOVES = 8
_NUMBERED = 5
_SMALLEST_WITH_ALL_COSTS = 40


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
    board.draw_sprites(painter.surface, view, grid, hidden=state.taken | {path[0]})
    hero = sprites.sprite("player" if state.health else "bones", view.tile)
    painter.image(hero, view.centre(state.position))
    label = ("the route" if won else "last moves") + (
        "; faint items are gone" if state.taken else ""
    )
    return [Key("line", theme.on_board, label)] if trail else []


def draw_frontier(painter: Painter, view: View, trace: Trace, queued: NDArray[np.intp]) -> Key:
    tiles, width = np.unique(trace.tile[queued]).tolist(), trace.grid.width
    cells, colour = [(at % width, at // width) for at in tiles], painter.theme.second
    marks.tint(painter, view, cells, colour, 60)
    marks.outline(painter, view, cells, colour)
    return Key("outline", colour, "frontier")


def draw_tree(painter: Painter, view: View, snapshot: Snapshot) -> Key:
    """Joins each state's tile to its parent's."""
    colour, pen = painter.theme.second, max(1, view.tile // 20)
    for parent, child in snapshot.branches:
        painter.line([view.centre(parent), view.centre(child)], colour, pen)
        pygame.draw.circle(painter.surface, colour, view.centre(child), 2 * pen)
    return Key("line", colour, "the search tree")


@lru_cache(maxsize=1024)
def _cost_label(text: str, pixels: int, theme: Theme) -> Surface:
    line = family_font("NotoSans", True, pixels).render(text, True, theme.on_board)
    trim = pixels // 6
    label = Surface((line.width + 2, line.height - 2 * trim + 1), pygame.SRCALPHA)
    label.fill((*theme.ink, 150))
    label.blit(line, (1, -trim))
    return label


def draw_costs(painter: Painter, view: View, costs: Mapping[Cell, Mapping[str, str]]) -> None:
    """Writes each tile's last figure along its foot, and the others along its top.

    A small tile has room for the last alone, which is f if the search has one.
    """
    if view.tile < marks.SMALLEST_LABELLED:
        return
    roomy, theme = view.tile >= _SMALLEST_WITH_ALL_COSTS, painter.theme
    for cell, figures in costs.items():
        tile, (*others, (name, value)) = view.rect(cell).inflate(-4, -4), figures.items()
        text, size = (f"{name} {value}", view.tile * 0.3) if roomy else (value, view.tile * 0.45)
        painter.image(_cost_label(text, round(size), theme), tile.midbottom, "midbottom")
        if roomy and others:
            text = " ".join(name + value for name, value in others)
            painter.image(_cost_label(text, round(view.tile * 0.23), theme), tile.midtop, "midtop")


def draw_next_in_queue(painter: Painter, view: View, trace: Trace, queued: NDArray[np.intp]) -> Key:
    for rank, node in reversed(list(enumerate(queued[:_NUMBERED].tolist(), 1))):
        marks.badge(painter, view, trace.cell(node), str(rank), painter.theme.second, inset=0.3)
    return Key("badge", painter.theme.second, "its order", "1")


def draw_observation(painter: Painter, view: View, observation: Observation) -> list[Key]:
    theme, keys = painter.theme, []
    if len(observation.way) > 1:
        draw_trails(painter, view, [Trail(observation.way, theme.second, dashed=True)])
        keys.append(Key("dashes", theme.second, "the rest of a shortest win"))
    marks.outline(painter, view, [observation.cell], theme.route)
    return keys

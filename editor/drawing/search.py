"""Draws a search on the board: one state, the effort so far, or what its diagnosis points at."""

import math
from collections.abc import Collection, Mapping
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
from editor.drawing.theme import Colour, family_font
from editor.game.grid import Cell, Grid
from editor.game.tiles import Tile
from editor.solvers.diagnosis.diagnosis import Observation
from editor.solvers.traces.snapshots import Snapshot
from editor.solvers.traces.trace import Trace

_TRAIL_MOVES = 8
_NUMBERED = 5
_SMALLEST_WITH_ALL_COSTS, _SMALLEST_TYPE = 40, 8


def draw_heat(painter: Painter, view: View, heat: Mapping[Cell, int]) -> Key:
    """Colours tiles by the logarithm of their expansions, so that one still shows beside 500."""
    top = math.log(max([20, *heat.values()]))
    marks.draw_scale(painter, view, {cell: math.log(count) / top for cell, count in heat.items()})
    if max(heat.values(), default=0) <= 1:
        return Key("fill", painter.theme.heat[0], "expanded")
    return Key("scale", painter.theme.route, "expansions, few to many")


def draw_hero(
    painter: Painter, view: View, grid: Grid, at: Cell, health: int, gone: Collection[Cell]
) -> None:
    """Draws every sprite, with the hero on this tile and a ghost of each item that is gone."""
    board.draw_ghosts(painter.surface, view, grid, gone)
    board.draw_sprites(painter.surface, view, grid, hidden={*gone, *grid.find(Tile.PLAYER)})
    painter.image(sprites.sprite("player" if health else "bones", view.tile), view.centre(at))


def draw_state(
    painter: Painter, view: View, trace: Trace, node: int, trail: bool = True
) -> list[Key]:
    """Draws the hero, the last few moves, and a ghost of each item that is gone."""
    grid, state, theme = trace.grid, trace.state_of(node), painter.theme
    path, won = trace.path(node), grid[state.position] is Tile.EXIT
    if trail:
        shown = path if won else path[-_TRAIL_MOVES - 1 :]
        draw_trails(painter, view, [Trail(shown, theme.on_board)])
    draw_hero(painter, view, grid, state.position, state.health, state.taken)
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
def _cost_label(text: str, pixels: int, widest: int, colour: Colour, ground: Colour) -> Surface:
    line = family_font("NotoSans", True, pixels).render(text, True, colour)
    if line.width > widest and pixels > _SMALLEST_TYPE:
        return _cost_label(text, pixels - 1, widest, colour, ground)
    trim = pixels // 4
    label = Surface((line.width + 4, line.height - 2 * trim + 2), pygame.SRCALPHA)
    pygame.draw.rect(label, (*ground, 200), label.get_rect(), border_radius=trim)
    label.blit(line, (2, -trim))
    return label


def _sum_of(figures: Mapping[str, str]) -> str:
    """Returns g and h as in '2+5', if f is their sum."""
    g, h, f = (figures.get(name, "") for name in "ghf")
    is_sum = all(map(str.isdecimal, (g, h, f))) and int(g) + int(h) == int(f)
    return f"{g}+{h}" if is_sum else ""


def draw_costs(
    painter: Painter,
    view: View,
    costs: Mapping[Cell, Mapping[str, str]],
    waiting: Collection[Cell],
    occupied: Collection[Cell],
) -> list[Key]:
    """Writes each tile's last figure, and over an f its g + h.

    The `waiting` tiles' figures are of states not yet expanded. The `occupied` have a sprite.
    """
    if view.tile < marks.SMALLEST_LABELLED or not costs:
        return []
    theme, keys = painter.theme, {}
    for cell, figures in costs.items():
        tile, (*_, (name, value)) = view.rect(cell).inflate(-4, -4), figures.items()
        colour = theme.second if cell in waiting else theme.on_board
        size = round(view.tile * (0.38 if cell in occupied else 0.48))
        label = _cost_label(value, size, tile.width, colour, theme.ink)
        painter.image(label, tile.midbottom, "midbottom")
        if view.tile >= _SMALLEST_WITH_ALL_COSTS and cell not in occupied and _sum_of(figures):
            size = round(view.tile * 0.34)
            label = _cost_label(_sum_of(figures), size, tile.width, colour, theme.ink)
            painter.image(label, tile.midtop, "midtop")
        meaning = "still waiting" if cell in waiting else "first expanded there"
        keys[cell in waiting] = Key("badge", colour, meaning, name)
    return [keys[each] for each in sorted(keys)]


def draw_next_in_queue(painter: Painter, view: View, trace: Trace, queued: NDArray[np.intp]) -> Key:
    for rank, node in reversed(list(enumerate(queued[:_NUMBERED].tolist(), 1))):
        marks.badge(painter, view, trace.cell(node), str(rank), painter.theme.second, inset=0.3)
    return Key("badge", painter.theme.second, "its order", "1")


def draw_observation(painter: Painter, view: View, observation: Observation) -> list[Key]:
    """Draws what the diagnosis points at. It goes over the sprites, which would hide the way."""
    theme, keys = painter.theme, []
    if len(observation.way) > 1:
        # It runs below the tiles' centres, so that it leaves the hero's face clear.
        draw_trails(painter, view, [Trail(observation.way, theme.second, dashed=True, shift=2)])
        keys.append(Key("dashes", theme.second, "the rest of a shortest win"))
    marks.outline(painter, view, [observation.cell], theme.route)
    return keys

"""A moment of a search, on the board."""

import math
from collections.abc import Mapping

import pygame

from editor.drawing import marks
from editor.drawing.camera import View
from editor.drawing.legend import Key
from editor.drawing.painter import Painter
from editor.drawing.routes import Trail
from editor.drawing.scene import draw_moment
from editor.game.grid import Cell
from editor.solvers.moments import Moment


def draw_heat(painter: Painter, view: View, heat: Mapping[Cell, int]) -> None:
    """By the logarithm, so that a tile popped once still shows beside one popped 500 times."""
    top = math.log(max([20, *heat.values()]))
    marks.draw_scale(painter, view, {cell: math.log(pops) / top for cell, pops in heat.items()})


def draw_search(painter: Painter, view: View, moment: Moment) -> list[Key]:
    theme = painter.theme
    draw_heat(painter, view, moment.heat)
    draw_moment(
        painter, view, moment.run, len(moment.run.moves), [Trail(moment.run, theme.on_board)]
    )
    radius = max(2, view.tile // 10)
    for cell in moment.frontier:
        centre = view.rect(cell).move(radius + 2, radius + 2).topleft
        pygame.draw.circle(painter.surface, theme.ink, centre, radius + 1)
        pygame.draw.circle(painter.surface, theme.second, centre, radius)
    marks.draw_numbers(painter, view, moment.heat)
    marks.outline(painter, view, [moment.run.end.position], theme.on_board)
    for rank, node in reversed(list(enumerate(moment.upcoming, 1))):
        marks.badge(painter, view, moment.trace.cell(node), str(rank), theme.second)
    keys = [
        Key("scale", theme.route, "pops on the tile"),
        Key("line", theme.on_board, "this node's path"),
        Key("badge", theme.second, "frontier; 1–5 are next", ""),
    ]
    if missed := moment.trace.missed:
        marks.outline(painter, view, [missed], theme.healing)
        marks.badge(painter, view, missed, "!", theme.healing)
        keys.append(Key("badge", theme.healing, "the step it misses", "!"))
    return keys

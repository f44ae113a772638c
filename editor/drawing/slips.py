"""Draws a route's mistakes: its bumps, its first wasted move and its first losing one."""

import pygame
from pygame import Rect

from editor.analysis.route_review import RouteReview, Slip
from editor.drawing import marks
from editor.drawing.camera import View
from editor.drawing.legend import Key
from editor.drawing.painter import Painter
from editor.drawing.theme import Colour, Theme
from editor.game.grid import Cell
from editor.game.rules import MOVES, neighbour


def slip_keys(review: RouteReview, theme: Theme) -> list[tuple[Slip, Key]]:
    """Returns each slip with its key. A move that is both wasted and losing counts as losing."""
    wasted, losing = review.first_wasted, review.first_losing
    keys = []
    if wasted and wasted != losing:
        keys.append((wasted, Key("badge", theme.on_board, "first wasted move", "?")))
    if losing:
        keys.append((losing, Key("badge", theme.danger, "first losing move", "×")))
    return keys


def _edge(view: View, cell: Cell, move: str) -> tuple[int, int]:
    return view.centre((cell[0] + MOVES[move][0] / 2, cell[1] + MOVES[move][1] / 2))


def _draw_arrow(painter: Painter, view: View, cell: Cell, move: str, colour: Colour) -> None:
    ahead = pygame.Vector2(MOVES[move]) * max(5, view.tile * 0.24)
    middle, side = pygame.Vector2(_edge(view, cell, move)), ahead.rotate(90)
    corners = [middle + ahead, middle - ahead * 0.4 + side, middle - ahead * 0.4 - side]
    pygame.draw.polygon(painter.surface, colour, corners)
    pygame.draw.polygon(painter.surface, painter.theme.ink, corners, 1)


def draw_slips(painter: Painter, view: View, review: RouteReview) -> list[Key]:
    run, theme, keys = review.run, painter.theme, []
    for cell, move in {(run.path[index], run.moves[index]) for index in run.bumps}:
        thin, long = max(3, view.tile // 10), view.tile * 2 // 3
        bar = Rect((0, 0), (thin, long) if MOVES[move][0] else (long, thin))
        bar.center = _edge(view, cell, move)
        painter.box(bar, theme.danger, theme.ink)
    if run.bumps:
        keys.append(Key("line", theme.danger, "bump into a wall"))
    slips = slip_keys(review, theme)
    for slip, key in slips:
        cell = run.path[slip.move]
        if slip.better:
            marks.outline(painter, view, [neighbour(cell, slip.better[0])], theme.healing)
            _draw_arrow(painter, view, cell, slip.better[0], theme.healing)
        painter.tag(key.sign, _edge(view, cell, run.moves[slip.move]), key.colour)
        keys.append(key)
    if any(slip.better for slip, _ in slips):
        keys.append(Key("outline", theme.healing, "the better move"))
    return keys

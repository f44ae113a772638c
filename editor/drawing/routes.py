"""Draws routes as lines through the tiles' centres. Ground that is walked twice has one line."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Rect, Surface, Vector2

from editor.drawing import marks
from editor.drawing.camera import View
from editor.drawing.painter import Painter, Point
from editor.drawing.theme import Colour
from editor.game.grid import Cell

Edge = tuple[Cell, Cell]
"""A move from the first cell to the second."""

_DASHES = ((0, 0.12), (0.38, 0.62), (0.88, 1))
"""These shares of a move are inked in a dashed line."""
_SMALLEST_WITH_ARROWS = 12


@dataclass(frozen=True, slots=True)
class Trail:
    path: tuple[Cell, ...]
    colour: Colour
    dashed: bool = False
    faint: bool = False
    """A faint trail is the background to a lit one, so it is thin and has no arrows."""
    shift: float = 0
    """It lies this many line widths off the centres, beside another trail."""
    sprite_cells: frozenset[Cell] = frozenset()
    """No arrow is drawn next to these cells, where a sprite would hide half of it."""


def side_by_side(trails: Sequence[Trail]) -> list[Trail]:
    """Shifts different routes apart, so that each shows where they share a corridor."""
    middle = (len(trails) - 1) / 2
    return [replace(trail, shift=index - middle) for index, trail in enumerate(trails)]


def draw_trails(painter: Painter, view: View, trails: Sequence[Trail]) -> None:
    """Draws each trail over those before it. The painter must be in pixels."""
    for trail in trails:
        painter.surface.fblits(_pieces(view, trail, painter.theme.ink))


@lru_cache(maxsize=16)
def _pieces(view: View, trail: Trail, ink: Colour) -> list[tuple[Surface, Point]]:
    """Returns the images that make up a trail, each with its place."""
    pen = max(1, round(view.tile / 9))
    shift = round(trail.shift * (pen + 1))
    view = View((view.origin[0] + shift, view.origin[1] + shift), view.tile)
    pen = max(1, pen * 2 // 3) if trail.faint else pen
    moves = dict.fromkeys(move for move in pairwise(trail.path) if move[0] != move[1])
    strips = [
        _strip(view, start, end, span, pen)
        for start, end in moves
        for span in (_DASHES if trail.dashed else ((0, 1),))
    ]
    casings = [] if trail.faint else [strip.inflate(2, 2) for strip in strips]
    pieces = [(marks.block(casing.size, ink), casing.topleft) for casing in casings]
    pieces += [(marks.block(strip.size, trail.colour), strip.topleft) for strip in strips]
    if view.tile >= _SMALLEST_WITH_ARROWS and not trail.faint:
        for (x, y), (next_x, next_y) in _with_arrows(moves, trail.sprite_cells):
            arrow = _arrow((next_x - x, next_y - y), pen, trail.colour, ink)
            middle = view.centre(((x + next_x) / 2, (y + next_y) / 2))
            pieces.append((arrow, (middle[0] - arrow.width // 2, middle[1] - arrow.height // 2)))
    return pieces


def _with_arrows(moves: Collection[Edge], sprite_cells: frozenset[Cell]) -> list[Edge]:
    """Picks moves that are walked one way only, and never two in a row."""
    picked: list[Edge] = []
    for start, end in moves:
        in_the_open = start not in sprite_cells and end not in sprite_cells
        if in_the_open and (end, start) not in moves and not (picked and picked[-1][1] == start):
            picked.append((start, end))
    return picked


def _strip(view: View, start: Cell, end: Cell, span: tuple[float, float], pen: int) -> Rect:
    first, last = (
        Rect(x - pen // 2, y - pen // 2, pen, pen)
        for share in span
        for x, y in [view.centre(_between(start, end, share))]
    )
    return first.union(last)


def _between(start: Cell, end: Cell, share: float) -> tuple[float, float]:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


@lru_cache(maxsize=128)
def _arrow(heading: Point, pen: int, colour: Colour, ink: Colour) -> Surface:
    side, detail = 3 * pen + 8, 4  # It is drawn larger and reduced, for smooth edges.
    image = Surface((side * detail, side * detail), pygame.SRCALPHA)
    image.fill((*ink, 0))
    middle, ahead = Vector2(side * detail / 2), Vector2(heading) * detail
    for reach, fill in (pen + 4, ink), (pen + 2.4, colour):
        back, wing = middle - ahead * reach * 0.7, ahead.rotate(90) * reach
        pygame.draw.polygon(image, fill, [middle + ahead * reach, back + wing, back - wing])
    return pygame.transform.smoothscale(image, (side, side))

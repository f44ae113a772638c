"""Routes on the board. Each pass over the same ground gets a lane and a shade of its own."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise

import pygame
from pygame import Rect

from editor.drawing import marks
from editor.drawing.camera import View
from editor.drawing.legend import Key
from editor.drawing.painter import Painter, Point
from editor.drawing.theme import Colour, mix
from editor.game.grid import Cell
from editor.game.rules import Run
from editor.game.tiles import HEALTH_CHANGE, Tile

Lanes = tuple[float, float]
"""Sideways shifts in x and y, in tiles."""
_LANES = (0.36, -0.36, 0, 0.18, -0.18, 0.27, -0.27, 0.09, -0.09)
_DASHES = ((0, 0.12), (0.4, 0.6), (0.88, 1))
_LATER_PASSES = ((255, 244, 224), (255, 128, 150), (196, 150, 255))


@dataclass(frozen=True, slots=True)
class Trail:
    path: tuple[Cell, ...]
    colour: Colour
    dashed: bool = False
    walked: int | None = None
    """Moves made so far. The rest is drawn fainter."""


@lru_cache(maxsize=8)
def lanes(paths: tuple[tuple[Cell, ...], ...]) -> list[list[tuple[Lanes, Lanes]]]:
    """For each move of each path, the shifts of its start and end.

    A straight keeps one lane. The first two run beside the figures, so that neither is hidden.
    """
    used: set[tuple[bool, Cell, float]] = set()
    result = []
    for path in paths:
        shifts: list[Lanes] = []
        headings = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(path)]
        for (_, dy), moves in groupby(headings):
            length = len(list(moves))
            cells = path[len(shifts) : len(shifts) + length + 1]
            free = (n for n in _LANES if all((dy != 0, at, n) not in used for at in cells))
            lane = next(free, 0)
            used.update((dy != 0, at, lane) for at in cells)
            shifts += [(-lane, 0) if dy else (0, lane)] * length
        ends = [[shift, shift] for shift in shifts]
        for index, (before, after) in enumerate(pairwise(headings)):
            if (before[0] == 0) != (after[0] == 0):
                (x1, y1), (x2, y2) = shifts[index : index + 2]
                ends[index][1] = ends[index + 1][0] = x1 + x2, y1 + y2
        result.append([(start, end) for start, end in ends])
    return result


@dataclass(slots=True)
class _Shapes:
    """One move, ready to draw."""

    strips: list[Rect]
    casings: list[Rect]
    arrowhead: list[tuple[float, float]] | None
    earlier_passes: int
    """Of this route, between the same two tiles."""


@lru_cache(maxsize=8)
def _shapes(view: View, paths: tuple[tuple[tuple[Cell, ...], bool], ...]) -> list[list[_Shapes]]:
    all_lanes = lanes(tuple(path for path, _ in paths))
    pen = max(1 if view.tile < 16 else 2, min(7, round(view.tile / 15)))

    def point(cell: Cell, shift: Lanes) -> Point:
        x, y = view.centre(cell)
        return x + round(shift[0] * view.tile), y + round(shift[1] * view.tile)

    result: list[list[_Shapes]] = []
    for (path, dashed), ends in zip(paths, all_lanes, strict=True):
        result.append([])
        last, passes = None, Counter[frozenset[Cell]]()
        for index, (cells, shifts) in enumerate(zip(pairwise(path), ends, strict=True)):
            start, end = map(point, cells, shifts)
            spans = (
                [(_along(start, end, a), _along(start, end, b)) for a, b in _DASHES]
                if dashed
                else [(start, end)]
            )
            strips = [_strip(*span, pen) for span in spans]
            if last and last != start:  # A turn back changes lane.
                strips.append(_strip(last, start, pen))
            pointed = index % 3 == 1 and view.tile >= 12 and start != end
            result[-1].append(
                _Shapes(
                    strips,
                    [strip.inflate(2, 2) for strip in strips],
                    _arrowhead(start, end, pen) if pointed else None,
                    passes[frozenset(cells)],
                )
            )
            passes[frozenset(cells)] += 1
            last = end
    return result


def draw_trails(painter: Painter, view: View, trails: Sequence[Trail]) -> None:
    """The painter must be in pixels. Only a lone route is shaded, as colour tells several apart."""
    surface, ink, draw_rect = painter.surface, painter.theme.ink, pygame.draw.rect
    shapes = _shapes(view, tuple((trail.path, trail.dashed) for trail in trails))
    for trail, moves in zip(trails, shapes, strict=True):
        walked = len(moves) if trail.walked is None else trail.walked
        shades = (
            (trail.colour, *_LATER_PASSES)
            if len(trails) == 1 and not trail.dashed
            else (trail.colour,)
        )
        ahead = [mix(shade, ink, 0.4) for shade in shades]
        for move in moves:
            for strip in move.casings:
                draw_rect(surface, ink, strip)
        for part, colours in (moves[walked:], ahead), (moves[:walked], shades):
            for move in part:
                colour = colours[move.earlier_passes % len(colours)]
                for strip in move.strips:
                    draw_rect(surface, colour, strip)
                if move.arrowhead:
                    pygame.draw.polygon(surface, colour, move.arrowhead)


def _arrowhead(start: Point, end: Point, pen: int) -> list[tuple[float, float]]:
    dx, dy = ((b > a) - (b < a) for a, b in zip(start, end, strict=True))
    x, y = (a + (b - a) // 2 - (pen + 1) % 2 / 2 for a, b in zip(start, end, strict=True))
    size = pen + 2
    back_x, back_y = x - dx * size * 0.6, y - dy * size * 0.6
    tip = x + dx * size, y + dy * size
    return [tip, (back_x - dy * size, back_y + dx * size), (back_x + dy * size, back_y - dx * size)]


def _along(start: Point, end: Point, share: float) -> Point:
    return (
        round(start[0] + (end[0] - start[0]) * share),
        round(start[1] + (end[1] - start[1]) * share),
    )


def _strip(start: Point, end: Point, pen: int) -> Rect:
    dot = Rect(start[0] - pen // 2, start[1] - pen // 2, pen, pen)
    return dot.union(dot.move(end[0] - start[0], end[1] - start[1]))


def draw_health(painter: Painter, view: View, run: Run) -> list[Key]:
    """What is left after each fight and potion."""
    theme, keys = painter.theme, []
    for event, after in zip(run.events, run.states[1:], strict=True):
        if event in HEALTH_CHANGE and view.tile >= marks.SMALLEST_LABELLED:
            wounded = theme.danger if after.health <= 1 else theme.on_board
            colour = theme.healing if event is Tile.POTION else wounded
            marks.health(painter, view, after.position, after.health, colour)
            keys = [Key("badge", theme.on_board, "health left", "3")]
    return keys

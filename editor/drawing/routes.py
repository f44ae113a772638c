"""Draws routes as smooth lines with arrows. Ground that is walked again gets another lane."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Surface, Vector2

from editor.drawing.camera import View
from editor.drawing.lanes import Pass, Path, passes
from editor.drawing.painter import Painter, Point
from editor.drawing.theme import Colour
from editor.game.grid import Cell

Pieces = list[tuple[Surface, Point]]
_SMALLEST_WITH_LANES = 8
_SMALLEST_WITH_ARROWS, _SMALLEST_WITH_ARROWS_ON_SPRITES = 12, 32
_LANE_WIDTH, _ALL_LANES_WIDTH = 0.3, 0.86
"""These are shares of a tile."""
_DETAIL = 3
"""Lines are drawn this many times larger and then reduced, for smooth edges."""


@dataclass(frozen=True, slots=True)
class Trail:
    path: Path
    colour: Colour
    dashed: bool = False
    faint: bool = False
    """A faint trail is the background to a lit one, so it is thin and has no arrows."""
    shift: float = 0
    """It lies this many line widths off the centres, clear of a trail that is drawn separately."""
    sprite_cells: frozenset[Cell] = frozenset()
    """A sprite would hide an arrow on these cells."""
    back_colour: Colour | None = None
    """Moves that undo earlier ones have this colour."""
    moves: range | None = None
    """Only these moves are drawn, in the lanes that they have in the whole trail."""
    before: tuple[Path, ...] = ()
    after: tuple[Path, ...] = ()
    """It shares out the lanes with these paths and those `before`."""


class _Gate(NamedTuple):
    """Where a line crosses a tile's edge."""

    heading: Cell
    offset: float
    colour: Colour

    def point(self, side: int) -> Vector2:
        """Returns its place from the tile's centre, in tiles. `side` is -1 in and 1 out."""
        dx, dy = self.heading
        return Vector2(dx, dy) * side / 2 + Vector2(abs(dy), abs(dx)) * self.offset


def side_by_side(trails: Sequence[Trail]) -> list[Trail]:
    """Gives different routes different lanes, so that each shows where they share a corridor."""
    paths = tuple(trail.path for trail in trails)
    return [replace(t, before=paths[:at], after=paths[at + 1 :]) for at, t in enumerate(trails)]


def draw_trails(painter: Painter, view: View, trails: Sequence[Trail]) -> None:
    """Draws each trail over those before it. The painter must be in pixels."""
    for trail in trails:
        painter.surface.fblits(_pieces(view, trail, painter.theme.ink)[0])


def draw_arrows_between_sprites(painter: Painter, view: View, trails: Sequence[Trail]) -> None:
    """Shows the direction where sprites cover a retraced stretch. Call it after drawing them."""
    for trail in trails:
        painter.surface.fblits(_pieces(view, trail, painter.theme.ink)[1])


def _gate(trail: Trail, step: Pass, tile: int) -> _Gate:
    colour = trail.back_colour if step.returning and trail.back_colour else trail.colour
    width = min(_LANE_WIDTH, _ALL_LANES_WIDTH / step.lanes) if tile >= _SMALLEST_WITH_LANES else 0
    return _Gate(step.heading, step.lane * width, colour)


@lru_cache(maxsize=16)
def _pieces(view: View, trail: Trail, ink: Colour) -> tuple[Pieces, Pieces]:
    """Returns the images that make up a trail: those under the sprites, and those over them."""
    steps = passes((*trail.before, trail.path, *trail.after))[len(trail.before)]
    steps = [step for step in steps if trail.moves is None or step.move in trail.moves]
    pen = max(1, view.tile / (16 if trail.faint else 10))
    shift = round(trail.shift * (pen + 1))
    view = View((view.origin[0] + shift, view.origin[1] + shift), view.tile)
    gates = [None, *(_gate(trail, step, view.tile) for step in steps), None]
    cells = [*(step.start for step in steps[:1]), *(step.end for step in steps)]
    casing = None if trail.faint else ink
    lines = [
        (_line(into, out, view.tile, pen, trail.dashed, casing), view.rect(cell).topleft)
        for cell, into, out in dict.fromkeys(zip(cells, gates, gates[1:], strict=False))
    ]
    if view.tile < _SMALLEST_WITH_ARROWS or trail.faint:
        return lines, []
    under: Pieces = []
    over: Pieces = []
    last_arrow, is_roomy = -2, view.tile >= _SMALLEST_WITH_ARROWS_ON_SPRITES
    for index, step in enumerate(steps):
        gate, onward = _gate(trail, step, view.tile), gates[index + 2]
        if index and step.end == steps[index - 1].start:
            last_arrow = -2
        if index - last_arrow < 2:
            continue
        left, entered = (cell in trail.sprite_cells for cell in (step.start, step.end))
        if not entered and onward and onward.heading == gate.heading:
            place, ahead = _along(_curve(gate, onward), 0.66 if step.lanes > 1 else 0.5)
            layer = under
        elif (not left and not entered) or (1 < step.lanes < 4 and entered and is_roomy):
            place, ahead = gate.point(-1), Vector2(gate.heading)
            layer = over if entered else under
        else:
            continue
        reach = view.tile * (0.11 if layer is over else 0.17 if step.lanes < 4 else 0.13)
        arrow = _arrow(round(ahead.as_polar()[1]), max(3, reach), gate.colour, ink)
        x, y = view.rect(step.end).center + place * view.tile - Vector2(arrow.size) / 2
        layer.append((arrow, (round(x), round(y))))
        last_arrow = index
    return lines + list(dict.fromkeys(under)), list(dict.fromkeys(over))


def _curve(into: _Gate | None, out: _Gate | None) -> list[Vector2]:
    """Returns the four points of a Bézier curve through a tile. A route's ends lie inside one."""
    if not (into and out):
        gate = into or out
        assert gate
        first, last = (gate.point(side) for side in ((-1, 0) if into else (0, 1)))
        return [first, first.lerp(last, 1 / 3), first.lerp(last, 2 / 3), last]
    first, last = into.point(-1), out.point(1)
    ahead, onward = Vector2(into.heading), Vector2(out.heading)
    if ahead.dot(onward):
        lead = lag = 0.5 if ahead == onward else 0.9
    else:
        lead, lag = 0.8 * (last - first).dot(ahead), 0.8 * (last - first).dot(onward)
    return [first, first + ahead * lead, last - onward * lag, last]


def _along(curve: Sequence[Vector2], share: float) -> tuple[Vector2, Vector2]:
    """Returns a point of a Bézier curve, and the direction there."""
    a, b, c = (curve[index].lerp(curve[index + 1], share) for index in range(3))
    near, far = a.lerp(b, share), b.lerp(c, share)
    return near.lerp(far, share), far - near


@lru_cache(maxsize=1024)
def _line(
    into: _Gate | None, out: _Gate | None, tile: int, pen: float, dashed: bool, ink: Colour | None
) -> Surface:
    """Returns one tile's part of a line. It changes colour halfway if its two gates differ."""
    curve, side = _curve(into, out), tile * _DETAIL
    colours = [gate.colour for gate in (into, out) if gate]
    count = max(12, round(6 * tile / pen))
    shares = [index / count for index in range(count + 1)]
    if dashed and into and out:
        shares = [share for share in shares if abs(share % 0.5 - 0.25) > 0.17]
    dots = [((_along(curve, at)[0] + Vector2(0.5)) * side, colours[-(at > 0.5)]) for at in shares]
    image = Surface((side, side), pygame.SRCALPHA)
    image.fill((*(ink or colours[0]), 0))
    for centre, _ in dots if ink else ():
        pygame.draw.circle(image, ink or colours[0], centre, (pen / 2 + 1) * _DETAIL)
    for centre, colour in dots:
        pygame.draw.circle(image, colour, centre, pen / 2 * _DETAIL + 0.5)
    return pygame.transform.smoothscale(image, (tile, tile))


@lru_cache(maxsize=256)
def _arrow(degrees: int, reach: float, colour: Colour, ink: Colour) -> Surface:
    side = 2 * round(1.3 * reach + 3)
    image = Surface((side * _DETAIL, side * _DETAIL), pygame.SRCALPHA)
    image.fill((*ink, 0))
    middle, ahead = Vector2(side * _DETAIL / 2), Vector2(_DETAIL, 0).rotate(degrees)
    for size, fill in (reach + 1.6, ink), (reach, colour):
        back, wing = middle - ahead * size * 0.7, ahead.rotate(90) * size * 0.95
        pygame.draw.polygon(image, fill, [middle + ahead * size * 1.1, back + wing, back - wing])
    return pygame.transform.smoothscale(image, (side, side))

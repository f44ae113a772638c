"""Draws a run as a strip: its stops in order, the health after each, and the moves between."""

import math
from collections.abc import Sequence
from functools import lru_cache

from pygame import Rect

from editor.analysis.itinerary import Waypoint, itinerary
from editor.drawing import sprites
from editor.drawing.lanes import passes
from editor.drawing.painter import Painter
from editor.drawing.stops import waypoint_colour
from editor.drawing.theme import STOPS_HEIGHT, Colour, Type, mix
from editor.game.rules import Run
from editor.game.tiles import Tile

NARROWEST_PLACE, _WIDEST_PLACE = 31, 60
_PICTURE_PLACE, _MOST_ROWS = 38, 8
_LINE_Y = 24


def places(area: Rect, count: int) -> list[Rect]:
    """Shares out the middle of a row among this many waypoints."""
    width = min(_WIDEST_PLACE, area.width // count)
    left = area.centerx - width * count // 2
    return [Rect(left + index * width, area.top, width, STOPS_HEIGHT) for index in range(count)]


def draw_row(
    painter: Painter,
    run: Run,
    waypoints: Sequence[Waypoint],
    boxes: Sequence[Rect],
    colour: Colour,
    lit: Waypoint | None = None,
) -> None:
    """Draws consecutive waypoints in their boxes, joined by their legs."""
    theme = painter.theme
    for waypoint, box in zip(waypoints, boxes, strict=True):
        card = box.inflate(min(0, 30 - box.width), -1)
        if waypoint.turns_back:
            painter.box(card, mix(theme.panel, theme.returning, 0.2), radius=6)
        if waypoint == lit:
            painter.box(card, None if waypoint.turns_back else theme.raised, theme.text, radius=6)
    for waypoint, box in zip(waypoints, boxes, strict=True):
        if waypoint.move:
            _draw_leg(painter, run, waypoint, box, colour, is_first=box is boxes[0])
        _draw_waypoint(painter, waypoint, box)


@lru_cache(maxsize=8)
def _returning_moves(run: Run) -> frozenset[int]:
    return frozenset(step.move for step in passes((run.path,))[0] if step.returning)


def _draw_leg(
    painter: Painter, run: Run, waypoint: Waypoint, box: Rect, colour: Colour, is_first: bool
) -> None:
    """Draws the line to a waypoint, in the colours that its moves have on the board."""
    theme, returning = painter.theme, _returning_moves(run)
    right, y = box.centerx - 9, box.top + _LINE_Y
    left = box.left - 4 if is_first else right - box.width + 18
    for x in range(left, right):
        move = waypoint.leg_start + waypoint.leg_length * (x - left) // (right - left)
        painter.box(Rect(x, y + 3, 1, 2), theme.returning if move in returning else colour)
    at = (left + right) // 2, y - 4
    painter.text(str(waypoint.leg_length), at, Type.TINY, theme.muted, "center")


def _draw_waypoint(painter: Painter, waypoint: Waypoint, box: Rect) -> None:
    theme, x, y = painter.theme, box.centerx, box.top + _LINE_Y
    number = str(waypoint.number or "")
    if number or waypoint.turns_back:
        text_width = painter.width_of(number, Type.TINY)
        inked = text_width + 10 * waypoint.turns_back
        tag = Rect(0, box.top + 3, max(13, inked + 5), 12)
        tag.centerx, left = x, x - inked // 2
        radius = 2 if waypoint.tile is Tile.POTION else 6
        painter.box(tag, waypoint_colour(theme, waypoint), radius=radius)
        painter.text(number, (left, tag.centery), Type.TINY, theme.ink)
        if waypoint.turns_back:
            painter.icon("turn_back", (left + text_width + 5, tag.centery), theme.ink, 10)
    if waypoint.tile is Tile.EMPTY:
        painter.icon("dot", (x, y + 1), theme.muted)
    else:
        name = waypoint.tile.label if waypoint.health else "bones"
        painter.image(sprites.sprite(name, sprites.size_within(painter.px(16))), (x, y))
    heart = "heart" if waypoint.health else "lost_heart"
    painter.image(sprites.sprite(heart, sprites.size_within(painter.px(12))), (x - 5, y + 16))
    colour = theme.bad if waypoint.health <= 1 else theme.text
    painter.text(str(waypoint.health), (x + 3, y + 16), Type.HEADING, colour)


def _rows(run: Run, width: int) -> list[tuple[Waypoint, ...]]:
    waypoints = itinerary(run)
    count = math.ceil(len(waypoints) / (width // _PICTURE_PLACE))
    across = math.ceil(len(waypoints) / count)
    return [waypoints[first : first + across] for first in range(0, len(waypoints), across)]


def wrapped_height(run: Run, width: int) -> int:
    return min(len(_rows(run, width)), _MOST_ROWS + 1) * (STOPS_HEIGHT + 4)


def draw_wrapped(painter: Painter, area: Rect, run: Run, colour: Colour) -> None:
    """Draws the strip in as many rows as it needs, for a picture. A very long one is cut short."""
    rows = _rows(run, area.width)
    shown = rows if len(rows) <= _MOST_ROWS + 1 else rows[:_MOST_ROWS]
    for index, row in enumerate(shown):
        boxes = places(area.move(0, index * (STOPS_HEIGHT + 4)), len(rows[0]))
        draw_row(painter, run, row, boxes[: len(row)], colour)
    if shown is not rows:
        rest = f"and {run.moves_played - shown[-1][-1].move:,} more moves"
        at = area.centerx, area.bottom - STOPS_HEIGHT // 2
        painter.text(rest, at, Type.SMALL, painter.theme.muted, "center")

"""Draws the chart of what must come before what, beside the board."""

from collections import Counter
from collections.abc import Collection
from functools import partial

from pygame import Rect

from editor.analysis.idea import Insight
from editor.analysis.order_chart import Box, Link, OrderChart, Place, order_chart
from editor.drawing import sprites
from editor.drawing.theme import Type
from editor.game.grid import Grid
from editor.game.intentions import Claim, Intention, item_at
from editor.game.tiles import UNIQUE, Tile
from editor.game.words import counted
from editor.ui.edit.idea_panel import Toggle, claims_spotlight
from editor.ui.edit.spotlight import Spotlight
from editor.ui.kit.column import Column
from editor.ui.kit.controls import Controls, Spot

WIDTH = 250
_BOX_HEIGHT, _LEAST_ROW, _MOST_ROW, _GAP, _LANE = 22, 40, 64, 8, 10
_SINGLE_WIDTH, _KIND_WIDTH = 64, 36


def draw_chart(column: Column, insight: Insight, bottom: int, toggle: Toggle) -> Spotlight | None:
    """Draws the chart, stretched towards `bottom`, and returns what the pointer is on."""
    column.heading("What every win takes")
    if not (idea := insight.idea):
        column.note("Undecided." if insight.too_large else "The level has no win.")
        return None
    _draw_key(column)
    grid, pinned = insight.grid, {each.intention for each in insight.intentions}
    chart = order_chart(idea, grid.find(Tile.PLAYER)[0], grid.find(Tile.EXIT)[0])
    steps = len(chart.rows) - 1
    pitch = max(_LEAST_ROW, min(_MOST_ROW, (bottom - column.y - _BOX_HEIGHT) // steps))
    areas = _areas(chart, grid, column.take(steps * pitch + _BOX_HEIGHT), pitch)
    pointed = [
        *(
            _draw_link(column.controls, link, areas, pinned, toggle)
            for link in sorted(chart.links, key=lambda link: bool(link.by_health))
        ),
        *(
            _draw_box(column.controls, grid, chart.rows[y][x], area, pinned, toggle)
            for (y, x), area in areas.items()
            if chart.rows[y][x]
        ),
    ]
    return next((claims_spotlight(grid, each) for each in pointed if each), None)


def _draw_key(column: Column) -> None:
    theme, painter = column.theme, column.painter
    keys = (theme.accent, 3, "health forces this order"), (theme.faint, 1, "walls force it anyway")
    for colour, pen, text in keys:
        row = column.take(17)
        painter.line([row.midleft, (row.left + 18, row.centery)], colour, pen)
        painter.text(text, (row.left + 26, row.centery), Type.SMALL, theme.muted)
    column.gap()


def _areas(chart: OrderChart, grid: Grid, room: Rect, pitch: int) -> dict[Place, Rect]:
    areas = {}
    for y, row in enumerate(chart.rows):
        widths = [_width(grid, box) for box in row]
        gap = _GAP if sum(widths) + _GAP * len(row) <= room.width else _GAP // 2
        whole = sum(widths) + gap * (len(row) - 1)
        squeeze = min(1, room.width / whole)
        left = room.centerx - whole * squeeze / 2
        for x, width in enumerate(widths):
            areas[y, x] = Rect(left, room.top + y * pitch, width * squeeze, _BOX_HEIGHT)
            left += (width + gap) * squeeze
    return areas


def _width(grid: Grid, box: Box) -> int:
    if len(box) > 1:
        return _KIND_WIDTH * len(_kinds(grid, box)) + 6
    return _SINGLE_WIDTH if box else _LANE


def _kinds(grid: Grid, box: Box) -> Counter[Tile]:
    return Counter(grid[cell] for cell in box)


def _draw_link(
    controls: Controls,
    link: Link,
    areas: dict[Place, Rect],
    pinned: Collection[Intention],
    toggle: Toggle,
) -> list[Intention]:
    """Returns the link's orders if the pointer is on it."""
    painter, theme = controls.painter, controls.theme
    points = [end for at in link.places for end in (areas[at].midtop, areas[at].midbottom)][1:-1]
    if not link.by_health:
        painter.line(points, theme.faint)
        return []
    orders = [Intention(Claim.BEFORE, (pair.first, pair.second)) for pair in link.by_health]
    is_pinned = any(each in pinned for each in orders)
    knob = Rect(0, 0, 14, 14)
    knob.center = (points[0][0] + points[1][0]) // 2, (points[0][1] + points[1][1]) // 2
    tip = "Click to pin this order, or to unpin it"
    spot = Spot(f"chart.order.{link.places}", knob.inflate(6, 4), partial(toggle, orders), tip=tip)
    pointed, colour = controls.spot(spot), theme.second if is_pinned else theme.accent
    painter.line(points, colour, 3)
    painter.box(knob, theme.text if pointed else colour, radius=7)
    painter.icon("pin" if is_pinned else "down", knob.center, theme.panel, 11)
    return orders if pointed else []


def _draw_box(
    controls: Controls,
    grid: Grid,
    box: Box,
    area: Rect,
    pinned: Collection[Intention],
    toggle: Toggle,
) -> list[Intention]:
    """Returns that the box's items are needed, if the pointer is on it."""
    painter, theme, kinds = controls.painter, controls.theme, _kinds(grid, box)
    needed = [Intention(Claim.NEEDED, (cell,)) for cell in box if grid[cell] not in UNIQUE]
    what = item_at(grid, box[0]) if len(box) == 1 else counted(len(box), "item")
    tip = f"Click to pin the {what} as needed, or to unpin"
    spot = Spot(f"chart.{box[0]}", area, partial(toggle, needed), tip=tip)
    pointed = bool(needed) and controls.spot(spot)
    border = theme.second if any(each in pinned for each in needed) else theme.line
    painter.box(area, theme.hovered if pointed else theme.raised, border, 5)
    only = "{}, {}".format(*box[0]) if needed else "start" if Tile.PLAYER in kinds else "exit"
    with painter.clipped(area):
        for index, (tile, count) in enumerate(kinds.items()):
            left = area.left + 3 + index * min(_KIND_WIDTH, area.width // len(kinds))
            sprite = sprites.sprite(tile.label, sprites.size_within(painter.px(18)))
            painter.image(sprite, (left + 9, area.centery))
            label = f"×{count}" if box[1:] else only
            # A number that is cut short would read as another number.
            if left + 19 + painter.width_of(label, Type.SMALL) <= area.right:
                painter.text(label, (left + 19, area.centery), Type.SMALL)
    return needed if pointed else []

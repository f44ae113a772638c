"""Draws small pictures of a tile, a level or a verdict."""

from collections.abc import Sequence

from pygame import Rect

from editor.drawing import sprites
from editor.drawing.board import thumbnail
from editor.drawing.painter import Painter, Point
from editor.drawing.theme import Type
from editor.game.grid import Cell, Grid
from editor.game.tiles import Tile
from editor.ui.kit.controls import Controls

VERDICT_ICONS = {True: "tick", False: "cross", None: "unknown"}


def draw_tile_row(
    controls: Controls, row: Rect, tile: Tile, count: str, wrong: bool = False
) -> None:
    painter, theme = controls.painter, controls.theme
    size = sprites.size_within(painter.px(32))
    painter.image(sprites.swatch(tile, size, theme), (row.left + 20, row.centery))
    left = row.left + 44
    painter.text(tile.label.title(), (left, row.centery - 8), Type.STRONG)
    painter.text(tile.effect, (left, row.centery + 8), Type.SMALL, theme.muted)
    colour = theme.bad if wrong else theme.muted
    at = row.right - 8, row.centery - 8
    shown = painter.text(count, at, Type.STRONG if wrong else Type.BODY, colour, "midright")
    if wrong:
        painter.icon("warning", (shown.left - 11, shown.centery), colour, 14)


def draw_thumbnail(painter: Painter, area: Rect, grid: Grid, marked: Sequence[Cell] = ()) -> None:
    shown = painter.image(thumbnail(grid, *painter.point(area.size), painter.theme), area.center)
    unit = shown.width / (grid.width + 2)
    for x, y in marked:
        spot = Rect(shown.left + (x + 1) * unit, shown.top + (y + 1) * unit, unit, unit)
        painter.box(spot.inflate(3, 3), None, painter.theme.route)


def draw_verdict(painter: Painter, midleft: Point, label: str, passed: bool | None) -> int:
    """Draws a verdict's icon and label, and returns their right edge."""
    colour = painter.theme.verdict(passed)
    painter.icon(VERDICT_ICONS[passed], (midleft[0] + 6, midleft[1]), colour, 12)
    return painter.text(label, (midleft[0] + 14, midleft[1]), Type.SMALL, colour).right

"""The tools and the eight tiles."""

from functools import partial

from pygame import Rect

from editor.drawing import sprites
from editor.drawing.theme import Type
from editor.game.grid import Grid
from editor.game.tiles import UNIQUE, Tile
from editor.ui.column import Column, split
from editor.ui.controls import Controls, Spot

_BUTTONS_A_ROW = 5


def draw_button_rows(column: Column, command_ids: list[str]) -> None:
    for first in range(0, len(command_ids), _BUTTONS_A_ROW):
        places = split(column.take(30, 4), _BUTTONS_A_ROW)
        for command_id, place in zip(command_ids[first:], places, strict=False):
            if command_id:
                column.controls.command(command_id, place)


def draw_tile_row(
    controls: Controls, row: Rect, tile: Tile, count: str, wrong: bool = False
) -> None:
    painter, theme = controls.painter, controls.theme
    size = sprites.size_within(painter.px(32))
    painter.image(sprites.swatch(tile, size), (row.left + 20, row.centery))
    left = row.left + 44
    painter.text(tile.label.title(), (left, row.centery - 8), Type.STRONG)
    painter.text(tile.effect, (left, row.centery + 8), Type.SMALL, theme.muted)
    colour = theme.bad if wrong else theme.muted
    at = row.right - 8, row.centery - 8
    shown = painter.text(count, at, Type.STRONG if wrong else Type.BODY, colour, "midright")
    if wrong:
        painter.icon("warning", (shown.left - 11, shown.centery), colour, 14)


def draw_tiles(column: Column, grid: Grid, chosen: Tile, row_height: int) -> None:
    controls, theme = column.controls, column.theme
    for tile in Tile:
        row = column.take(row_height).inflate(8, 0)
        command = controls.commands[f"tile.{tile.label}"]
        choose = partial(controls.commands.run, command)
        if controls.spot(Spot(command.id, row, choose, tip=command.tip)) or tile is chosen:
            column.painter.box(
                row, theme.raised, theme.accent if tile is chosen else None, radius=6
            )
        count = grid.count(tile)
        draw_tile_row(controls, row, tile, f"×{count}", wrong=tile in UNIQUE and count != 1)
        key = row.right - 8, row.centery + 8
        column.painter.text(command.shortcut, key, Type.TINY, theme.faint, "midright")

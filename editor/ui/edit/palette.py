"""The tools and the eight tiles."""

from functools import partial

from pygame import Rect

from editor.drawing.theme import Type
from editor.game.grid import Grid
from editor.game.tiles import UNIQUE, Tile
from editor.ui.common.miniatures import draw_tile_row
from editor.ui.kit.column import Column, split
from editor.ui.kit.controls import Controls, Spot

_BUTTONS_A_ROW = 5


def draw_button_rows(column: Column, command_ids: list[str]) -> None:
    """An empty id leaves a gap."""
    controls, commands = column.controls, column.controls.commands

    def draw(row: Rect, names: list[str]) -> None:
        for name, place in zip(names, split(row, _BUTTONS_A_ROW), strict=False):
            if name:
                controls.command(name, place)

    for first in range(0, len(command_ids), _BUTTONS_A_ROW):
        row, names = column.take(30, 4), command_ids[first : first + _BUTTONS_A_ROW]
        shown = [commands[name] for name in names if name]
        state = [(commands.available(each), each.checked and each.checked()) for each in shown]
        controls.reuse(f"buttons.{first}", row, state, partial(draw, row, names))


def draw_tiles(column: Column, grid: Grid, chosen: Tile, row_height: int) -> None:
    for tile in Tile:
        row, state = column.take(row_height).inflate(8, 0), (grid.count(tile), tile is chosen)
        column.controls.reuse(
            tile.name, row, state, partial(_draw_choice, column.controls, row, tile, *state)
        )


def _draw_choice(controls: Controls, row: Rect, tile: Tile, count: int, chosen: bool) -> None:
    painter, theme, command = (
        controls.painter,
        controls.theme,
        controls.commands[f"tile.{tile.label}"],
    )
    if (
        controls.spot(
            Spot(command.id, row, partial(controls.commands.run, command), tip=command.tip)
        )
        or chosen
    ):
        painter.box(row, theme.raised, theme.accent if chosen else None, radius=6)
    draw_tile_row(controls, row, tile, f"×{count}", wrong=tile in UNIQUE and count != 1)
    painter.text(
        command.shortcut, (row.right - 8, row.centery + 8), Type.TINY, theme.muted, "midright"
    )

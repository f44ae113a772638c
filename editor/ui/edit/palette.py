"""The tools and the eight tiles."""

from functools import partial

from pygame import Rect

from editor.game.grid import Grid
from editor.game.tiles import ITEMS, UNIQUE, Tile
from editor.ui.common.miniatures import draw_tile_row
from editor.ui.kit.column import Column, split
from editor.ui.kit.controls import Controls, Spot
from editor.workspace.editing.document import Document
from editor.workspace.editing.toolbox import Tool, Toolbox

_TOOLS = [f"tool.{tool}" for tool in Tool]
_BUTTON_ROWS = _TOOLS[:5], _TOOLS[5:], ["mirror.x", "mirror.y", "", "undo", "redo"]


def draw_buttons(column: Column, toolbox: Toolbox, document: Document) -> None:
    controls, area = column.controls, column.take(len(_BUTTON_ROWS) * 34, 6)

    def draw() -> None:
        rows = Column(controls, area)
        for names in _BUTTON_ROWS:
            for name, place in zip(names, split(rows.take(30, 4), len(names)), strict=True):
                if name:
                    controls.command(name, place)

    state = toolbox.tool, set(toolbox.mirrors), not document.undo_label, not document.redo_label
    controls.region("edit.buttons", area, state, draw)


def draw_tiles(column: Column, grid: Grid, chosen: Tile, row_height: int) -> None:
    for tile in Tile:
        count = grid.count(tile) if tile > Tile.EMPTY else 0  # Walls and floor show no count.
        row, state = column.take(row_height).inflate(8, 0), (count, tile is chosen)
        column.controls.region(
            tile.name, row, state, partial(_draw_choice, column.controls, row, tile, *state)
        )


def _draw_choice(controls: Controls, row: Rect, tile: Tile, count: int, chosen: bool) -> None:
    painter, theme = controls.painter, controls.theme
    command = controls.commands[f"tile.{tile.label}"]
    spot = Spot(command.id, row, partial(controls.commands.run, command), tip=command.tip)
    if controls.spot(spot) or chosen:
        painter.box(row, theme.raised, theme.accent if chosen else None, radius=6)
    wrong = tile in UNIQUE and count != 1
    draw_tile_row(controls, row, tile, f"×{count}" if wrong or tile in ITEMS else "", wrong)

"""Marks what is wrong with a level's layout. Several overlays show these marks."""

from dataclasses import replace
from itertools import chain

from editor.analysis.layout import split_regions
from editor.drawing import marks
from editor.drawing.camera import View
from editor.drawing.legend import Key
from editor.drawing.overlays.overlay import BoardFacts
from editor.drawing.painter import Painter
from editor.game.grid import Cell, Grid
from editor.game.tiles import ITEMS, UNIQUE, Tile

_MOST_LABELS = 40
_WITHOUT_ITEMS = bytes(Tile.EMPTY if tile in ITEMS else tile for tile in range(256))


def draw_layout_flaws(painter: Painter, view: View, grid: Grid) -> list[Key]:
    """Hatches and numbers each cut-off region, and marks duplicate players and exits."""
    # Items don't affect regions, so leaving them out lets more edits reuse the cached answer.
    cut_off = split_regions(replace(grid, tiles=grid.tiles.translate(_WITHOUT_ITEMS)))[1]
    colour = painter.theme.danger
    keys = [Key("hatch", colour, "cut off")] if cut_off else []
    marks.hatch(painter, view, list(chain(*cut_off)), colour)
    for number, region in enumerate(cut_off[:_MOST_LABELS], 2):
        marks.badge(painter, view, region[0], str(number), colour)
    for tile in UNIQUE:
        if grid.count(tile) > 1:
            keys.append(Key("badge", colour, f"one {tile.label} too many", "!"))
            single_out(painter, view, tuple(grid.find(tile)), keys[-1])
    return keys


def single_out(painter: Painter, view: View, cells: tuple[Cell, ...], key: Key) -> list[Key]:
    marks.outline(painter, view, cells, key.colour)
    for cell in cells[:_MOST_LABELS] if key.sign else ():
        marks.badge(painter, view, cell, key.sign, key.colour)
    return [key] if cells else []


def draw_flaws(painter: Painter, view: View, facts: BoardFacts) -> list[Key]:
    walls = facts.rule_check.walls_to_open if facts.rule_check else ()
    opening = Key("badge", painter.theme.healing, "wall to open", "+")
    return draw_layout_flaws(painter, view, facts.grid) + single_out(painter, view, walls, opening)

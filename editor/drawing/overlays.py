"""What the analysis found, drawn on the board."""

from functools import lru_cache

from editor.analysis.layout import split_regions
from editor.drawing import marks
from editor.drawing.camera import View
from editor.drawing.painter import Painter
from editor.game.grid import Cell, Grid
from editor.game.tiles import UNIQUE

_MOST_LABELS = 40


@lru_cache(maxsize=2)
def _cut_off_cells(grid: Grid) -> tuple[Cell, ...]:
    return tuple(cell for region in split_regions(grid)[1] for cell in region)


def draw_layout_flaws(painter: Painter, view: View, grid: Grid) -> None:
    """Each cut-off region hatched and numbered, and every player or exit that has a twin."""
    colour = painter.theme.danger
    marks.hatch(painter, view, _cut_off_cells(grid), colour)
    for number, region in enumerate(split_regions(grid)[1][:_MOST_LABELS], 2):
        marks.badge(painter, view, region[0], str(number), colour)
    for tile in UNIQUE:
        if grid.count(tile) > 1:
            twins = grid.find(tile)
            marks.outline(painter, view, twins, colour)
            for cell in twins[:_MOST_LABELS]:
                marks.badge(painter, view, cell, "!", colour)

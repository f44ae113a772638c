"""Draws how often something happened on each tile."""

from collections.abc import Mapping

from editor.drawing import board, marks
from editor.drawing.axes import draw_axes
from editor.drawing.camera import View
from editor.drawing.legend import Key
from editor.drawing.painter import Painter
from editor.game.grid import Cell, Grid


def draw_counts(
    painter: Painter, view: View, grid: Grid, counts: Mapping[Cell, int], label: str, rare: bool
) -> list[Key]:
    """Colours the tiles. Sprites would hide `rare` counts, so those get an outline and a number."""
    theme, most = painter.theme, max(counts.values(), default=0)
    if rare and counts:
        painter.veil(view.board(grid), theme.ink, 110)
        draw_axes(painter, view, grid)  # The veil dims them, and the panel names tiles by them.
    marks.draw_scale(painter, view, {cell: count / most for cell, count in counts.items()})
    board.draw_sprites(painter.surface, view, grid)
    if rare:
        marks.outline(painter, view, list(counts), theme.on_board)
        for cell, count in counts.items():
            marks.badge(painter, view, cell, str(count), theme.on_board)
    if not counts:
        return [Key("outline", theme.faint, f"{label}: none")]
    return [Key("scale", theme.route, f"{label}, up to {most:,} a tile")]

"""Numbers the columns and rows in the wall border, so that a tile named in text can be found."""

from functools import lru_cache

from pygame import Surface

from editor.drawing.board import visible_cells
from editor.drawing.camera import View
from editor.drawing.painter import Painter
from editor.drawing.theme import Theme, family_font, mix
from editor.game.grid import Grid

_SMALLEST_TYPE, _LARGEST_TYPE = 10, 14
_SMALLEST_TILE = 12


@lru_cache(maxsize=512)
def _label(number: int, pixels: int, theme: Theme) -> Surface:
    label = family_font("NotoSans", True, pixels).render(
        str(number), True, mix(theme.on_board, theme.ink, 0.2)
    )
    return label.subsurface(label.get_bounding_rect())


def draw_axes(painter: Painter, view: View, grid: Grid) -> None:
    """Writes x along the top and y down the left. The painter must be in pixels."""
    if view.tile < _SMALLEST_TILE:
        return
    pixels = round(max(_SMALLEST_TYPE, min(view.tile * 0.5, _LARGEST_TYPE * painter.type_scale)))
    every = 1 if view.tile >= 2 * _SMALLEST_TYPE or max(grid.size) <= 12 else 5
    columns, rows = visible_cells(painter.surface, view, grid)
    # The foot of the top border is the wall's face, so its numbers sit a little higher.
    places = [(x, (x, -1.15)) for x in columns] + [(y, (-1.0, y)) for y in rows]
    for number, cell in places:
        if number % every == 0:
            painter.image(_label(number, pixels, painter.theme), view.centre(cell))

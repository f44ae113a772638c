"""Shows the main region (the player's, or else the largest), and those cut off from it."""

from editor.analysis.layout import split_regions
from editor.drawing import board, marks
from editor.drawing.camera import View
from editor.drawing.legend import Key
from editor.drawing.overlays.flaws import draw_flaws
from editor.drawing.overlays.overlay import BoardFacts, Overlay
from editor.drawing.painter import Painter


def _regions(painter: Painter, view: View, facts: BoardFacts) -> list[Key]:
    main, colour = split_regions(facts.grid)[0], painter.theme.second
    marks.tint(painter, view, main, colour, 50)
    marks.outline(painter, view, main, colour)
    board.draw_sprites(painter.surface, view, facts.grid)
    for cell in main[:1]:
        marks.badge(painter, view, cell, "1", colour)
    return [Key("fill", colour, "main region"), *draw_flaws(painter, view, facts)]


REGIONS = Overlay("regions", "Regions", _regions)

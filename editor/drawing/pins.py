"""Draws a level's intentions on the board."""

from collections.abc import Collection, Sequence

import pygame
from pygame import Rect, Vector2

from editor.drawing import marks
from editor.drawing.camera import View
from editor.drawing.icons import icon
from editor.drawing.legend import Key
from editor.drawing.painter import Painter
from editor.drawing.theme import Colour
from editor.game.grid import Cell
from editor.game.intentions import Claim, Intention


def draw_arrow(painter: Painter, view: View, first: Cell, second: Cell, colour: Colour) -> None:
    """Draws a straight arrow between two tiles, clear of their sprites."""
    start, end = Vector2(view.centre(first)), Vector2(view.centre(second))
    if start == end:
        return
    along = (end - start).normalize()
    start, end = start + along * view.tile * 0.3, end - along * view.tile * 0.3
    size = max(6, min(view.tile * 0.3, (end - start).length()))
    neck, side = end - along * size, along.rotate(90) * size / 2
    for shade, pen in ((painter.theme.ink, 6), (colour, 3)):
        pygame.draw.line(painter.surface, shade, start, neck, pen)
    pygame.draw.polygon(painter.surface, painter.theme.ink, [end, neck + side, neck - side], 3)
    pygame.draw.polygon(painter.surface, colour, [end, neck + side, neck - side])


def draw_pins(
    painter: Painter, view: View, intentions: Sequence[Intention], broken: Collection[Intention]
) -> list[Key]:
    """Marks each pinned item in its corner: with a pin, red on black if an intention is broken."""
    theme, side = painter.theme, max(9, min(20, view.tile * 3 // 8))
    lost = {cell for each in intentions if each in broken for cell in each.cells}
    for cell in {cell for each in intentions for cell in each.cells}:
        corner = Rect(view.rect(cell).topleft, (side, side))
        ground, colour = (theme.ink, theme.danger) if cell in lost else (theme.second, theme.ink)
        pygame.draw.rect(painter.surface, ground, corner, border_radius=side // 3)
        if cell in lost:
            pygame.draw.rect(painter.surface, colour, corner, max(1, side // 10), side // 3)
        painter.surface.blit(icon("pin", side - 2, colour), corner.move(1, 1))
    return [Key("icon", theme.danger, "broken intention", "pin")] if lost else []


def draw_claims(painter: Painter, view: View, intentions: Sequence[Intention]) -> list[Key]:
    """Says on the board what each intention claims."""
    colour, labels = painter.theme.second, dict[Cell, list[str]]()
    for each in intentions:
        if each.claim is Claim.BEFORE:
            draw_arrow(painter, view, each.cells[0], each.cells[1], colour)
        else:
            labels.setdefault(each.cells[0], []).append(each.claim)
    for cell, claims in labels.items():
        marks.outline(painter, view, [cell], colour)
        painter.tag(", ".join(claims), view.rect(cell).midbottom, colour)
    ordered = any(each.claim is Claim.BEFORE for each in intentions)
    return [Key("line", colour, "comes before")] if ordered else []

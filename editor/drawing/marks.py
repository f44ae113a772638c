"""Draws marks on tiles. Each has a shape of its own, so that none relies on colour alone."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import pygame
from pygame import Surface

from editor.drawing import sprites
from editor.drawing.camera import View
from editor.drawing.painter import Painter, Point, translucent_square
from editor.drawing.theme import DARK, Colour, Theme, Type, font, mix
from editor.game.grid import Cell
from editor.game.rules import MOVES
from editor.game.tiles import Tile

_SMALLEST_OUTLINED = 8
SMALLEST_LABELLED = 16
_SHADES = 15


@lru_cache(maxsize=32)
def _hatching(size: int, colour: Colour) -> Surface:
    tile = Surface((size, size), pygame.SRCALPHA)
    tile.fill((*colour, 36 if size >= _SMALLEST_OUTLINED else 130))
    gap = max(4, size // 4)
    for start in range(gap, 2 * size, gap):
        pygame.draw.line(tile, (*colour, 130), (start, 0), (0, start), 1 + size // 40)
    return tile


def stamp(painter: Painter, view: View, cells: Sequence[Cell], image: Surface) -> None:
    (left, top), size = view.origin, view.tile
    painter.surface.fblits([(image, (left + x * size, top + y * size)) for x, y in cells])


def hatch(painter: Painter, view: View, cells: Sequence[Cell], colour: Colour) -> None:
    stamp(painter, view, cells, _hatching(view.tile, colour))
    if view.tile >= _SMALLEST_OUTLINED:
        outline(painter, view, cells, colour)


@lru_cache(maxsize=1024)
def block(size: Point, colour: Colour) -> Surface:
    """Returns a filled rectangle. Many of them blit faster than they can be drawn."""
    image = Surface(size, 0, 32)
    image.fill(colour)
    return image


@lru_cache(maxsize=16)
def _edges(view: View, cells: tuple[Cell, ...], colour: Colour) -> list[tuple[Surface, Point]]:
    inside, (left, top), size = set(cells), view.origin, view.tile
    pen = 1 if size < 16 else 2 if size < 60 else 3
    upright, flat, far = block((pen, size), colour), block((size, pen), colour), size - pen
    return [
        (
            flat if dy else upright,
            (left + x * size + far * (dx > 0), top + y * size + far * (dy > 0)),
        )
        for dx, dy in MOVES.values()
        for x, y in cells
        if (x + dx, y + dy) not in inside
    ]


def outline(painter: Painter, view: View, cells: Sequence[Cell], colour: Colour) -> None:
    """Draws a line around the shape that these cells make."""
    painter.surface.fblits(_edges(view, tuple(cells), colour))


def point_at(painter: Painter, view: View, cells: Sequence[Cell]) -> None:
    """Draws a ring around each cell. No other mark is a ring."""
    radius, pen = view.tile * 0.62, max(2, view.tile // 14)
    for cell in cells:
        centre = view.centre(cell)
        pygame.draw.circle(painter.surface, painter.theme.ink, centre, radius + 1, pen + 2)
        pygame.draw.circle(painter.surface, painter.theme.on_board, centre, radius, pen)


def _text_scale(painter: Painter, view: View) -> float:
    """Returns the scale of text on a tile, which grows with the tile to 1.5 times the usual."""
    return round(4 * max(1, min(1.5 * painter.type_scale, view.tile / 26))) / 4


def badge(
    painter: Painter, view: View, cell: Cell, text: str, colour: Colour, inset: float = 0.125
) -> None:
    """Draws a label on a tile's upper right corner."""
    tile, margin = view.rect(cell), int(view.tile * inset)
    if view.tile >= SMALLEST_LABELLED and tile.colliderect(painter.surface.get_clip()):
        larger = Painter(
            painter.surface, painter.theme, 1, max(painter.type_scale, _text_scale(painter, view))
        )
        larger.tag(text, (tile.right - margin, tile.top + margin), colour)


def hints(painter: Painter, view: View, cells: Sequence[Cell], tile: Tile) -> None:
    """Draws a faint sprite on each cell where one might be placed."""
    stamp(painter, view, cells, sprites.ghost(tile.label, view.tile))


def tint(painter: Painter, view: View, cells: Sequence[Cell], colour: Colour, alpha: int) -> None:
    stamp(painter, view, cells, translucent_square(view.tile, colour, alpha))


def scale_colour(share: float, theme: Theme = DARK) -> Colour:
    stops = theme.heat
    step = min(len(stops) - 2, int(share * (len(stops) - 1)))
    return mix(stops[step], stops[step + 1], share * (len(stops) - 1) - step)


def draw_scale(painter: Painter, view: View, shares: Mapping[Cell, float]) -> None:
    """Colours each tile by its share, from 0 to 1."""
    (left, top), size = view.origin, view.tile
    shades = [
        translucent_square(size, scale_colour(step / _SHADES, painter.theme), 175)
        for step in range(_SHADES + 1)
    ]
    painter.surface.fblits(
        [
            (shades[int(share * _SHADES)], (left + x * size, top + y * size))
            for (x, y), share in shares.items()
        ]
    )


@lru_cache(maxsize=2048)
def _number_label(value: int, scale: float, colour: Colour, ground: Colour) -> Surface:
    text = str(value) if value < 10_000 else f"{value // 1000}k"
    line = font(Type.TINY, scale).render(text, True, colour)
    label = Surface((line.width + 2, line.height - 4), pygame.SRCALPHA)
    label.fill((*ground, 170))
    label.blit(line, (1, -2))
    return label


def draw_numbers(painter: Painter, view: View, values: Mapping[Cell, int]) -> None:
    """Writes each value in its tile's lower left corner, if the tiles are large enough."""
    if view.tile < 20:
        return
    clip, theme = painter.surface.get_clip(), painter.theme
    scale = _text_scale(painter, view)
    for cell, value in values.items():
        if clip.colliderect(tile := view.rect(cell)):
            label = _number_label(value, scale, theme.on_board, theme.ink)
            painter.surface.blit(label, (tile.left + 1, tile.bottom - label.height - 1))

"""Marks on tiles. Each has a shape of its own, so that none relies on colour alone."""

from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import Surface

from editor.drawing.camera import View
from editor.drawing.painter import Painter
from editor.drawing.theme import Colour
from editor.game.grid import Cell

_SMALLEST_OUTLINED = 8
SMALLEST_LABELLED = 16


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


@lru_cache(maxsize=8)
def _edges(cells: tuple[Cell, ...]) -> tuple[list[Cell], ...]:
    """The cells with nothing to their left, right, top and bottom."""
    inside = set(cells)
    sides = (-1, 0), (1, 0), (0, -1), (0, 1)
    return tuple([(x, y) for x, y in cells if (x + dx, y + dy) not in inside] for dx, dy in sides)


@lru_cache(maxsize=64)
def _edge_images(size: int, colour: Colour) -> list[Surface]:
    pen = 1 if size < 16 else 2 if size < 60 else 3
    far = size - pen
    images = []
    for strip in (0, 0, pen, size), (far, 0, pen, size), (0, 0, size, pen), (0, far, size, pen):
        images.append(Surface((size, size), pygame.SRCALPHA))
        images[-1].fill(colour, strip)
    return images


def outline(painter: Painter, view: View, cells: Sequence[Cell], colour: Colour) -> None:
    """A line around the shape that these cells make."""
    for edge, image in zip(_edges(tuple(cells)), _edge_images(view.tile, colour), strict=True):
        stamp(painter, view, edge, image)


def badge(painter: Painter, view: View, cell: Cell, text: str, colour: Colour) -> None:
    """A label on a tile's corner."""
    tile = view.rect(cell)
    if view.tile >= SMALLEST_LABELLED and tile.colliderect(painter.surface.get_clip()):
        painter.tag(text, (tile.right - view.tile // 8, tile.top + view.tile // 8), colour)

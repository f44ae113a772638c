"""Draws the marks of editing: the selection, mirror lines, locks, and what is about to change."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from editor.drawing import marks, sprites
from editor.drawing.camera import View
from editor.drawing.icons import icon
from editor.drawing.legend import Key
from editor.drawing.painter import Painter
from editor.drawing.theme import Colour, Theme
from editor.game.grid import Cell, Grid
from editor.game.tiles import Tile

_DASH = 6
_PREVIEW_ALPHA = 130
_CORNER_FROM = 24
"""A tile of this many pixels has room for another in its corner."""


def draw_brush_preview(painter: Painter, view: View, cells: Sequence[Cell], tile: Tile) -> None:
    preview = sprites.swatch(tile, view.tile, painter.theme).copy()
    preview.set_alpha(_PREVIEW_ALPHA)
    marks.stamp(painter, view, cells, preview)


def _dashed(painter: Painter, strip: Rect) -> None:
    strip = strip.clip(painter.surface.get_clip())
    painter.box(strip, painter.theme.ink)
    for offset in range(0, max(strip.size), 2 * _DASH):
        shift = (offset, 0) if strip.width > strip.height else (0, offset)
        painter.box(
            Rect(strip.move(shift).topleft, (_DASH, _DASH)).clip(strip), painter.theme.on_board
        )


def draw_selection(painter: Painter, view: View, corner: Cell, size: tuple[int, int]) -> None:
    box = Rect(view.rect(corner).topleft, (size[0] * view.tile, size[1] * view.tile))
    for edge in (box.top, box.bottom):
        _dashed(painter, Rect(box.left - 1, edge - 1, box.width + 2, 2))
    for edge in (box.left, box.right):
        _dashed(painter, Rect(edge - 1, box.top - 1, 2, box.height + 2))


def draw_mirror_lines(painter: Painter, view: View, grid: Grid, flips: Collection[str]) -> None:
    box = view.board(grid)
    if "flip across" in flips:
        _dashed(painter, Rect(box.centerx, box.top, 1, box.height))
    if "flip down" in flips:
        _dashed(painter, Rect(box.left, box.centery, box.width, 1))


@lru_cache(maxsize=4)
def _lock_image(size: int, theme: Theme) -> Surface:
    image = Surface((size, size), pygame.SRCALPHA)
    side = max(size // 2 if size < 24 else size * 3 // 8, 1)
    corner = Rect(0, size - side, side, side)
    pygame.draw.rect(image, (*theme.ink, 210), corner, border_radius=side // 4)
    image.blit(icon("lock", side, theme.on_board), corner)
    return image


def draw_locks(painter: Painter, view: View, locks: Collection[Cell]) -> None:
    marks.stamp(painter, view, list(locks), _lock_image(view.tile, painter.theme))


def _draw_corners(painter: Painter, view: View, tiles: Mapping[Cell, Tile], colour: Colour) -> None:
    """Shows another tile in the corner of each cell, if there is room."""
    small = sprites.size_within(view.tile * 0.42)
    for cell, tile in tiles.items():
        if view.tile >= _CORNER_FROM and view.rect(cell).colliderect(painter.surface.get_clip()):
            swatch = sprites.swatch(tile, small, painter.theme)
            corner = painter.image(swatch, view.rect(cell).topleft, "topleft")
            painter.box(corner.inflate(2, 2), None, colour)


def draw_step_tiles(
    painter: Painter, view: View, level: Grid, tiles: Mapping[Cell, Tile], on_step: bool
) -> list[Key]:
    """Marks a lesson step's cells, with the tile of the layer that is not on show in each corner.

    The whole board is framed while strokes go to the step.
    """
    colour = painter.theme.second
    if on_step:
        frame = view.board(level)
        pygame.draw.rect(painter.surface, colour, frame, 3)
        painter.tag("This step", (frame.centerx, frame.top + 2), colour)
    marks.outline(painter, view, list(tiles), colour)
    _draw_corners(
        painter, view, {cell: level[cell] for cell in tiles} if on_step else tiles, colour
    )
    label = "this step's tile" if on_step else "this step covers it"
    if view.tile >= _CORNER_FROM:
        label += "; the level's is in the corner" if on_step else " with the corner's tile"
    return [Key("outline", colour, label)] if tiles else []


def draw_difference(painter: Painter, view: View, before: Grid, cells: Sequence[Cell]) -> list[Key]:
    """Outlines each changed tile, and shows in its corner what it was."""
    colour = painter.theme.on_board
    for cell in cells:
        marks.outline(painter, view, [cell], colour)
    _draw_corners(painter, view, {cell: before[cell] for cell in cells}, colour)
    label = "changed; the corner shows what it was" if view.tile >= _CORNER_FROM else "changed"
    return [Key("outline", colour, label)]

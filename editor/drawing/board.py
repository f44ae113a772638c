"""The level itself: walls, floor and figures."""

from collections.abc import Collection
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from editor.drawing import sprites
from editor.drawing.camera import View
from editor.drawing.theme import DARK, Theme
from editor.game.grid import Cell, Grid
from editor.game.tiles import Tile

_AROUND = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]
_FIGURE_NAMES = {int(tile): tile.label for tile in Tile if tile > Tile.EMPTY}
_LARGEST_CACHED_PIXELS = 4_000_000


@lru_cache(maxsize=4)
def _terrain_indices(grid: Grid) -> NDArray[np.int_]:
    """A terrain sprite for every tile, border included."""
    tiles = np.frombuffer(grid.tiles, np.uint8).reshape(grid.height, grid.width)
    solid = np.zeros((grid.height + 4, grid.width + 4), int)
    solid[1:-1, 1:-1] = 1
    solid[2:-2, 2:-2] = tiles == Tile.SOLID
    height, width = grid.height + 2, grid.width + 2
    around = {(x, y): solid[1 + y : 1 + y + height, 1 + x : 1 + x + width] for x, y in _AROUND}
    walls = sum(near << bit for bit, near in enumerate(around.values()))
    y, x = np.indices((height, width))
    kind = (x * 7 + y * 13 + x * y * 5) % 11 % 4
    floors = sprites.FIRST_FLOOR + kind + 4 * around[0, -1] + 8 * around[-1, 0]
    return np.where(solid[1:-1, 1:-1], walls, floors)


def visible_cells(surface: Surface, view: View, grid: Grid, border: int = 0) -> tuple[range, range]:
    """The columns and rows inside the surface's clip."""
    clip = surface.get_clip()
    (left, top), (right, bottom) = view.cell_at(clip.topleft), view.cell_at(clip.bottomright)
    return (
        range(max(-border, left), min(grid.width + border, right + 1)),
        range(max(-border, top), min(grid.height + border, bottom + 1)),
    )


def _blit_terrain(surface: Surface, view: View, grid: Grid, sheets: str) -> None:
    columns, rows = visible_cells(surface, view, grid, border=1)
    (left, top), size, indices = view.origin, view.tile, _terrain_indices(grid).tolist()
    terrain = sprites.terrain
    surface.fblits(
        [
            (terrain(indices[y + 1][x + 1], size, sheets), (left + x * size, top + y * size))
            for y in rows
            for x in columns
        ]
    )


class _TerrainImage:
    """A whole board's terrain. An edit redraws only the tiles that it changed."""

    def __init__(self, width: int, height: int, tile: int, sheets: str) -> None:
        self._tile, self._sheets = tile, sheets
        self._image = Surface(((width + 2) * tile, (height + 2) * tile), 0, 32)
        self._shown = np.full((height + 2, width + 2), -1)

    def of(self, grid: Grid) -> Surface:
        wanted, size = _terrain_indices(grid), self._tile
        if wanted is not self._shown:
            for y, x in np.argwhere(wanted != self._shown).tolist():
                sprite = sprites.terrain(int(wanted[y, x]), size, self._sheets)
                self._image.blit(sprite, (x * size, y * size))
            self._shown = wanted
        return self._image


_terrain_image = lru_cache(maxsize=2)(_TerrainImage)


def draw_terrain(surface: Surface, view: View, grid: Grid, theme: Theme = DARK) -> None:
    board = view.board(grid)
    if board.width * board.height <= _LARGEST_CACHED_PIXELS:
        surface.blit(_terrain_image(*grid.size, view.tile, theme.terrain).of(grid), board)
    else:
        _blit_terrain(surface, view, grid, theme.terrain)


@lru_cache(maxsize=4)
def _figures(grid: Grid) -> list[tuple[Cell, int]]:
    places = np.flatnonzero(np.frombuffer(grid.tiles, np.uint8) > Tile.EMPTY.value).tolist()
    return [((at % grid.width, at // grid.width), grid.tiles[at]) for at in places]


def draw_figures(surface: Surface, view: View, grid: Grid, hidden: Collection[Cell] = ()) -> None:
    columns, rows = visible_cells(surface, view, grid)
    (left, top), size = view.origin, view.tile
    images = {tile: sprites.figure(name, size) for tile, name in _FIGURE_NAMES.items()}
    surface.fblits(
        [
            (images[tile], (left + x * size, top + y * size))
            for (x, y), tile in _figures(grid)
            if x in columns and y in rows and (x, y) not in hidden
        ]
    )


def board_image(grid: Grid, tile: int, theme: Theme = DARK) -> Surface:
    image = Surface(((grid.width + 2) * tile, (grid.height + 2) * tile), 0, 32)
    view = View((tile, tile), tile)
    _blit_terrain(image, view, grid, theme.terrain)
    draw_figures(image, view, grid)
    return image


@lru_cache(maxsize=256)
def thumbnail(grid: Grid, width: int, height: int, theme: Theme = DARK) -> Surface:
    """The whole level, as large as fits in this size."""
    room = min(width / (grid.width + 2), height / (grid.height + 2))
    image = board_image(grid, sprites.size_within(min(16, room * 1.5)), theme)
    size = max(1, int(room * (grid.width + 2))), max(1, int(room * (grid.height + 2)))
    return pygame.transform.smoothscale(image, size)

"""Draws the level itself: its terrain (walls and floor) and its sprites (all other tiles)."""

from collections.abc import Collection
from functools import lru_cache
from itertools import compress

import pygame
from pygame import Surface

from editor.drawing import sprites
from editor.drawing.camera import View
from editor.drawing.theme import DARK, Theme
from editor.game.grid import Cell, Grid
from editor.game.tiles import Tile

_SPRITE_NAMES = {int(tile): tile.label for tile in Tile if tile > Tile.EMPTY}
_LARGEST_CACHED_PIXELS = 4_000_000
_IS_WALL = bytes(tile == Tile.SOLID for tile in range(256))
_ONLY_SPRITES = bytes(tile if tile > Tile.EMPTY else 0 for tile in range(256))


@lru_cache(maxsize=4)
def _wall_rows(grid: Grid) -> list[bytes]:
    """Returns rows with 1 for a wall. The border surrounds the grid, and zeros surround that."""
    walls, width = grid.tiles.translate(_IS_WALL), grid.width
    rows = [b"\0\1" + walls[at : at + width] + b"\1\0" for at in range(0, len(walls), width)]
    outside, border = bytes(width + 4), b"\0" + b"\1" * (width + 2) + b"\0"
    return [outside, border, *rows, border, outside]


@lru_cache(maxsize=4096)
def _terrain_index(block: bytes, floor_kind: int) -> int:
    """Returns the sprite for the middle of a 3×3 block of wall flags."""
    if block[4]:
        return sum(wall << bit for bit, wall in enumerate(block[:4] + block[5:]))
    return sprites.FIRST_FLOOR + floor_kind + 4 * block[1] + 8 * block[3]


def _blit_terrain(surface: Surface, view: View, grid: Grid, sheets: str) -> None:
    """Draws the walls and floor that lie inside the surface's clip."""
    columns, rows = visible_cells(surface, view, grid, border=1)
    (left, top), size, walls = view.origin, view.tile, _wall_rows(grid)
    for y in rows:
        above, middle, below = walls[y + 1 : y + 4]
        blits = []
        for x in columns:
            block = above[x + 1 : x + 4] + middle[x + 1 : x + 4] + below[x + 1 : x + 4]
            kind = ((x + 1) * 7 + (y + 1) * 13 + (x + 1) * (y + 1) * 5) % 11 % 4
            sprite = sprites.terrain(_terrain_index(block, kind), size, sheets)
            blits.append((sprite, (left + x * size, top + y * size)))
        surface.fblits(blits)


def visible_cells(surface: Surface, view: View, grid: Grid, border: int = 0) -> tuple[range, range]:
    """Returns the columns and rows that lie inside the surface's clip."""
    clip = surface.get_clip()
    (left, top), (right, bottom) = view.cell_at(clip.topleft), view.cell_at(clip.bottomright)
    return (
        range(max(-border, left), min(grid.width + border, right + 1)),
        range(max(-border, top), min(grid.height + border, bottom + 1)),
    )


class _TerrainImage:
    """Holds a whole board's terrain, and redraws only the tiles around an edit."""

    def __init__(self, width: int, height: int, tile: int, sheets: str) -> None:
        self._view, self._sheets = View((tile, tile), tile), sheets
        self._image = Surface(((width + 2) * tile, (height + 2) * tile), 0, 32)
        self._walls: list[bytes] = []

    def of(self, grid: Grid) -> Surface:
        walls = _wall_rows(grid)
        changed = [
            self._view.rect((x - 2, y - 2))
            for y, (old, new) in enumerate(zip(self._walls, walls, strict=False))
            if old != new
            for x in range(len(new))
            if old[x] != new[x]
        ]
        if changed or not self._walls:
            reach = 2 * self._view.tile  # A tile's sprite depends on its eight neighbours.
            self._image.set_clip(
                changed[0].unionall(changed).inflate(reach, reach) if changed else None
            )
            _blit_terrain(self._image, self._view, grid, self._sheets)
        self._walls = walls
        return self._image


_terrain_image = lru_cache(maxsize=2)(_TerrainImage)


def draw_terrain(surface: Surface, view: View, grid: Grid, theme: Theme = DARK) -> None:
    board = view.board(grid)
    if board.width * board.height <= _LARGEST_CACHED_PIXELS:
        surface.blit(_terrain_image(*grid.size, view.tile, theme.terrain).of(grid), board)
    else:
        _blit_terrain(surface, view, grid, theme.terrain)


@lru_cache(maxsize=4)
def _sprite_blits(
    standing: Grid, view: View, columns: range, rows: range
) -> dict[Cell, tuple[Surface, Cell]]:
    (left, top), size, tiles, blits = view.origin, view.tile, standing.tiles, {}
    images = {tile: sprites.sprite(name, size) for tile, name in _SPRITE_NAMES.items()}
    for at in compress(range(len(tiles)), tiles):
        y, x = divmod(at, standing.width)
        if x in columns and y in rows:
            blits[x, y] = images[tiles[at]], (left + x * size, top + y * size)
    return blits


def draw_sprites(surface: Surface, view: View, grid: Grid, hidden: Collection[Cell] = ()) -> None:
    standing = Grid(*grid.size, grid.tiles.translate(_ONLY_SPRITES))
    blits = _sprite_blits(standing, view, *visible_cells(surface, view, grid))
    surface.fblits([blit for cell, blit in blits.items() if cell not in hidden])


def draw_ghosts(surface: Surface, view: View, grid: Grid, cells: Collection[Cell]) -> None:
    """Draws faint sprites on the cells that the hero has emptied."""
    surface.fblits([(sprites.ghost(grid[at].label, view.tile), view.rect(at)) for at in cells])


def board_image(grid: Grid, tile: int, theme: Theme = DARK) -> Surface:
    image = Surface(((grid.width + 2) * tile, (grid.height + 2) * tile), 0, 32)
    view = View((tile, tile), tile)
    _blit_terrain(image, view, grid, theme.terrain)
    draw_sprites(image, view, grid)
    return image


@lru_cache(maxsize=256)
def thumbnail(grid: Grid, width: int, height: int, theme: Theme = DARK) -> Surface:
    """Returns a picture of the whole level, as large as fits in this size."""
    room = min(width / (grid.width + 2), height / (grid.height + 2))
    image = board_image(grid, sprites.size_within(min(16, room * 1.5)), theme)
    size = max(1, int(room * (grid.width + 2))), max(1, int(room * (grid.height + 2)))
    return pygame.transform.smoothscale(image, size)

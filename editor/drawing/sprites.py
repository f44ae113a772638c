"""The sprite sheets, cut and scaled. assets/README.md gives their layout."""

from functools import cache, lru_cache

import pygame
from pygame import Surface

from editor.drawing.theme import Theme
from editor.game.tiles import Tile
from editor.resources import resource_folder

SPRITE_SIZE = 16
FIRST_FLOOR = 256
_GHOST_ALPHA = 70
_TERRAIN_SIZES = (16, 18, 20, 22, 24, 26, 28, 30)
_LARGER_SPRITES = {
    **dict.fromkeys((22, 24, 26), ("sprites-24", 24)),
    **dict.fromkeys((28, 30), ("sprites-28", 28)),
}
"""These terrain sizes have a sheet and a size of sprite that fills them."""
_SPRITES = (*(tile.label for tile in Tile if tile > Tile.EMPTY), "bones", "heart", "lost_heart")

TILE_SIZES = (
    2,
    3,
    4,
    5,
    6,
    8,
    10,
    12,
    14,
    *_TERRAIN_SIZES,
    32,
    36,
    40,
    44,
    48,
    54,
    60,
    64,
    72,
    80,
    96,
    112,
    128,
    144,
)
"""From 16 up, each is a whole multiple of a terrain size."""


@lru_cache(maxsize=64)
def size_within(room: float) -> int:
    """Returns the largest tile size that fits."""
    return max((size for size in TILE_SIZES if size <= room), default=TILE_SIZES[0])


@cache
def _sheet(name: str) -> Surface:
    return pygame.image.load(resource_folder("assets") / f"{name}.png")


def _cut(sheet: str, size: int, index: int, scaled_to: int, flags: int) -> Surface:
    row, column = divmod(index, 16)
    # Copied into the usual pixel format, which blits many times faster than the file's.
    picture = Surface((size, size), flags, 32)
    picture.blit(_sheet(sheet), (0, 0), (column * size, row * size, size, size))
    scale = pygame.transform.scale if scaled_to >= size else pygame.transform.smoothscale
    return scale(picture, (scaled_to, scaled_to))


def _native_size(tile_size: int) -> int:
    return next((size for size in _TERRAIN_SIZES if tile_size % size == 0), _TERRAIN_SIZES[0])


@lru_cache(maxsize=1024)
def terrain(index: int, tile_size: int, sheets: str) -> Surface:
    native = _native_size(tile_size)
    return _cut(f"{sheets}-{native}", native, index, tile_size, 0)


@lru_cache(maxsize=256)
def sprite(name: str, tile_size: int) -> Surface:
    """Returns a tile with the sprite in its middle, at the terrain's own pixel size."""
    native = _native_size(tile_size)
    sheet, side = _LARGER_SPRITES.get(native, ("sprites", SPRITE_SIZE))
    size = side * (tile_size // native) or tile_size
    picture = _cut(sheet, side, _SPRITES.index(name), size, pygame.SRCALPHA)
    tile = Surface((tile_size, tile_size), pygame.SRCALPHA)
    tile.blit(picture, picture.get_rect(center=tile.get_rect().center))
    return tile


@lru_cache(maxsize=32)
def ghost(name: str, tile_size: int) -> Surface:
    image = sprite(name, tile_size).copy()
    image.set_alpha(_GHOST_ALPHA)
    return image


@lru_cache(maxsize=64)
def swatch(tile: Tile, tile_size: int, theme: Theme) -> Surface:
    """Returns a picture of one tile, for the palette and previews."""
    image = terrain(0 if tile is Tile.SOLID else FIRST_FLOOR + 1, tile_size, theme.terrain).copy()
    if tile > Tile.EMPTY:
        image.blit(sprite(tile.label, tile_size), (0, 0))
    return image

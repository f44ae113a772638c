"""The health rule: what taking a tile does to the hero's health."""

from functools import lru_cache

from editor.game.tiles import HEALTH_CHANGE, MAX_HEALTH, Tile


def health_after(health: int, tile: int, most: int = MAX_HEALTH) -> int:
    """Returns the health once the tile is taken. It stays from 0, which is death, to `most`."""
    after = health + HEALTH_CHANGE.get(tile, 0)
    return most if after > most else after if after > 0 else 0


@lru_cache(maxsize=16)
def health_table(most: int = MAX_HEALTH) -> tuple[tuple[int, ...], ...]:
    """Returns `health_after` as `table[tile][health]`, for the inner loops of searches."""
    healths = range(most + 1)
    return tuple(tuple(health_after(health, tile, most) for health in healths) for tile in Tile)

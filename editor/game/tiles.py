"""The eight tiles and what stepping on them does."""

from enum import IntEnum

from editor.game.words import signed


class Tile(IntEnum):
    SOLID = 0
    EMPTY = 1
    PLAYER = 2
    EXIT = 3
    POTION = 4
    TREASURE = 5
    GOBLIN = 6
    OGRE = 7

    @property
    def label(self) -> str:
        return self.name.lower()

    @property
    def effect(self) -> str:
        if self in HEALTH_CHANGE:
            cap = f", up to {MAX_HEALTH}" if self is Tile.POTION else ""
            return f"{signed(HEALTH_CHANGE[self])} health{cap}"
        return _EFFECTS[self]


MAX_HEALTH = 5
HEALTH_CHANGE: dict[int, int] = {Tile.POTION: 2, Tile.GOBLIN: -1, Tile.OGRE: -2}
ENEMIES = frozenset({Tile.GOBLIN, Tile.OGRE})
ITEMS = ENEMIES | {Tile.POTION, Tile.TREASURE}
"""The tiles that vanish once stepped on."""
UNIQUE = frozenset({Tile.PLAYER, Tile.EXIT})
"""The tiles that a level should have exactly one of."""

_EFFECTS = {
    Tile.SOLID: "blocks the way",
    Tile.EMPTY: "open floor",
    Tile.PLAYER: "the start",
    Tile.EXIT: "wins at once",
    Tile.TREASURE: "optional loot",
}

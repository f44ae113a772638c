"""A level as the exact searches see it."""

from collections.abc import Iterator
from functools import cached_property

from editor.game.grid import Grid
from editor.game.health import health_table
from editor.game.rules import State
from editor.game.terrain import UNREACHABLE, Terrain
from editor.game.tiles import ENEMIES, HEALTH_CHANGE, MAX_HEALTH, Tile

HEALING = HEALTH_CHANGE[Tile.POTION]
_LONG_MASK = 1 << 512
IS_FLOOR = bytes(tile in (Tile.EMPTY, Tile.PLAYER, Tile.TREASURE) for tile in range(256))
"""A table for `bytes.translate`."""

# The searches count every loss of health as a kill, and walk over treasure as over floor.
assert HEALTH_CHANGE.keys() == {Tile.POTION, *ENEMIES}, "only potions and enemies change health"
assert HEALING > 0, "a potion must heal"
assert all(HEALTH_CHANGE[enemy] < 0 for enemy in ENEMIES), "every enemy must hurt"


def bits(mask: int) -> Iterator[int]:
    """Yields the index of each set bit, lowest first."""
    if mask > _LONG_MASK and mask.bit_count() > 16:  # Each step below would copy the whole mask.
        digits, index = bin(mask)[:1:-1], -1
        while (index := digits.find("1", index + 1)) >= 0:
            yield index
        return
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class Dungeon:
    """Reduces a level to what decides a win, for the exact searches.

    Its *sites* are the exit (site 0), the potions and the enemies, nearest the exit first.

    Its *rooms* are the connected stretches of floor between them. Treasure is floor: it never
    changes whether or how fast a level is won. Sets of sites are bit masks.
    """

    def __init__(
        self, grid: Grid, state: State | None = None, lowest_health: int = 1, extra_health: int = 0
    ) -> None:
        """Begins at the start, or at `state`. Falling below `lowest_health` counts as losing.

        `extra_health` is added to both the hero's health and the most that it can be.
        """
        if state:
            cleared = dict.fromkeys([*state.taken, *grid.find(Tile.PLAYER)], Tile.EMPTY)
            grid = grid.painted(cleared | {state.position: Tile.PLAYER})
        self.grid = grid
        self.health = (state.health if state else MAX_HEALTH) + extra_health
        self.health_table = health_table(MAX_HEALTH + extra_health)
        self.lowest_health = lowest_health
        self.terrain = terrain = Terrain(grid)
        self.start = terrain.tiles.index(Tile.PLAYER)
        self.exit = terrain.tiles.index(Tile.EXIT)
        self.to_exit = terrain.distances([self.exit])
        items = (place for place in terrain.open_places if terrain.tiles[place] in HEALTH_CHANGE)
        self.sites = [self.exit, *sorted(items, key=self.to_exit.__getitem__)]
        self.site_at = {place: site for site, place in enumerate(self.sites)}
        self.change = [HEALTH_CHANGE.get(terrain.tiles[place], 0) for place in self.sites]
        self.health_after = [self.health_table[terrain.tiles[place]] for place in self.sites]
        """`health_after[site][health]` is the health left after taking that site."""
        self.potions = self._sites_with(Tile.POTION)
        self.goblins = self._sites_with(Tile.GOBLIN)
        self.ogres = self._sites_with(Tile.OGRE)

    def _sites_with(self, tile: Tile) -> int:
        tiles = self.terrain.tiles
        return int("".join("01"[tiles[place] == tile] for place in reversed(self.sites)), 2)

    @property
    def connected(self) -> bool:
        return self.to_exit[self.start] < UNREACHABLE

    @cached_property
    def rooms(self) -> list[tuple[list[int], int]]:
        """Returns each room's places and a mask of the sites around it, the start's room first."""
        tiles, steps = self.terrain.tiles, self.terrain.steps
        unvisited = bytearray(tiles.translate(IS_FLOOR))
        rooms = []
        for first in (self.start, *self.terrain.open_places):
            if not unvisited[first]:
                continue
            unvisited[first] = False
            places, around = [first], 0
            for place in places:
                for step in steps:
                    near = place + step
                    if unvisited[near]:
                        unvisited[near] = False
                        places.append(near)
                    elif near in self.site_at:
                        around |= 1 << self.site_at[near]
            rooms.append((places, around))
        return rooms

    @cached_property
    def opens(self) -> list[int]:
        """Returns, for each site, a mask of the sites that can be walked to over floor alone."""
        opens = [0] * len(self.sites)
        for site, place in enumerate(self.sites):
            for step in self.terrain.steps:
                if place + step in self.site_at:
                    opens[site] |= 1 << self.site_at[place + step]
        for _, around in self.rooms:
            for site in bits(around):
                opens[site] |= around
        return opens

    def costs_to(self, goal: int, cost: list[int], below: int = UNREACHABLE) -> list[int]:
        """Returns for each site the least cost of a chain of sites to `goal`, both included.

        A cost that is not under `below` is given as UNREACHABLE.
        """
        totals = [UNREACHABLE] * len(self.sites)
        known = 1 << goal | 1  # Nothing leads through the exit.
        layers = {cost[goal]: [goal]}
        while layers and (total := min(layers)) < below:
            for site in layers[total]:
                totals[site] = total
                for near in bits(self.opens[site] & ~known):
                    layers.setdefault(total + cost[near], []).append(near)
                known |= self.opens[site]
            del layers[total]
        return totals

    @cached_property
    def damage(self) -> list[int]:
        return [max(0, -change) for change in self.change]

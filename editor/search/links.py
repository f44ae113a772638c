"""The graph that the search for the shortest win walks.

Its nodes are *stops*, and a *link* is a shortest walk from one stop to another that passes no
third. The sites are always stops. So is every tile of a room with many sites around it, because
links between all of those would outnumber its tiles.
"""

from editor.game.terrain import UNREACHABLE
from editor.search.budget import Budget
from editor.search.dungeon import Dungeon, bits

_MOST_SITES_AROUND = 12

Link = tuple[int, int, int]
"""The moves that a link adds to a straight walk to the exit, its end, and the site there or 0."""


class Links(dict[tuple[int, int], list[Link]]):
    """Gives `links[before, stop]`, the links that lead on from a stop, least detour first.

    It leaves out those whose end is as near by a link from the stop before, so `links[stop, stop]`
    holds them all. Each list is worked out when it is first needed.
    """

    def __init__(
        self, budget: Budget, dungeon: Dungeon, tiles: bytes | bytearray, tile_by_tile: bool
    ) -> None:
        self._budget, self._dungeon, self._tiles = budget, dungeon, tiles
        self._passable: set[int] = set()
        self._doors: set[int] = set()
        for places, around in () if tile_by_tile else dungeon.rooms:
            if around.bit_count() <= _MOST_SITES_AROUND:
                self._passable.update(places)
                self._doors.update(dungeon.sites[site] for site in bits(around))

    def __missing__(self, key: tuple[int, int]) -> list[Link]:
        before, stop = key
        if stop not in self._doors and stop not in self._passable:
            links = self._single_moves(before, stop)
        elif before == stop:
            links = self._walks(stop)
        else:
            direct = {end: detour for detour, end, _ in self[before, before]} | {before: 0}
            links = [
                link
                for link in self[stop, stop]
                if direct[stop] + link[0] < direct.get(link[1], UNREACHABLE)
            ]
        links.sort()
        self[key] = links
        return links

    def _single_moves(self, before: int, stop: int) -> list[Link]:
        dungeon, links = self._dungeon, []
        to_exit = dungeon.to_exit
        for step in dungeon.terrain.steps:
            if self._tiles[near := stop + step] and near != before:
                links.append(
                    (1 + to_exit[near] - to_exit[stop], near, dungeon.site_at.get(near, 0))
                )
        return links

    def _walks(self, stop: int) -> list[Link]:
        dungeon, tiles, passable = self._dungeon, self._tiles, self._passable
        to_exit, steps = dungeon.to_exit, dungeon.terrain.steps
        seen, ring, moves, links = {stop}, [stop], 0, []
        while ring:
            moves, behind, ring = moves + 1, ring, []
            for place in behind:
                for step in steps:
                    if tiles[near := place + step] and near not in seen:
                        seen.add(near)
                        if near in passable:
                            ring.append(near)
                        else:
                            detour = moves + to_exit[near] - to_exit[stop]
                            links.append((detour, near, dungeon.site_at.get(near, 0)))
        self._budget.spend(len(seen) // 8)
        return links

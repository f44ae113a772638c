"""A plain A* from item to item, which the exact search is timed against."""

from functools import cache
from heapq import heappop, heappush

from editor.game.health import health_table
from editor.game.terrain import Terrain
from editor.game.tiles import HEALTH_CHANGE, MAX_HEALTH, Tile


def plain_shortest_moves(grid):
    """Returns the length of a shortest win, or None if there is no win."""
    terrain, health_after = Terrain(grid), health_table()
    tiles, goal = terrain.tiles, terrain.tiles.index(Tile.EXIT)
    items = [place for place in terrain.open_places if tiles[place] in HEALTH_CHANGE]
    bit, to_exit = {place: 1 << n for n, place in enumerate(items)}, terrain.distances([goal])

    @cache
    def neighbours(origin):
        distance, floor = {origin: 0}, [origin]
        for place in floor:
            for near in (place + step for step in terrain.steps):
                if tiles[near] and near not in distance:
                    distance[near] = distance[place] + 1
                    floor += [] if near in bit or near == goal else [near]
        return [
            (at, moves) for at, moves in distance.items() if moves and (at in bit or at == goal)
        ]

    queue, seen = [(0, 0, tiles.index(Tile.PLAYER), MAX_HEALTH, 0)], set()
    while queue:
        _, moves, place, health, taken = heappop(queue)
        if place == goal:
            return moves
        if (place, health, taken) not in seen:
            seen.add((place, health, taken))
            for near, walk in neighbours(place):
                fresh = bit.get(near, 0) & ~taken
                if after := health_after[tiles[near]][health] if fresh else health:
                    so_far = moves + walk
                    heappush(queue, (so_far + to_exit[near], so_far, near, after, taken | fresh))
    return None

"""Turning a plan, an order of sites, back into moves."""

from collections.abc import Container

from editor.game.terrain import Terrain
from editor.game.tiles import Tile
from editor.search.budget import Budget
from editor.search.dungeon import FLOOR, Dungeon
from editor.search.territory import DRINK


def safe_walk(
    terrain: Terrain,
    start: int,
    goals: Container[int],
    cleared: Container[int],
    budget: Budget | None = None,
) -> list[int] | None:
    """The places on a shortest way to the nearest goal, over floor and cleared places only."""
    came_from = {start: start}
    queue = [start]
    for place in queue:
        for step in terrain.steps:
            near = place + step
            if near in goals:
                if budget:
                    budget.spend(len(queue) // 16)
                way = [near, place]
                while way[-1] != start:
                    way.append(came_from[way[-1]])
                return way[::-1]
            if near not in came_from and (terrain.tiles[near] in FLOOR or near in cleared):
                came_from[near] = place
                queue.append(near)
    return None


def route_of(budget: Budget, dungeon: Dungeon, plan: list[int], looting: bool = False) -> str:
    """Follows the plan, then leaves. A looting hero takes all treasure as it comes in reach."""
    return moves_of(budget, dungeon, [*plan, 0], looting)


def moves_of(budget: Budget, dungeon: Dungeon, plan: list[int], looting: bool = False) -> str:
    """Follows the plan, and stops on its last site. Raises Spent."""
    terrain = dungeon.terrain

    def places_of(tile: Tile) -> set[int]:
        return set(map(terrain.place, dungeon.grid.find(tile)))

    pantry = places_of(Tile.POTION) - {dungeon.sites[site] for site in plan if site != DRINK}
    loot = places_of(Tile.TREASURE) if looting else set()
    path, cleared = [dungeon.start], set[int]()

    def walk_to(goals: set[int]) -> bool:
        way = safe_walk(terrain, path[-1], goals, cleared, budget) if goals else None
        if way:
            path.extend(way[1:])
            cleared.add(way[-1])
            goals.discard(way[-1])
        return way is not None

    for site in plan:
        while walk_to(loot):
            pass
        arrived = walk_to(pantry if site == DRINK else {dungeon.sites[site]})
        assert arrived
    return terrain.moves(path)

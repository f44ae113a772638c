"""Cheapest walks over the tiles, and turning a plan (an order of sites) back into moves."""

from collections.abc import Callable, Container, Iterable, Sequence
from heapq import heappop, heappush
from typing import Any

from editor.game.terrain import Terrain
from editor.game.tiles import Tile
from editor.search.budget import Budget
from editor.search.dungeon import IS_FLOOR, Dungeon
from editor.search.territory import DRINK


def cheapest_walk(
    terrain: Terrain,
    starts: Iterable[int],
    goals: Container[int],
    costs: Sequence[float],
    tie_break: Callable[[int], Any] | None = None,
    budget: Budget | None = None,
) -> list[int]:
    """Returns the places of a cheapest walk from any start to any goal, or none if there is none.

    `costs` holds the price of passing over each place, or 0 where that isn't allowed. Of equally
    cheap places, the lowest by `tie_break` goes first, and without that the first to be reached.
    """
    came_from = {start: start for start in starts}
    totals, places_by_total = [0.0], {0.0: list(came_from)}
    while totals:
        places = places_by_total.pop(total := heappop(totals))
        for place in sorted(places, key=tie_break) if tie_break else places:
            for step in terrain.steps:
                if (near := place + step) in came_from:
                    continue
                if near in goals:
                    if budget:
                        budget.spend(len(came_from) // 16)
                    walk = [near, place]
                    while came_from[walk[-1]] != walk[-1]:
                        walk.append(came_from[walk[-1]])
                    return walk[::-1]
                if cost := costs[near]:
                    came_from[near] = place
                    if equals := places_by_total.get(total + cost):
                        equals.append(near)
                    else:
                        places_by_total[total + cost] = [near]
                        heappush(totals, total + cost)
    return []


def safe_ground(terrain: Terrain, cleared: Iterable[int] = ()) -> bytearray:
    """Returns the costs for a walk that keeps to floor and cleared places."""
    costs = bytearray(terrain.tiles.translate(IS_FLOOR))
    for place in cleared:
        costs[place] = 1
    return costs


def within_reach(terrain: Terrain, start: int, ground: Sequence[int]) -> dict[int, int]:
    """Returns the moves over safe ground to each fight, potion and exit at its edge."""
    moves, edge, queue = {start: 0}, {}, [start]
    for place in queue:
        for step in terrain.steps:
            if (near := place + step) not in moves and terrain.tiles[near] != Tile.SOLID:
                moves[near] = moves[place] + 1
                if ground[near]:
                    queue.append(near)
                else:
                    edge[near] = moves[near]
    return edge


def route_of(budget: Budget, dungeon: Dungeon, plan: list[int], looting: bool = False) -> str:
    """Follows the plan, then leaves. A looting hero takes all treasure as it comes in reach."""
    return moves_of(budget, dungeon, [*plan, 0], looting)


def moves_of(budget: Budget, dungeon: Dungeon, plan: list[int], looting: bool = False) -> str:
    """Follows the plan, and stops on its last site. Raises Spent."""
    terrain = dungeon.terrain

    def places_of(tile: Tile) -> set[int]:
        return set(map(terrain.place, dungeon.grid.find(tile)))

    spare_potions = places_of(Tile.POTION) - {dungeon.sites[site] for site in plan if site != DRINK}
    loot = places_of(Tile.TREASURE) if looting else set()
    path, ground = [dungeon.start], safe_ground(terrain)

    def walk_to(goals: set[int]) -> bool:
        way = cheapest_walk(terrain, path[-1:], goals, ground, budget=budget) if goals else []
        if way:
            path.extend(way[1:])
            ground[way[-1]] = 1
            goals.discard(way[-1])
        return bool(way)

    for site in plan:
        while walk_to(loot):
            pass
        arrived = walk_to(spare_potions if site == DRINK else {dungeon.sites[site]})
        assert arrived
    return terrain.moves(path)

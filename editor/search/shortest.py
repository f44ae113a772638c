"""The shortest win, and among those the one with the fewest kills.

A* on true distance, tile by tile, under a limit on the route's length that grows until a win
fits. The limit is what makes it fast: a site too far behind to be visited again within it
can be forgotten, so routes that differ only in their past become one state.
"""

from bisect import bisect_right
from heapq import heappop, heappush
from typing import Any, Protocol

from editor.search.budget import (
    Budget,
    NoWin,
    Outcome,
    Spent,
    Won,
    state_limit,
    undecided_when_spent,
)
from editor.search.dungeon import Dungeon

# Estimated length, kills, moves to the exit, negated health, place, sites taken, node before.
Node = tuple[int, int, int, int, int, int, Any]
_STEPS_PER_SPEND = 32


class SearchObserver(Protocol):
    """Told of all that the search does. It may end the search by raising Spent."""

    def begins(self, limit: int) -> None: ...

    def pushes(self, node: Node) -> None: ...

    def pops(self, node: Node) -> None: ...

    def expands(self) -> None: ...


@undecided_when_spent
def shortest_win(
    budget: Budget, dungeon: Dungeon, observer: SearchObserver | None = None
) -> Outcome:
    if not dungeon.connected:
        return NoWin.IMPOSSIBLE
    slack = 0
    while True:
        outcome = _within(budget, dungeon, dungeon.to_exit[dungeon.start] + slack, observer)
        if outcome is not NoWin.UNDECIDED:
            return outcome
        slack += 2 + slack // 4 * 2


def _within(
    budget: Budget, dungeon: Dungeon, limit: int, observer: SearchObserver | None
) -> Outcome:
    """UNDECIDED if there is no win this short, but there may be a longer one."""
    to_exit, site_at, change = dungeon.to_exit, dungeon.site_at, dungeon.change
    tiles, steps, health_after = dungeon.worth_walking, dungeon.terrain.steps, dungeon.health_after
    site_distances = [to_exit[place] for place in dungeon.sites]
    remembered: dict[int, int] = {}
    most_states, states, cut_short = state_limit(2 * len(dungeon.sites)), 0, False
    first = to_exit[dungeon.start]
    queue: list[Node] = [(first, 0, first, -dungeon.health, dungeon.start, 0, None)]
    healthiest: dict[tuple[int, int], int] = {}
    budget.spend()
    if observer:
        observer.begins(limit)
        observer.pushes(queue[0])

    while queue:
        node = heappop(queue)
        length, kills, distance, health, place, taken, _ = node
        health = -health
        if observer:
            observer.pops(node)
        if not distance:
            return Won(_route(dungeon, node))
        # Going back out by some distance costs twice that, so this is as far as the hero can go.
        farthest = distance + (limit - length) // 2
        if farthest not in remembered:
            remembered[farthest] = (1 << bisect_right(site_distances, farthest)) - 1
        key = place, taken & remembered[farthest]
        cut_short = cut_short or key[1] != taken
        if healthiest.get(key, 0) >= health:
            continue
        healthiest[key] = health
        states += 1
        if observer:
            observer.expands()
        if not states % _STEPS_PER_SPEND:
            budget.spend(_STEPS_PER_SPEND)
            if states + len(queue) > most_states:
                raise Spent
        for step in steps:
            near = place + step
            if not tiles[near]:
                continue
            site = site_at.get(near)
            after, killed, gone = health, kills, taken
            if site and not taken >> site & 1:
                after = health_after[site][health]
                if after < dungeon.lowest_health:
                    continue
                killed, gone = kills + (change[site] < 0), taken | 1 << site
            elif node[-1] and near == node[-1][4] and taken == node[-1][5]:
                continue  # Straight back, having done nothing here.
            longer = length + 1 + to_exit[near] - distance
            if longer > limit:
                cut_short = True
                continue
            child = longer, killed, to_exit[near], -after, near, gone, node
            heappush(queue, child)
            if observer:
                observer.pushes(child)
    return NoWin.UNDECIDED if cut_short else NoWin.IMPOSSIBLE


def _route(dungeon: Dungeon, node: Node | None) -> str:
    places = []
    while node:
        places.append(node[4])
        node = node[-1]
    return dungeon.terrain.moves(places[::-1])

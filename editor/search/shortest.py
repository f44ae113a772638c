"""Finds the shortest win, and among those the one with the fewest kills.

The search is A* on the true distance to the exit, and it steps from item to item (see `links`).
It runs under a limit on the route's length, which grows until a win fits. The limit keeps open
levels fast: a site too far behind to be visited again within it can be forgotten, so routes that
differ only in their past become one state. The reserve (see `branches`) keeps puzzles fast, as it
drops a hero who has wasted too much health long before he dies.
"""

from bisect import bisect_right
from heapq import heappop, heappush
from typing import Any, Protocol

from editor.search.branches import Branches, branches_of, unsurveyed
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
from editor.search.links import Links
from editor.search.walking import cheapest_walk, safe_ground

PackedNode = tuple[int, int, int, int, int, int, int, int, Any]
"""A node holds its estimated length, kills, moves to the exit, negated health, place and sites
taken, which order the queue. Then come the health still to gain, the stop before, and its parent.
"""
_STEPS_PER_SPEND = 32


class SearchObserver(Protocol):
    """An observer is told all that the search does, and may end it by raising Spent."""

    def begins(self, limit: int) -> None: ...

    def pushes(self, node: PackedNode) -> None: ...

    def pops(self, node: PackedNode) -> None: ...

    def expands(self) -> None: ...


@undecided_when_spent
def shortest_win(
    budget: Budget, dungeon: Dungeon, observer: SearchObserver | None = None, slack: int = 0
) -> Outcome:
    """Finds a shortest win, with the fewest kills of those, or says why it has none.

    An observed search makes a node for every move, so that it can be shown on the tiles.

    `slack` is a guess at how much longer the win is than a straight walk. It changes only the time
    that the search takes, and perhaps which of several best wins is found.
    """
    if not dungeon.connected:
        return NoWin.IMPOSSIBLE
    straight = dungeon.to_exit[dungeon.start]
    if not slack:  # Many levels are won by a straight walk, in less time than a survey takes.
        branches, slack = unsurveyed(dungeon), 2
        links = Links(budget, dungeon, branches.tiles, tile_by_tile=True)
        outcome = _within(budget, dungeon, branches, links, straight, observer)
        if outcome is not NoWin.UNDECIDED:
            return outcome
    budget.spend(len(dungeon.terrain.open_places) // 8)
    branches = branches_of(dungeon)
    links = Links(budget, dungeon, branches.tiles, tile_by_tile=bool(observer))
    while True:
        outcome = _within(budget, dungeon, branches, links, straight + slack, observer)
        if outcome is not NoWin.UNDECIDED:
            return outcome
        slack += 2 + slack // 4 * 2


def _within(
    budget: Budget,
    dungeon: Dungeon,
    branches: Branches,
    links: Links,
    limit: int,
    observer: SearchObserver | None,
) -> Outcome:
    """Returns UNDECIDED if there is no win this short, but there may be a longer one."""
    to_exit, change, health_after = dungeon.to_exit, dungeon.change, dungeon.health_after
    start, lowest, forgone = dungeon.start, dungeon.lowest_health, branches.forgone
    site_distances = [to_exit[place] for place in dungeon.sites]
    remembered: dict[int, int] = {}
    healthiest: dict[tuple[int, int], int] = {}
    arrivals: dict[tuple[int, int], dict[int, int]] = {}  # By sites taken and health, then by stop.
    most_states, steps, cut_short = state_limit(2 * len(dungeon.sites)), 0, False
    first = to_exit[start]
    queue: list[PackedNode] = [
        (first, 0, first, -dungeon.health, start, 0, branches.to_gain, start, None)
    ]
    budget.spend()
    if observer:
        observer.begins(limit)
        observer.pushes(queue[0])

    while queue:
        node = heappop(queue)
        length, kills, distance, health, place, taken, to_gain, before, _ = node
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
        if observer:
            observer.expands()
        soonest = arrivals.setdefault((taken, health), {})
        soonest[place] = length
        walks = [(length, before, place)]
        for so_far, before, here in walks:
            for detour, near, site in links[before, here]:
                if (longer := so_far + detour) > limit:
                    cut_short = True
                    break
                if near in soonest and soonest[near] <= longer:
                    continue
                soonest[near] = longer
                if site and not taken >> site & 1:
                    after, left = health_after[site][health], to_gain - forgone[site]
                    if after < lowest or after + left < lowest:
                        continue
                    killed, gone = kills + (change[site] < 0), taken | 1 << site
                    child = longer, killed, to_exit[near], -after, near, gone, left, near, node
                elif site and not observer:
                    walks.append((longer, here, near))
                    continue
                else:
                    child = longer, kills, to_exit[near], -health, near, taken, to_gain, here, node
                heappush(queue, child)
                if observer:
                    observer.pushes(child)
        steps += 1 + len(walks) // 2
        if steps >= _STEPS_PER_SPEND:
            budget.spend(steps)
            steps = 0
            if len(healthiest) + len(arrivals) + len(queue) > most_states:
                raise Spent
    return NoWin.UNDECIDED if cut_short else NoWin.IMPOSSIBLE


def _route(dungeon: Dungeon, node: PackedNode | None) -> str:
    """Returns the moves to a node, with a shortest walk over cleared ground between its stops."""
    stops = []
    while node:
        stops.append(node[4])
        node = node[-1]
    terrain = dungeon.terrain
    ground, path = safe_ground(terrain), [stops.pop()]
    for stop in reversed(stops):
        adjacent = stop - path[-1] in terrain.steps
        path += [stop] if adjacent else cheapest_walk(terrain, path[-1:], (stop,), ground)[1:]
        ground[stop] = True
    return terrain.moves(path)

"""Whether the hero can get somewhere alive, and with how few kills."""

from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count

from editor.search.budget import (
    Budget,
    NoWin,
    Outcome,
    Spent,
    Won,
    state_limit,
    undecided_when_spent,
)
from editor.search.dungeon import HEALING, Dungeon, bits
from editor.search.territory import Territory, TerritoryMoves
from editor.search.walking import route_of


class Nearest:
    """The least of a per-site cost over a set of sites, without looking at each site."""

    def __init__(self, costs: list[int]) -> None:
        by_cost: dict[int, int] = {}
        for site, cost in enumerate(costs):
            by_cost[cost] = by_cost.get(cost, 0) | 1 << site
        self._by_cost = sorted(by_cost.items())

    def __call__(self, sites: int) -> int:
        for cost, those in self._by_cost:
            if sites & those:
                return cost
        return 1 << 30


def damage_left(dungeon: Dungeon, goal: int = 0) -> Callable[[int], int]:
    """Returns a function from a territory's edge to the least damage on any way to the goal."""
    return Nearest(dungeon.costs_to(goal, dungeon.damage))


def can_last(dungeon: Dungeon, state: Territory, damage: int) -> bool:
    """Returns whether the hero's health and every remaining potion would cover this damage."""
    potions = (dungeon.potions & (state.edge | state.beyond)).bit_count()
    return state.strength + HEALING * potions - damage >= dungeon.lowest_health


def winning_territory(
    budget: Budget, dungeon: Dungeon, goal: int = 0, kills_below: int | None = None
) -> Territory | None:
    """Returns a territory from which `goal` can be taken alive, or None. Raises Spent.

    With `kills_below` it is A* for the fewest kills under that; without, it is greedy.
    """
    budget.spend(len(dungeon.sites) // 16)
    moves = TerritoryMoves(budget, dungeon, 1 << goal)
    damage = damage_left(dungeon, goal)
    kills_left = Nearest(dungeon.costs_to(goal, [int(hurt > 0) for hurt in dungeon.damage]))
    queue: list[tuple[int, int, int, Territory]] = []
    reached: dict[tuple[int, int], list[tuple[int, int, int]]] = {}
    serial, limit = count(), state_limit(2 * len(dungeon.sites))

    def offer(state: Territory) -> None:
        needed = damage(state.edge)
        at_least = 0 if kills_below is None else state.kills + kills_left(state.edge)
        if not can_last(dungeon, state, needed) or at_least >= (kills_below or 1):
            return
        kills = 0 if kills_below is None else state.kills
        rivals = reached.setdefault((state.edge, state.beyond), [])
        for rival_kills, health, spare_potions in rivals:
            if (
                rival_kills <= kills
                and health >= state.health
                and spare_potions >= state.spare_potions
            ):
                return
        rivals.append((kills, state.health, state.spare_potions))
        if (number := next(serial)) > limit:
            raise Spent
        heappush(queue, (at_least, 3 * needed - 2 * state.strength, -number, state))

    if kills_below != 0:
        offer(moves.first())
    while queue:
        state = heappop(queue)[-1]
        if state.edge >> goal & 1 and moves.take(state, goal):
            return state
        for successor in moves.successors(state, ~(1 << goal)):
            offer(successor)
    return None


@undecided_when_spent
def find_win(budget: Budget, dungeon: Dungeon, kills_below: int | None = None) -> Outcome:
    """Finds any win or, given `kills_below`, one with the fewest kills if that is under it."""
    state = winning_territory(budget, dungeon, 0, kills_below) if dungeon.connected else None
    return Won(route_of(budget, dungeon, state.plan())) if state else NoWin.IMPOSSIBLE


def survivable_sites(budget: Budget, dungeon: Dungeon) -> tuple[int, int, bool]:
    """Returns the sites that some run takes alive, those beside them that none does, and whether
    that is the whole answer rather than as much as the budget allowed."""
    taken = fatal = 0
    edge = dungeon.rooms[0][1]
    try:
        while untried := edge & ~taken & ~fatal:
            # Potions and the exit are harmless, so to reach one is to take it.
            found = untried & (dungeon.potions | 1)
            if not found:
                goal = next(bits(untried))
                budget.spend(len(dungeon.sites))
                if winning_territory(budget, dungeon, goal):
                    found = 1 << goal
                else:
                    fatal |= 1 << goal
            taken |= found
            for site in bits(found & ~1):
                edge |= dungeon.opens[site]
    except Spent:
        return taken, fatal, False
    return taken, fatal, True

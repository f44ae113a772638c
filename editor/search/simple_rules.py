"""Rules of thumb that need no planning, played out to see whether one of them wins.

The hero heads for the exit, and turns aside for the nearest potion that he can walk to whenever
the rule says to drink. Where a rule leaves several steps equally good, each is tried.
"""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import heappop, heappush

from editor.game.tiles import HEALTH_CHANGE, MAX_HEALTH, Tile
from editor.search.budget import Budget, Spent
from editor.search.dungeon import HEALING, Dungeon
from editor.search.walking import safe_ground, within_reach


@dataclass(frozen=True, slots=True)
class SimpleRule:
    avoids_damage: bool
    """If true, the hero takes the way of least damage, and otherwise that of fewest moves."""
    drinks_early: bool
    """If true, he drinks whenever none of a potion is wasted, and otherwise only to survive."""

    @property
    def text(self) -> str:
        way = "the way of least damage" if self.avoids_damage else "the shortest way"
        when = f"whenever {HEALING} down" if self.drinks_early else "only when a fight would kill"
        return f"take {way} to the exit, and drink the nearest potion in reach {when}"


RULES = tuple(SimpleRule(avoids, early) for avoids in (False, True) for early in (True, False))


def winning_rule(budget: Budget, dungeon: Dungeon) -> SimpleRule | None:
    """Returns a rule that was seen to win. One whose share of the budget runs out doesn't count."""
    for rule in RULES:
        with contextlib.suppress(Spent):
            if wins(budget.share(1 / len(RULES)), dungeon, rule):
                return rule
    return None


def wins(budget: Budget, dungeon: Dungeon, rule: SimpleRule) -> bool:
    """Returns whether the rule wins, for some way of breaking its ties. Raises Spent."""
    terrain = dungeon.terrain
    to_exit = _costs_to_exit(dungeon, len(terrain.tiles) if rule.avoids_damage else 0)
    waiting = [(dungeon.start, dungeon.health, frozenset[int]())]
    seen = set(waiting)
    while waiting:
        here, health, cleared = waiting.pop()
        ground = safe_ground(terrain, cleared)
        budget.spend(1 + len(ground) // 64)
        walks = within_reach(terrain, here, ground)
        onwards = _least({place: moves + to_exit[place] for place, moves in walks.items()})
        potions = _least({p: n for p, n in walks.items() if terrain.tiles[p] == Tile.POTION})
        for place in _steps(dungeon, rule, health, onwards, potions):
            if place == dungeon.exit:
                return True
            left = dungeon.health_table[terrain.tiles[place]][health]
            if left and (after := (place, left, cleared | {place})) not in seen:
                seen.add(after)
                waiting.append(after)
    return False


def _steps(
    dungeon: Dungeon, rule: SimpleRule, health: int, onwards: list[int], potions: list[int]
) -> Iterator[int]:
    thirsty = rule.drinks_early and health <= MAX_HEALTH - HEALING
    for place in onwards:
        fatal = health + HEALTH_CHANGE.get(dungeon.terrain.tiles[place], 0) <= 0
        yield from potions if potions and (thirsty or fatal) else [place]


def _least(values: dict[int, int]) -> list[int]:
    least = min(values.values(), default=0)
    return [place for place, value in values.items() if value == least]


def _costs_to_exit(dungeon: Dungeon, moves_per_damage: int) -> dict[int, int]:
    """Returns the least cost from each place to the exit, with what stands on that place."""
    tiles, costs = dungeon.terrain.tiles, {dungeon.exit: 0}
    queue = [(0, dungeon.exit)]
    while queue:
        cost, place = heappop(queue)
        for step in dungeon.terrain.steps:
            if (near := place + step) not in costs and tiles[near] != Tile.SOLID:
                damage = max(0, -HEALTH_CHANGE.get(tiles[near], 0))
                costs[near] = cost + 1 + moves_per_damage * damage
                heappush(queue, (costs[near], near))
    return costs

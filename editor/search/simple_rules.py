"""Rules of thumb that need no planning, played out to see whether one of them wins.

The hero keeps to one way of going on, and turns aside for a potion whenever the rule says to
drink. Where a rule leaves several steps equally good, each is tried.
"""

import contextlib
from collections.abc import Container, Iterable
from dataclasses import dataclass
from enum import Enum
from heapq import heappop, heappush

from editor.game.terrain import Terrain
from editor.game.tiles import ENEMIES, HEALTH_CHANGE, MAX_HEALTH, Tile
from editor.search.budget import Budget, Spent
from editor.search.dungeon import HEALING, Dungeon
from editor.search.walking import safe_ground, within_reach


class Way(Enum):
    SHORTEST = "take the shortest way to the exit"
    GENTLEST = "take the way of least damage to the exit"
    NEAREST = "fight the nearest enemy until the exit is in reach"


@dataclass(frozen=True, slots=True)
class SimpleRule:
    way: Way
    drinks_when_down: int
    """The hero drinks once he has lost this much health, and before a fight that would kill."""
    fights_for_potions: bool = False

    @property
    def text(self) -> str:
        potion = "least guarded potion" if self.fights_for_potions else "nearest potion in reach"
        when = {1: "whenever hurt", MAX_HEALTH: "only when a fight would kill"}.get(
            self.drinks_when_down, f"whenever {self.drinks_when_down} down"
        )
        return f"{self.way.value}, and drink the {potion} {when}"


_THIRSTS = HEALING, MAX_HEALTH, 1
RULES = (
    *(SimpleRule(way, down) for way in Way for down in _THIRSTS),
    *(SimpleRule(Way.GENTLEST, down, True) for down in _THIRSTS),
)


def winning_rule(budget: Budget, dungeon: Dungeon) -> SimpleRule | None:
    """Returns a rule that was seen to win. One whose share of the budget runs out doesn't count."""
    player = RulePlayer(dungeon)
    for rule in RULES:
        with contextlib.suppress(Spent):
            if player.wins(budget.share(1 / len(RULES)), rule):
                return rule
    return None


class RulePlayer:
    def __init__(self, dungeon: Dungeon) -> None:
        self._dungeon, self._tiles = dungeon, dungeon.terrain.tiles
        self._potions = {place for place in dungeon.sites if self._tiles[place] == Tile.POTION}
        self._to_exit = _gentlest_costs(dungeon.terrain, [dungeon.exit], ())

    def wins(self, budget: Budget, rule: SimpleRule) -> bool:
        """Returns whether the rule wins, for some way of breaking its ties. Raises Spent."""
        dungeon, terrain = self._dungeon, self._dungeon.terrain
        waiting = [(dungeon.start, dungeon.health, frozenset[int]())]
        seen = set(waiting)
        while waiting:
            here, health, cleared = waiting.pop()
            budget.spend(1 + len(self._tiles) // (16 if rule.fights_for_potions else 64))
            walks = within_reach(terrain, here, safe_ground(terrain, cleared))
            if dungeon.exit in walks:
                return True
            onwards = self._onwards(rule, walks)
            steps = [place for place in onwards if dungeon.health_table[self._tiles[place]][health]]
            if MAX_HEALTH - health >= rule.drinks_when_down:
                steps = self._for_a_potion(rule, walks, health, cleared) or steps
            elif steps != onwards:
                steps += self._for_a_potion(rule, walks, health, cleared)
            for place in steps:
                left = dungeon.health_table[self._tiles[place]][health]
                if (after := (place, left, cleared | {place})) not in seen:
                    seen.add(after)
                    waiting.append(after)
        return False

    def _onwards(self, rule: SimpleRule, walks: dict[int, int]) -> list[int]:
        enemies = {place: moves for place, moves in walks.items() if self._tiles[place] in ENEMIES}
        if rule.way is Way.NEAREST and enemies:
            return _least(enemies)
        to_exit = self._dungeon.to_exit if rule.way is Way.SHORTEST else self._to_exit
        return _least({place: moves + to_exit[place] for place, moves in walks.items()})

    def _for_a_potion(
        self, rule: SimpleRule, walks: dict[int, int], health: int, cleared: frozenset[int]
    ) -> list[int]:
        """Returns the next steps towards a potion that the hero can get to alive."""
        in_reach = _least({place: n for place, n in walks.items() if place in self._potions})
        if in_reach or not rule.fights_for_potions:
            return in_reach
        costs = _gentlest_costs(self._dungeon.terrain, self._potions - cleared, cleared)
        fatal = health * len(self._tiles)
        return _least({p: n + costs[p] for p, n in walks.items() if costs.get(p, fatal) < fatal})


def _least(values: dict[int, int]) -> list[int]:
    least = min(values.values(), default=0)
    return [place for place, value in values.items() if value == least]


def _gentlest_costs(
    terrain: Terrain, goals: Iterable[int], cleared: Container[int]
) -> dict[int, int]:
    """Returns the least cost from each place to a goal, with what stands on that place.

    A move costs 1, and a point of damage more than any walk.
    """
    tiles, costs = terrain.tiles, dict.fromkeys(goals, 0)
    queue = [(0, place) for place in sorted(costs)]
    while queue:
        cost, place = heappop(queue)
        for step in terrain.steps:
            if (near := place + step) not in costs and tiles[near] not in (Tile.SOLID, Tile.EXIT):
                damage = 0 if near in cleared else max(0, -HEALTH_CHANGE.get(tiles[near], 0))
                costs[near] = cost + 1 + len(tiles) * damage
                heappush(queue, (costs[near], near))
    return costs

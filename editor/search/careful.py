"""Every careful player at once, so that a hard level is not hard for just one of them."""

from functools import cache

from editor.game.tiles import MAX_HEALTH
from editor.search.budget import Budget, Spent, state_limit
from editor.search.dungeon import HEALING, Dungeon, bits
from editor.search.straight import straight_walk
from editor.search.survival import Nearest

_HURT = MAX_HEALTH - HEALING
"""At this health or less, no drop of a potion is wasted."""


def care_can_win(budget: Budget, dungeon: Dungeon) -> bool:
    """Whether a player who keeps to a way of least damage can win. Raises Spent.

    Ties may fall any way, and a potion in reach may be drunk at any time. When hurt, the player
    may also leave the way to fight for a potion that can be reached alive.
    """
    to_exit = dungeon.costs_to(0, dungeon.damage)
    least_damage = Nearest(to_exit)

    @cache
    def potions_past(site: int, health: int) -> int:
        """Returns the potions that a hero with this health reaches alive by way of the site."""
        costs = dungeon.costs_to(site, dungeon.damage, below=health)
        budget.spend(len(costs) // 64)
        return sum(1 << potion for potion in bits(dungeon.potions) if costs[potion] < health)

    stack = [(dungeon.rooms[0][1], 0, dungeon.health)]
    seen: set[tuple[int, int]] = set()
    while stack:
        edge, taken, health = stack.pop()
        if edge & 1:
            return True
        budget.spend(4 + edge.bit_count() // 16)
        if len(seen) > state_limit(2 * len(dungeon.sites)):
            raise Spent
        least = least_damage(edge)
        for site in bits(edge):
            after, gone = dungeon.health_after[site][health], taken | 1 << site
            if not after or (gone, after) in seen:
                continue
            if (
                dungeon.change[site] > 0
                or to_exit[site] == least
                or (health <= _HURT and potions_past(site, health) & ~taken & ~edge)
            ):
                seen.add((gone, after))
                stack.append(((edge | dungeon.opens[site]) & ~gone, gone, after))
    return False


def grade_of(budget: Budget, dungeon: Dungeon) -> str:
    """Easy, medium or hard, for a level that can be won. Raises Spent."""
    if straight_walk(dungeon)[1]:
        return "easy"
    return "medium" if care_can_win(budget, dungeon) else "hard"

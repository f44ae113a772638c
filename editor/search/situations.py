"""Every situation that a level's hero can survive into, and which of them still have a win.

A situation is the set of fights and potions taken, and the health. Walking over cleared ground is
free, so it has no position, and a designed level has only a few thousand.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache, reduce
from itertools import product
from math import comb
from operator import and_

from editor.game.tiles import HEALTH_CHANGE, MAX_HEALTH, Tile
from editor.search.budget import Budget, Spent, state_limit
from editor.search.dungeon import HEALING, Dungeon, bits

MOST_SITUATIONS = 150_000
_EXIT = 1
_GOBLIN, _OGRE = -HEALTH_CHANGE[Tile.GOBLIN], -HEALTH_CHANGE[Tile.OGRE]
_SURE_HEALING = max(0, min(HEALING, MAX_HEALTH - max(_GOBLIN, _OGRE)))
"""A potion heals this much when it is kept until the next fight would kill."""
_SITES_TO_PROBE = 32


class Situations:
    """They are numbered from the start, which is 0, in order of how many sites they have taken.

    Making one raises Spent if the budget runs out, or there are more than `most` or than fit.
    """

    def __init__(self, budget: Budget, dungeon: Dungeon, most: int = MOST_SITUATIONS) -> None:
        self.dungeon = dungeon
        self.taken, self.health, self._reach = [0], [dungeon.health], [dungeon.rooms[0][1]]
        self._came_from = [0]
        self.following: list[list[int]] = []
        """For each situation, those after one more fight or potion that the hero survives."""
        self._list_all(budget, min(most, state_limit(2 * len(dungeon.sites))))
        self.win_left = [bool(reach & _EXIT) for reach in self._reach]
        for at in reversed(range(len(self))):
            if not self.win_left[at]:
                self.win_left[at] = any(map(self.win_left.__getitem__, self.following[at]))

    def _list_all(self, budget: Budget, most: int) -> None:
        if len(self.dungeon.sites) > most.bit_length() and fewest_situations(self.dungeon) > most:
            raise Spent
        opens, health_after = self.dungeon.opens, self.dungeon.health_after
        all_taken, healths, reaches = self.taken, self.health, self._reach
        numbers: list[dict[int, int]] = [{} for _ in health_after[0]]
        for at, taken in enumerate(all_taken):
            health, reach, following = healths[at], reaches[at], []
            edge = reach & ~taken & ~_EXIT
            while edge:  # This is `bits`, written out because nearly all of the time goes here.
                bit = edge & -edge
                edge ^= bit
                if left := health_after[site := bit.bit_length() - 1][health]:
                    if (after := numbers[left].get(more := taken | bit)) is None:
                        after = numbers[left][more] = len(all_taken)
                        all_taken.append(more)
                        healths.append(left)
                        reaches.append(reach | opens[site])
                        self._came_from.append(at)
                    following.append(after)
            self.following.append(following)
            budget.spend(1 + len(following))
            if len(all_taken) > most:
                raise Spent

    def __len__(self) -> int:
        return len(self.taken)

    def site_between(self, at: int, after: int) -> int:
        return (self.taken[after] ^ self.taken[at]).bit_length() - 1

    def plan_to(self, at: int) -> list[int]:
        """Returns the sites to take, in order, to get from the start into a situation."""
        plan = []
        while at:
            plan.append(self.site_between(self._came_from[at], at))
            at = self._came_from[at]
        return plan[::-1]

    def plan_to_win(self, at: int) -> list[int]:
        """Returns the fewest sites that open the exit from a situation that has a win left."""
        came_from, queue = {at: at}, [at]
        for here in queue:
            if self._reach[here] & _EXIT:
                break
            for after in self.following[here]:
                if self.win_left[after] and came_from.setdefault(after, here) == here:
                    queue.append(after)
        plan = []
        while here != at:
            plan.append(self.site_between(came_from[here], here))
            here = came_from[here]
        return plan[::-1]

    def longest_plan(self, at: int) -> list[int]:
        """Returns the most sites that the hero can still survive from a situation."""
        plan = []
        while self.following[at]:
            after = max(self.following[at], key=self._most_left.__getitem__)
            plan.append(self.site_between(at, after))
            at = after
        return plan

    @cached_property
    def _most_left(self) -> list[int]:
        most = [0] * len(self)
        for at in reversed(range(len(self))):
            if following := self.following[at]:
                most[at] = 1 + max(map(most.__getitem__, following))
        return most

    def at_the_exit(self) -> Iterator[int]:
        """Yields the situations in which the exit can be walked to."""
        return (at for at, reach in enumerate(self._reach) if reach & _EXIT)

    def choices(self, keep_a_win: bool) -> Iterator[tuple[int, int]]:
        """Yields each situation with a win left and one after it that has, or hasn't, one too."""
        win_left = self.win_left
        for at, following in enumerate(self.following):
            if win_left[at]:
                for after in following:
                    if win_left[after] is keep_a_win:
                        yield at, after

    @cached_property
    def needed(self) -> int:
        """The sites that every win takes. It has a meaning only if there is a win."""
        return reduce(and_, map(self.taken.__getitem__, self.at_the_exit()), -1)

    @cached_property
    def earlier(self) -> dict[int, int]:
        """For each site that some win takes, the sites that every such win has taken before it."""
        taken, by_mask = self.taken, dict[int, int]()
        for at, after in self.choices(keep_a_win=True):
            site = taken[after] ^ taken[at]
            by_mask[site] = by_mask.get(site, -1) & taken[at]
        return {mask.bit_length() - 1: earlier for mask, earlier in by_mask.items()}

    @cached_property
    def traps(self) -> dict[int, tuple[int, int]]:
        """For each site that can take away the last win, the first situations before and after."""
        traps: dict[int, tuple[int, int]] = {}
        for at, after in self.choices(keep_a_win=False):
            traps.setdefault(self.site_between(at, after), (at, after))
        return traps


def fewest_situations(dungeon: Dungeon) -> int:
    """Returns a lower bound on their number, which spares listing those of an open level.

    It follows one line that opens as much as it can, and counts what can be taken on from there.
    """
    taken, health, reach, fewest = _EXIT, dungeon.health, dungeon.rooms[0][1], 1
    for _ in range(_SITES_TO_PROBE):
        edge = reach & ~taken
        kinds = dungeon.potions, dungeon.goblins, dungeon.ogres
        counts = (min(_SITES_TO_PROBE, (edge & kind).bit_count()) for kind in kinds)
        fewest = max(fewest, _survivable_sets(health, *counts))
        gains = {
            site: ((dungeon.opens[site] & ~reach).bit_count(), dungeon.change[site])
            for site in bits(edge)
            if dungeon.health_after[site][health]
        }
        if not gains or fewest > MOST_SITUATIONS:
            break
        site = max(gains, key=gains.__getitem__)
        taken, reach = taken | 1 << site, reach | dungeon.opens[site]
        health = dungeon.health_after[site][health]
    return fewest


@lru_cache(maxsize=4096)
def _survivable_sets(health: int, potions: int, goblins: int, ogres: int) -> int:
    """Counts sets that the hero surely survives, of items that are all within reach."""
    return sum(
        comb(potions, drunk) * comb(goblins, small) * comb(ogres, large)
        for drunk, small, large in product(range(potions + 1), range(goblins + 1), range(ogres + 1))
        if small * _GOBLIN + large * _OGRE < health + drunk * _SURE_HEALING
    )


def reach_without(dungeon: Dungeon, closed: int) -> int:
    """Returns the sites that could be walked to, if nothing hurt and these sites were walls."""
    reach, opened = dungeon.rooms[0][1], _EXIT
    while new := reach & ~opened & ~closed:
        opened |= new
        for site in bits(new):
            reach |= dungeon.opens[site]
    return reach

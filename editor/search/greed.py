"""Wins with the most kills, or the most treasure.

A beam search over territories, run again ever wider. Each pass may improve the route; a pass
that had to drop nothing, or a route that meets the bound, proves it the best.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from editor.game.tiles import HEALTH_CHANGE, Tile
from editor.search.budget import Budget, Spent, state_limit
from editor.search.dungeon import HEALING, Dungeon, bits
from editor.search.survival import Nearest, can_last, damage_left
from editor.search.territory import Conquest, Territory
from editor.search.walking import route_of

_WIDENING = 4
_GOBLIN_DAMAGE = -HEALTH_CHANGE[Tile.GOBLIN]
_OGRE_DAMAGE = -HEALTH_CHANGE[Tile.OGRE]

# The bound on kills spends health on goblins first.
assert _GOBLIN_DAMAGE <= _OGRE_DAMAGE, "a goblin must not hurt more than an ogre"


class _Haul(NamedTuple):
    state: Territory
    value: int
    rooms: int = 0
    """The treasure rooms entered."""


class Greed(ABC):
    looting = False

    def __init__(self, dungeon: Dungeon) -> None:
        self.dungeon = dungeon

    @abstractmethod
    def wanted(self) -> int: ...

    @abstractmethod
    def first(self, state: Territory) -> _Haul: ...

    @abstractmethod
    def successors(self, conquest: Conquest, haul: _Haul) -> Iterator[_Haul]: ...

    @abstractmethod
    def bound(self, haul: _Haul) -> int:
        """No win from here is worth more."""

    @abstractmethod
    def key(self, haul: _Haul) -> Hashable:
        """Equal for hauls that have the same future, given the same health and pantry."""

    def _guarding_nothing(self, state: Territory) -> int:
        enemies = state.edge & (self.dungeon.goblins | self.dungeon.ogres)
        return sum(1 << s for s in bits(enemies) if not self.dungeon.opens[s] & state.beyond)


class Kills(Greed):
    def __init__(self, dungeon: Dungeon) -> None:
        super().__init__(dungeon)
        is_ogre = [dungeon.ogres >> site & 1 for site in range(len(dungeon.sites))]
        self._ogres_ahead = Nearest(dungeon.costs_to(0, is_ogre))

    def wanted(self) -> int:
        return self.dungeon.goblins | self.dungeon.ogres

    def first(self, state: Territory) -> _Haul:
        return _Haul(state, 0)

    def successors(self, conquest: Conquest, haul: _Haul) -> Iterator[_Haul]:
        idle = self._guarding_nothing(haul.state)
        among = ~idle
        for kind in idle & self.dungeon.goblins, idle & self.dungeon.ogres:
            among |= kind & -kind  # They are alike, so one of each kind stands for all.
        return (_Haul(state, state.kills) for state in conquest.successors(haul.state, among))

    def bound(self, haul: _Haul) -> int:
        state, dungeon = haul.state, self.dungeon
        left, forced = state.edge | state.beyond, self._ogres_ahead(state.edge)
        healing = HEALING * (left & dungeon.potions).bit_count()
        spare = state.strength + healing - dungeon.lowest_health - _OGRE_DAMAGE * forced
        goblins = min((left & dungeon.goblins).bit_count(), spare // _GOBLIN_DAMAGE)
        spare -= _GOBLIN_DAMAGE * goblins
        ogres = min((left & dungeon.ogres).bit_count(), forced + spare // _OGRE_DAMAGE)
        return haul.value + goblins + ogres

    def key(self, haul: _Haul) -> Hashable:
        state, idle = haul.state, self._guarding_nothing(haul.state)
        kinds = (idle & self.dungeon.goblins).bit_count(), (idle & self.dungeon.ogres).bit_count()
        return state.edge ^ idle, state.beyond, kinds


class Treasure(Greed):
    looting = True

    def __init__(self, dungeon: Dungeon) -> None:
        super().__init__(dungeon)
        tiles = dungeon.terrain.tiles
        worth = [sum(tiles[at] == Tile.TREASURE for at in room) for room, _ in dungeon.rooms]
        self._at_hand = worth[0]
        self._rooms = [
            (value, around & ~1)
            for value, (_, around) in zip(worth[1:], dungeon.rooms[1:], strict=True)
            if value
        ]
        self._rooms_by = [0] * len(dungeon.sites)
        for room, (_, doors) in enumerate(self._rooms):
            for site in bits(doors):
                self._rooms_by[site] |= 1 << room

    def wanted(self) -> int:
        return sum(1 << site for site, rooms in enumerate(self._rooms_by) if rooms)

    def first(self, state: Territory) -> _Haul:
        return _Haul(state, self._at_hand)

    def successors(self, conquest: Conquest, haul: _Haul) -> Iterator[_Haul]:
        idle = bits(self._guarding_nothing(haul.state))
        pointless = sum(1 << site for site in idle if not self._rooms_by[site] & ~haul.rooms)
        for state in conquest.successors(haul.state, ~pointless):
            entered = self._rooms_by[state.steps[-1]] & ~haul.rooms
            gain = sum(self._rooms[room][0] for room in bits(entered))
            yield _Haul(state, haul.value + gain, haul.rooms | entered)

    def bound(self, haul: _Haul) -> int:
        left = haul.state.edge | haul.state.beyond
        return haul.value + sum(
            value
            for room, (value, doors) in enumerate(self._rooms)
            if doors & left and not haul.rooms >> room & 1
        )

    def key(self, haul: _Haul) -> Hashable:
        return haul.state.edge, haul.state.beyond, haul.rooms


def greediest(budget: Budget, greed: Greed, to_beat: int) -> Iterator[str | None]:
    """Routes ever better than `to_beat`, then None once no better one exists. Raises Spent."""
    dungeon = greed.dungeon
    conquest = Conquest(budget, dungeon, greed.wanted() | 1)
    damage, limit = damage_left(dungeon), state_limit(4 * len(dungeon.sites)) // 2
    width, complete = 1, False
    while not complete:
        layer, complete, best, held = [greed.first(conquest.first())], True, None, 0
        while layer:
            rivals: dict[Hashable, list[_Haul]] = {}
            ranked: list[tuple[int, int, _Haul]] = []
            for haul in layer:
                if haul.state.edge & 1 and haul.value > to_beat:
                    best, to_beat = haul, haul.value
                for child in greed.successors(conquest, haul):
                    budget.spend(child.state.edge.bit_count() // 2 + len(dungeon.rooms) // 32)
                    needed = damage(child.state.edge)
                    if not can_last(dungeon, child.state, needed):
                        continue
                    if (bound := greed.bound(child)) > to_beat and _is_new(
                        child, rivals.setdefault(greed.key(child), [])
                    ):
                        promise = 2 * child.value + child.state.strength - 2 * needed
                        ranked.append((bound, promise, child))
                if held + len(ranked) > limit:
                    raise Spent
            ranked.sort(key=lambda entry: entry[:2], reverse=True)
            complete = complete and len(ranked) <= width
            layer = [haul for _, _, haul in ranked[:width]]
            held += len(layer)
        if best:
            yield route_of(budget, dungeon, best.state.plan(), greed.looting)
        width *= _WIDENING
    yield None


def _is_new(haul: _Haul, rivals: list[_Haul]) -> bool:
    """Unless one of the rivals is as good in every way, it joins them."""
    state = haul.state
    for rival in rivals:
        as_strong = rival.state.health >= state.health and rival.state.pantry >= state.pantry
        if as_strong and rival.value >= haul.value:
            return False
    rivals.append(haul)
    return True

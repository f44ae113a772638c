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
from editor.search.territory import Territory, TerritoryMoves
from editor.search.walking import route_of

_WIDENING = 4
_GOBLIN_DAMAGE = -HEALTH_CHANGE[Tile.GOBLIN]
_OGRE_DAMAGE = -HEALTH_CHANGE[Tile.OGRE]

# The bound on kills spends health on goblins first.
assert _GOBLIN_DAMAGE <= _OGRE_DAMAGE, "a goblin must not hurt more than an ogre"


class _Candidate(NamedTuple):
    state: Territory
    value: int
    rooms: int = 0
    """The treasure rooms entered."""


class Objective(ABC):
    looting = False

    def __init__(self, dungeon: Dungeon) -> None:
        self.dungeon = dungeon

    @abstractmethod
    def wanted(self) -> int: ...

    @abstractmethod
    def first(self, state: Territory) -> _Candidate: ...

    @abstractmethod
    def successors(self, moves: TerritoryMoves, candidate: _Candidate) -> Iterator[_Candidate]: ...

    @abstractmethod
    def bound(self, candidate: _Candidate) -> int:
        """Returns an upper bound on the worth of any win from this candidate."""

    @abstractmethod
    def key(self, candidate: _Candidate) -> Hashable:
        """Returns a key shared by candidates that differ only in health and spare potions."""

    def _guarding_nothing(self, state: Territory) -> int:
        enemies = state.edge & (self.dungeon.goblins | self.dungeon.ogres)
        return sum(1 << s for s in bits(enemies) if not self.dungeon.opens[s] & state.beyond)


class Kills(Objective):
    def __init__(self, dungeon: Dungeon) -> None:
        super().__init__(dungeon)
        is_ogre = [dungeon.ogres >> site & 1 for site in range(len(dungeon.sites))]
        self._ogres_ahead = Nearest(dungeon.costs_to(0, is_ogre))

    def wanted(self) -> int:
        return self.dungeon.goblins | self.dungeon.ogres

    def first(self, state: Territory) -> _Candidate:
        return _Candidate(state, 0)

    def successors(self, moves: TerritoryMoves, candidate: _Candidate) -> Iterator[_Candidate]:
        idle = self._guarding_nothing(candidate.state)
        among = ~idle
        for kind in idle & self.dungeon.goblins, idle & self.dungeon.ogres:
            among |= kind & -kind  # They are alike, so one of each kind stands for all.
        return (
            _Candidate(state, state.kills) for state in moves.successors(candidate.state, among)
        )

    def bound(self, candidate: _Candidate) -> int:
        state, dungeon = candidate.state, self.dungeon
        left, forced = state.edge | state.beyond, self._ogres_ahead(state.edge)
        healing = HEALING * (left & dungeon.potions).bit_count()
        spare = state.strength + healing - dungeon.lowest_health - _OGRE_DAMAGE * forced
        goblins = min((left & dungeon.goblins).bit_count(), spare // _GOBLIN_DAMAGE)
        spare -= _GOBLIN_DAMAGE * goblins
        ogres = min((left & dungeon.ogres).bit_count(), forced + spare // _OGRE_DAMAGE)
        return candidate.value + goblins + ogres

    def key(self, candidate: _Candidate) -> Hashable:
        state, idle = candidate.state, self._guarding_nothing(candidate.state)
        kinds = (idle & self.dungeon.goblins).bit_count(), (idle & self.dungeon.ogres).bit_count()
        return state.edge ^ idle, state.beyond, kinds


class Treasure(Objective):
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

    def first(self, state: Territory) -> _Candidate:
        return _Candidate(state, self._at_hand)

    def successors(self, moves: TerritoryMoves, candidate: _Candidate) -> Iterator[_Candidate]:
        idle = bits(self._guarding_nothing(candidate.state))
        pointless = sum(1 << site for site in idle if not self._rooms_by[site] & ~candidate.rooms)
        for state in moves.successors(candidate.state, ~pointless):
            entered = self._rooms_by[state.steps[-1]] & ~candidate.rooms
            gain = sum(self._rooms[room][0] for room in bits(entered))
            yield _Candidate(state, candidate.value + gain, candidate.rooms | entered)

    def bound(self, candidate: _Candidate) -> int:
        left = candidate.state.edge | candidate.state.beyond
        return candidate.value + sum(
            value
            for room, (value, doors) in enumerate(self._rooms)
            if doors & left and not candidate.rooms >> room & 1
        )

    def key(self, candidate: _Candidate) -> Hashable:
        return candidate.state.edge, candidate.state.beyond, candidate.rooms


def maximising_wins(budget: Budget, objective: Objective, to_beat: int) -> Iterator[str | None]:
    """Routes ever better than `to_beat`, then None once no better one exists. Raises Spent."""
    dungeon = objective.dungeon
    moves = TerritoryMoves(budget, dungeon, objective.wanted() | 1)
    damage, limit = damage_left(dungeon), state_limit(4 * len(dungeon.sites)) // 2
    width, complete = 1, False
    while not complete:
        layer, complete, best, held = [objective.first(moves.first())], True, None, 0
        while layer:
            rivals: dict[Hashable, list[_Candidate]] = {}
            ranked: list[tuple[int, int, _Candidate]] = []
            for candidate in layer:
                if candidate.state.edge & 1 and candidate.value > to_beat:
                    best, to_beat = candidate, candidate.value
                for child in objective.successors(moves, candidate):
                    budget.spend(child.state.edge.bit_count() // 2 + len(dungeon.rooms) // 32)
                    needed = damage(child.state.edge)
                    if not can_last(dungeon, child.state, needed):
                        continue
                    if (bound := objective.bound(child)) > to_beat and _is_new(
                        child, rivals.setdefault(objective.key(child), [])
                    ):
                        promise = 2 * child.value + child.state.strength - 2 * needed
                        ranked.append((bound, promise, child))
                if held + len(ranked) > limit:
                    raise Spent
            ranked.sort(key=lambda entry: entry[:2], reverse=True)
            complete = complete and len(ranked) <= width
            layer = [candidate for _, _, candidate in ranked[:width]]
            held += len(layer)
        if best:
            yield route_of(budget, dungeon, best.state.plan(), objective.looting)
        width *= _WIDENING
    yield None


def _is_new(candidate: _Candidate, rivals: list[_Candidate]) -> bool:
    """Unless one of the rivals is as good in every way, it joins them."""
    state = candidate.state
    for rival in rivals:
        as_strong = (
            rival.state.health >= state.health and rival.state.spare_potions >= state.spare_potions
        )
        if as_strong and rival.value >= candidate.value:
            return False
    rivals.append(candidate)
    return True

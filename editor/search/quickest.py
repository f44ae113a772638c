"""The fewest moves in which a win can meet a quota, such as four treasures or only three kills.

A beam search whose step is a shortest walk to another item, run again ever wider. A pass that
had to drop nothing proves its answer. Sets of places are bit masks, so that a walk spreads over
the whole level a few shifts at a time.
"""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from operator import itemgetter
from typing import NamedTuple

from editor.game.grid import Grid
from editor.game.rules import Run
from editor.game.terrain import UNREACHABLE
from editor.game.tiles import ENEMIES, HEALTH_CHANGE, Tile
from editor.search.budget import Budget, Spent, state_limit
from editor.search.dungeon import Dungeon, bits

_WIDENING = 4
_GUIDED_WIDTH = 100
_MOVES_A_HEALTH_POINT = 20
"""Tours are ranked as if a wasted point of health cost this many moves to make good."""


@dataclass(frozen=True, slots=True)
class Quota:
    """How many of these tiles a win is to take, and the health that it is to keep."""

    tiles: frozenset[Tile] = frozenset()
    at_least: int = 0
    at_most: int = UNREACHABLE
    lowest_health: int = 1

    def met_by(self, run: Run) -> bool:
        taken = sum(map(run.events.count, self.tiles))
        return self.at_least <= taken <= self.at_most and run.lowest_health >= self.lowest_health


class _Tour(NamedTuple):
    place: int
    left: int
    """The items not yet taken."""
    health: int
    moves: int
    before: "_Tour | None"


def quicker_wins(budget: Budget, grid: Grid, quota: Quota, moves: int) -> Iterator[str | None]:
    """Wins ever shorter than `moves`, then None once no shorter one exists. Raises Spent."""
    search = _BeamSearch(budget, Dungeon(grid), quota)
    width, complete = _WIDENING, False
    while not complete:
        best, complete = search.beam(width, moves)
        while best:
            moves = best.moves
            yield search.route(best)
            best = None if complete else search.beam(_GUIDED_WIDTH, moves, best)[0]
        width *= _WIDENING
    yield None


class _BeamSearch:
    def __init__(self, budget: Budget, dungeon: Dungeon, quota: Quota) -> None:
        self._budget, self._dungeon, self._quota = budget, dungeon, quota
        self._tiles = dungeon.terrain.tiles
        self._open = self._places_of(set(Tile) - {Tile.SOLID})
        self._enemies = self._places_of(ENEMIES)
        self._counted = self._places_of(quota.tiles)
        self._stops = self._places_of({Tile.EXIT, *HEALTH_CHANGE}) | self._counted
        self._detours: dict[int, list[tuple[int, int]]] = {}
        self._masks_held = 0
        self._step_cost = 8 + len(self._tiles) // 100

    def _places_of(self, tiles: Container[int]) -> int:
        return sum(1 << place for place, tile in enumerate(self._tiles) if tile in tiles)

    def beam(
        self, width: int, to_beat: int, guide: _Tour | None = None
    ) -> tuple[_Tour | None, bool]:
        """Returns the best win found under `to_beat` moves, and whether the beam dropped nothing.

        With a guide, the beam keeps the tours that have taken most nearly what that win had.
        """
        stages: list[int] = []
        while guide:
            stages.append(guide.left)
            guide = guide.before
        dungeon, limit = self._dungeon, state_limit(len(self._tiles))
        layer = [_Tour(dungeon.start, self._stops, dungeon.health, 0, None)]
        best, complete, held = None, True, 0
        while layer:
            rivals: dict[tuple[int, int], list[_Tour]] = {}
            for tour in layer:
                for after in self._successors(tour, to_beat):
                    if after.place != dungeon.exit:
                        _admit(after, rivals.setdefault(after[:2], []))
                    elif after.moves < to_beat and self._still_needed(after) <= 0:
                        best, to_beat = after, after.moves
                if held + len(rivals) > limit:
                    raise Spent
            ranked = self._ranked(chain.from_iterable(rivals.values()), to_beat)
            if stages:
                ranked.sort(key=lambda tour: self._distance_from(stages, tour))
            complete = complete and len(ranked) <= width
            layer = ranked[:width]
            held += len(layer)
        return best, complete

    def _distance_from(self, stages: list[int], tour: _Tour) -> int:
        self._budget.spend(len(stages) * self._step_cost // 256)
        return min((tour.left ^ left).bit_count() for left in stages)

    def _ranked(self, tours: Iterable[_Tour], to_beat: int) -> list[_Tour]:
        """Orders the tours that may still win in time: the best for each set of fights comes first.

        By length alone, a narrow beam would fill up with heroes who hurry to their death.
        """
        kinds: dict[tuple[int, int], list[tuple[int, _Tour]]] = {}
        for tour in tours:
            if (at_least := tour.moves + self._moves_left(tour)) < to_beat:
                kind = tour.left & self._enemies, self._still_needed(tour)
                promise = at_least - _MOVES_A_HEALTH_POINT * tour.health
                kinds.setdefault(kind, []).append((promise, tour))
        ranked = [
            (rank, promise, tour)
            for alike in kinds.values()
            for rank, (promise, tour) in enumerate(sorted(alike, key=itemgetter(0)))
        ]
        return [tour for _, _, tour in sorted(ranked, key=itemgetter(0, 1))]

    def _successors(self, tour: _Tour, to_beat: int) -> Iterator[_Tour]:
        self._budget.spend(self._step_cost)
        for moves, ring in enumerate(self._rings(tour), tour.moves):
            if moves >= to_beat:
                return
            if not ring & tour.left:
                continue
            for place in bits(ring & tour.left):
                health = self._dungeon.health_table[self._tiles[place]][tour.health]
                left = tour.left ^ 1 << place
                allowed = (self._counted & ~left).bit_count() <= self._quota.at_most
                if allowed and health >= self._quota.lowest_health:
                    yield _Tour(place, left, health, moves, tour)

    def _rings(self, tour: _Tour) -> Iterator[int]:
        """Yields masks of the places 0, 1, 2 and more moves away, by walks that cross no item."""
        stride, ring = self._dungeon.terrain.stride, 1 << tour.place
        unseen, free = self._open ^ ring, self._open & ~tour.left
        while ring:
            yield ring
            ring &= free
            ring = (ring << 1 | ring >> 1 | ring << stride | ring >> stride) & unseen
            unseen ^= ring

    def _still_needed(self, tour: _Tour) -> int:
        return self._quota.at_least - (self._counted & ~tour.left).bit_count()

    def _moves_left(self, tour: _Tour) -> int:
        """Bounds the moves left from below: taking n more tiles means reaching the nth nearest."""
        self._budget.spend()
        if (needed := self._still_needed(tour)) <= 0:
            return self._dungeon.to_exit[tour.place]
        to_take = needed
        for moves, mask in self._detours_from(tour.place):
            to_take -= (mask & tour.left).bit_count()
            if to_take <= 0:
                return max(moves, needed + 1)
        return UNREACHABLE

    def _detours_from(self, place: int) -> list[tuple[int, int]]:
        """Returns the counted tiles, ordered by the length of a walk over each to the exit."""
        if place not in self._detours:
            self._budget.spend(len(self._tiles) // 8)
            distances, by_length = self._dungeon.terrain.distances([place]), dict[int, int]()
            for tile in bits(self._counted):
                length = distances[tile] + self._dungeon.to_exit[tile]
                by_length[length] = by_length.get(length, 0) | 1 << tile
            self._masks_held += len(by_length)
            if self._masks_held > state_limit(len(self._tiles)) // 4:
                self._detours, self._masks_held = {}, len(by_length)
            self._detours[place] = sorted(by_length.items())
        return self._detours[place]

    def route(self, tour: _Tour) -> str:
        terrain, places = self._dungeon.terrain, [tour.place]
        while before := tour.before:
            rings = list(islice(self._rings(before), tour.moves - before.moves))
            for ring in reversed(rings):
                free = ring & ~before.left
                around = (places[-1] + step for step in terrain.steps)
                places.append(next(near for near in around if free >> near & 1))
            tour = before
        return terrain.moves(places[::-1])


def _admit(tour: _Tour, rivals: list[_Tour]) -> None:
    """Keeps, of tours that stand alike, those that no other beats in both moves and health."""
    if not any(rival.moves <= tour.moves and rival.health >= tour.health for rival in rivals):
        rivals[:] = [r for r in rivals if r.moves < tour.moves or r.health > tour.health]
        rivals.append(tour)

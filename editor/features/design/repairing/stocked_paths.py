"""Chooses a way through a level, and the cheapest fights and potions to put on it."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from random import Random

from editor.game.grid import Cell, Grid
from editor.game.health import health_table
from editor.game.terrain import Terrain
from editor.game.tiles import ENEMIES, HEALTH_CHANGE, MAX_HEALTH, UNIQUE, Tile
from editor.search.budget import Budget
from editor.search.walking import cheapest_walk

_OPTIONS = (Tile.GOBLIN, Tile.POTION, Tile.EMPTY)


@dataclass(frozen=True, slots=True)
class StockedPath:
    path: tuple[Cell, ...]
    grid: Grid
    """The way has been dug and stocked, but the ways round it are still open."""
    estimate: float
    """About this many tiles will have changed once those are shut too."""


class PathStocker:
    def __init__(
        self, chance: Random, grid: Grid, locks: Collection[Cell], kills: int, budget: Budget
    ) -> None:
        self._budget = budget
        self._chance, self._grid, self._kills = chance, grid, kills
        self._terrain = terrain = Terrain(grid)
        self._locked = set(map(terrain.place, locks))
        self._usable = {
            place
            for place in map(terrain.place, grid.cells())
            if terrain.tiles[place] or place not in self._locked
        }
        self._open = sorted(place for place in self._usable if terrain.tiles[place])
        self._start, self._exit = (terrain.tiles.index(tile) for tile in (Tile.PLAYER, Tile.EXIT))

    def propose(self, plain: bool) -> StockedPath | None:
        """Stocks a random way or, if `plain`, the most direct way between the present ends."""
        places = self._random_path(plain)
        return self._stocked(places) if places else None

    def along(self, path: Sequence[Cell]) -> StockedPath | None:
        """Stocks a given route. It may double back, since only a first visit changes health."""
        return self._stocked([self._terrain.place(cell) for cell in dict.fromkeys(path)])

    def _random_path(self, plain: bool) -> list[int] | None:
        chance, terrain = self._chance, self._terrain
        ends = [self._start, self._exit]
        spots = [p for p in self._open if p not in self._locked and p not in ends]
        for index, end in enumerate(ends):
            if spots and not plain and end not in self._locked and chance.random() < 0.25:
                ends[index] = chance.choice(spots)
        dig, noise, lure = (
            (30.0, 0.0, 1.0)
            if plain
            else (chance.choice((4, 9, 30)), chance.random() * 4, chance.random())
        )
        costs = [0.0] * len(terrain.tiles)
        for place in sorted(self._usable):
            tile = terrain.tiles[place]
            sides = sum(terrain.tiles[place + step] > 0 for step in terrain.steps)
            cost = 1 + noise * (chance.random() + 0.5 * max(0, sides - 2))
            costs[place] = dig if not tile else cost * (lure if tile in HEALTH_CHANGE else 1)
        stops = [
            ends[0],
            *chance.sample(
                self._open, 0 if plain else min(len(self._open), chance.choice((0, 1, 1, 2)))
            ),
            ends[1],
        ]
        path = [ends[0]]
        for stop in stops[1:]:
            # A later leg may not run beside an earlier one: no wall could be put between them.
            for place in path[:-1]:
                for step in 0, *terrain.steps:
                    costs[place + step] = 0
            # `int` breaks ties in reading order.
            short_of_the_exit = [*costs[: ends[1]], 0, *costs[ends[1] + 1 :]]
            leg = cheapest_walk(terrain, path[-1:], {stop}, short_of_the_exit, int)
            if not (leg and costs[stop]):
                return None
            path += leg[1:]
        return path

    def _bypasses(self, path: list[int]) -> list[float]:
        """Estimates how many walls it takes to leave no way round each place on the path."""
        tiles, steps = self._terrain.tiles, self._terrain.steps
        index_of = {place: index for index, place in enumerate(path)}
        walls, seen = [0.0] * len(path), set(path)
        for first in self._open:
            if first in seen:
                continue
            seen.add(first)
            area, touches = [first], Counter[int]()
            for place in area:
                for near in (place + step for step in steps):
                    if near in index_of:
                        touches[index_of[near]] += 1
                    elif tiles[near] and near not in seen:
                        seen.add(near)
                        area.append(near)
            if touches:
                for index in range(min(touches) + 1, max(touches)):
                    walls[index] += 0.35 + 0.5 * touches[index] + 0.3 * touches[index + 1]
        return walls

    def _stocked(self, path: list[int]) -> StockedPath | None:
        """Chooses the path's tiles by dynamic programming over health and unavoidable kills."""
        tiles, bypasses = self._terrain.tiles, self._bypasses(path)
        layer: dict[tuple[int, int], tuple[float, bytes]] = {(MAX_HEALTH, 0): (0, b"")}
        for place, bypass in zip(path[1:-1], bypasses[1:-1], strict=True):
            self._budget.spend(len(layer) // 64)
            present = Tile(tiles[place])
            keepable = [] if present in UNIQUE or present is Tile.SOLID else [present]
            options = keepable if place in self._locked else dict.fromkeys([*keepable, *_OPTIONS])
            ahead: dict[tuple[int, int], tuple[float, bytes]] = {}
            for tile in options:
                health_after, price = health_table()[tile], tile is not present
                for (health, kills), (cost, chosen) in layer.items():
                    if not (after := health_after[health]):
                        continue
                    counts = tile in ENEMIES and kills < self._kills
                    state, total = (after, kills + counts), cost + price + counts * bypass
                    if state not in ahead or total < ahead[state][0]:
                        ahead[state] = total, chosen + tile.to_bytes()
            layer = ahead
        done = [entry for (_, kills), entry in layer.items() if kills == self._kills]
        if not done:
            return None
        cost, chosen = min(done)
        cells = tuple(map(self._terrain.cell, path))
        vacated = dict.fromkeys(self._grid.find(*UNIQUE), Tile.EMPTY)
        grid = self._grid.painted(
            vacated | dict(zip(cells, (Tile.PLAYER, *map(Tile, chosen), Tile.EXIT), strict=True))
        )
        moved = (path[0] != self._start) + (path[-1] != self._exit)
        return StockedPath(cells, grid, cost + 2 * moved)

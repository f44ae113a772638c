"""Quality and controlability (the benchmark's spelling), from an `info` dictionary."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from editor.benchmark.info import NOT_RUN
from editor.game.grid import Cell, Grid
from editor.game.level import Targets
from editor.game.terrain import Terrain
from editor.game.tiles import Tile
from editor.game.variants import Variant

RAMP_GUARD = 1e-8
"""What the benchmark adds to a divisor, to keep it from zero."""
_MOST_PAIRS = 2000


def ramp(value: float, zero: float, low: float, high: float, top: float) -> float:
    """Returns 1 from `low` to `high`, falling linearly to 0 at `zero` and at `top`."""
    if low <= value <= high:
        return 1.0
    if value <= zero or value >= top:
        return 0.0
    if value < low:
        return (value - zero) / (low - zero + RAMP_GUARD)
    return (top - value) / (top - high + RAMP_GUARD)


def passes(score: float) -> bool:
    return score >= 1


def passing_share(scores: Iterable[float]) -> float:
    verdicts = [passes(score) for score in scores]
    return sum(verdicts) / len(verdicts)


@dataclass(frozen=True, slots=True)
class Term:
    """One measured value, and the band in which it earns full marks."""

    value: float
    low: float
    high: float
    top: float

    @property
    def score(self) -> float:
        return ramp(self.value, 0, self.low, self.high, self.top)


@dataclass(frozen=True, slots=True)
class Quality:
    parts: dict[str, dict[str, Term]]
    """`stats`, `solved` and `on_path`. The last two are empty where the solver did not run."""

    def part_score(self, part: str) -> float:
        terms = self.parts[part].values()
        return sum(term.score for term in terms) / len(terms) if terms else 0.0

    @property
    def score(self) -> float:
        return sum(map(self.part_score, self.parts)) / len(self.parts)


def quality(info: Mapping[str, Any], variant: Variant) -> Quality:
    area, wanted = variant.area, variant.enemies
    stats = {
        "players": Term(info["players"], 1, 1, area),
        "exits": Term(info["exits"], 1, 1, area),
        "regions": Term(info["regions"], 1, 1, area / 10),
        "enemies": Term(info["enemies"], wanted, area, area),
        "layout": Term(info["layout"], area / 2, area, area),
    }
    if info["heuristic"] == NOT_RUN:
        return Quality({"stats": stats, "solved": {}, "on_path": {}})
    solved = {
        "heuristic": Term(info["heuristic"], 0, 0, area**2),
        "solution_length": Term(info["solution_length"], wanted + 2, area**2, area**2),
    }
    distance = sum(gap for gap, _ in nearest_enemies(info, variant))
    on_path = {"distance": Term(distance, 0, 0, wanted * (variant.width + variant.height))}
    return Quality({"stats": stats, "solved": solved, "on_path": on_path})


def nearest_enemies(info: Mapping[str, Any], variant: Variant) -> list[tuple[int, Cell]]:
    """Returns the enemies that `on_path` counts, each with its Manhattan distance to the route."""
    path = {(position["x"] - 1, position["y"] - 1) for position in info["solution"]}
    enemies = [(x, y) for x, y in info["enemies_loc"]]
    gaps = _gaps(enemies, path) if path else [variant.width + variant.height] * len(enemies)
    return sorted(zip(gaps, enemies, strict=True))[: variant.enemies]


def _gaps(cells: list[Cell], path: set[Cell]) -> list[int]:
    """Returns each cell's least Manhattan distance to the path."""
    if len(cells) * len(path) <= _MOST_PAIRS:
        return [
            0 if (x, y) in path else min(abs(x - on_x) + abs(y - on_y) for on_x, on_y in path)
            for x, y in cells
        ]
    # Over open floor, the walking distance is the Manhattan distance.
    width, height = (max(axis) + 2 for axis in zip(*cells, *path, strict=True))
    floor = Terrain(Grid.filled(width, height, Tile.EMPTY))  # A caller's path may be on the border.
    distances = floor.distances(floor.place((x + 1, y + 1)) for x, y in path)
    return [distances[floor.place((x + 1, y + 1))] for x, y in cells]


@dataclass(frozen=True, slots=True)
class Band:
    """The values that hit a target."""

    target: float
    error: float

    def term(self, value: float) -> Term:
        high = self.target + self.error
        return Term(value, self.target - self.error, high, high)

    @property
    def whole_values(self) -> range:
        lowest = max(0, math.ceil(self.target - self.error))
        return range(lowest, math.floor(self.target + self.error) + 1)


def bands(targets: Targets, variant: Variant) -> dict[str, Band]:
    """Returns the band of each target, by the `info` key that it judges."""
    return {
        "col_treasures": Band(targets.treasures, max(0.2 * (variant.width + variant.height), 1)),
        "solution_length": Band(targets.length, max(variant.enemies / 2, 1)),
    }


def controlability(info: Mapping[str, Any], targets: Targets, variant: Variant) -> float:
    if "col_treasures" not in info:
        return 0.0
    return sum(band.term(info[key]).score for key, band in bands(targets, variant).items()) / 2


def target_ranges(variant: Variant) -> dict[str, range]:
    """Returns the ranges from which the benchmark samples its controls."""
    return {
        "col_treasures": range(variant.width + variant.height),
        "solution_length": range(2 * variant.enemies, variant.area // 2),
    }

"""What-if and difficulty on the named variants' levels, in processor time."""

import random
import time
from collections import defaultdict

from editor.analysis.difficulty import difficulty
from editor.analysis.what_if import what_if_at, what_ifs
from editor.game.tiles import Tile
from tests.benchmarks.figures import Figure, percentile
from tests.corpus import LEVELS, level_of

MAP_AIMS = {(8, 12): 300, (16, 24): 2000}
SECONDS = 3


def _levels(size):
    named = (level_of(entry) for entry in LEVELS.values() if entry["variant"] and entry["proof"])
    return [level for level in named if level.grid.size == size]


def _milliseconds(function, *arguments):
    began = time.process_time()
    result = function(*arguments)
    return (time.process_time() - began) * 1000, result


def measure_what_if():
    chance = random.Random(0)
    for size, aim in MAP_AIMS.items():
        name, maps, cells, unfinished = "{}×{}".format(*size), defaultdict(list), [], 0
        for level in _levels(size):
            grid, enemies = level.grid, level.variant.enemies
            for tile in Tile:
                taken, results = _milliseconds(list, what_ifs(grid, enemies, tile, SECONDS))
                maps[tile].append(taken)
                unfinished += not results[-1].complete
                cell = chance.choice(list(grid.cells()))
                cells.append(_milliseconds(what_if_at, grid, enemies, tile, cell, SECONDS)[0])
        every = [taken for times in maps.values() for taken in times]
        slowest = max(Tile, key=lambda tile: percentile(maps[tile], 95))
        yield Figure(f"{name} map, median of {len(every)}", percentile(every, 50), "ms")
        yield Figure(f"{name} map, p95", percentile(every, 95), "ms", at_most=aim)
        worst = percentile(maps[slowest], 95)
        yield Figure(f"{name} map, p95 of the slowest tile ({slowest.label})", worst, "ms")
        yield Figure(f"{name} maps unfinished after {SECONDS} s", unfinished, "maps")
        yield Figure(f"{name} one cell, p95", percentile(cells, 95), "ms", at_most=50)


def measure_difficulty():
    for size in MAP_AIMS:
        timings = [_milliseconds(difficulty, level.grid) for level in _levels(size)]
        times = [taken for taken, estimate in timings if estimate]
        name = "{}×{} difficulty".format(*size)
        yield Figure(f"{name}, median of {len(times)} above 0", percentile(times, 50), "ms")
        yield Figure(f"{name}, slowest", max(taken for taken, _ in timings), "ms")

"""The largest levels: every analysis on every fill, and generating at growing sizes."""

import contextlib
import sys
import time
from collections import deque
from multiprocessing import get_context
from types import SimpleNamespace

import editor
from editor.analysis.advice import advise
from editor.analysis.benchmark_score import score_level
from editor.analysis.both_verdicts import assess
from editor.analysis.depth import depths
from editor.analysis.reach import reach
from editor.analysis.rule_check import check_rules
from editor.drawing import export
from editor.drawing.overlays import OVERLAYS
from editor.features.design.generate import Order, generate
from editor.features.design.styles import STYLES
from editor.features.design.suggest import suggestions
from editor.game.level import Level
from editor.game.tiles import Tile
from editor.game.variants import MAX_SOLVER, assume
from editor.search import budget
from editor.solvers.table import SOLVERS
from tests.benchmarks.figures import Figure
from tests.largest import FILLS, filled

SECONDS = 1
VARIANT = assume(128, 128)
ROUTE = ("R" * 127 + "D" + "L" * 127 + "D") * 63


def _solving(name):
    return lambda grid: editor.solve(grid.rows(), name, SECONDS)


def _drawing(name):
    return lambda grid: export.png(export.Shot(Level(grid, VARIANT), seconds=SECONDS), name)


# Each group has the seconds that it aims at, and its analyses.
GROUPS = {
    "given 1 s": (
        1.5,
        [
            lambda grid: check_rules(grid, VARIANT.enemies, SECONDS),
            lambda grid: editor.analyse(grid.rows(), SECONDS),
            lambda grid: editor.what_if(grid.rows(), Tile.OGRE, SECONDS),
            lambda grid: editor.review(grid.rows(), ROUTE, SECONDS),
            lambda grid: editor.repair(grid.rows(), seconds=SECONDS),
            lambda grid: deque(depths(grid, SECONDS), 0),
            lambda grid: reach(grid, SECONDS),
            lambda grid: grid.has_ends and advise(grid, ROUTE, SECONDS),
        ],
    ),
    "solvers, given 1 s and as long to check": (3, [_solving(each.name) for each in SOLVERS]),
    "pictures of overlays, given 1 s": (3, [_drawing(name) for name in OVERLAYS]),
    "suggestions": (None, [lambda grid: deque(suggestions(Level(grid, VARIANT)), 0)]),
    "scoring": (None, [lambda grid: score_level(grid, VARIANT)]),
    "scoring, 1,000,000 pops": (
        None,
        [lambda grid: score_level(grid, VARIANT.changed(solver=MAX_SOLVER))],
    ),
}


def _run_group(group, fill):
    """Returns the slowest analysis's processor seconds, and the process's peak megabytes."""
    import resource  # Windows has none.

    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
    budget.time = SimpleNamespace(monotonic=time.process_time)
    grid, slowest = filled(fill), 0
    for analysis in GROUPS[group][1]:
        began = time.process_time()
        with contextlib.suppress(ValueError):  # Some refuse a level with several players.
            analysis(grid)
        slowest = max(slowest, time.process_time() - began)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return slowest, peak / (1e6 if sys.platform == "darwin" else 1e3)


def measure_analyses():
    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for group, (aim, _) in GROUPS.items():
            results = {fill: pool.apply(_run_group, (group, fill)) for fill in FILLS}
            fill = max(results, key=results.get)
            yield Figure(f"{group}: slowest, on {fill}", results[fill][0], "s", at_most=aim)
            peak = max(megabytes for _, megabytes in results.values())
            yield Figure(f"{group}: most memory", peak, "MB", at_most=1000)


def measure_generating():
    """Makes a level of each style: two with 8 enemies, and two with one for each row."""
    for side in 32, 64, 90, 128:
        for difficulty in None, "easy", "medium", "hard":
            seconds, sound = [], []
            for seed, style in enumerate(STYLES):
                variant = assume(side, side).changed(enemies=side if seed % 2 else 8)
                began = time.process_time()
                [made] = generate(Order(variant, style=style, seed=seed, difficulty=difficulty))
                seconds.append(time.process_time() - began)
                sound.append(assess(made.level, 10).passes and not made.miss)
            title = f"{side}×{side}, {difficulty or 'any'}"
            yield Figure(f"{title}: slowest of 4", max(seconds), "s", at_most=30)
            yield Figure(f"{title}: pass both verdicts as ordered", sum(sound), "", at_least=4)

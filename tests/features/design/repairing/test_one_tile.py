"""A fix of one stroke is always found, as judged by trying every stroke with no inference."""

import os
import random
from dataclasses import replace

import pytest

from editor.analysis.benchmark_score import score_level
from editor.analysis.design_rules import Rule, Verdict, judge
from editor.analysis.difficulty import difficulty
from editor.features.design.fixes import fixes
from editor.features.design.measurements import Measurements
from editor.features.design.repairing.goals import GoalCheck
from editor.features.design.repairing.one_tile import OneTileScan
from editor.features.design.repairing.ranking import BestFix, PuzzleToKeep, changed_cells, events_on
from editor.features.design.steps import StepBudget
from editor.game.level import Level
from editor.game.rules import replay
from editor.game.tiles import UNIQUE, Tile
from editor.game.variants import Variant
from editor.search.budget import Budget
from editor.search.repainting import Shortest, repainted, shortest_of
from tests.corpus import random_grid

CASES = int(os.environ.get("PROPERTY_CASES", 80)) // 10
GOALS = [*Rule, None]


def meets(level, grid, goal):
    shortest = shortest_of(Budget(), grid) if grid.has_ends else Shortest()
    verdicts = judge(grid, level.variant.enemies, shortest.winnable, shortest.kills)
    if goal not in (None, Rule.KILLS):
        return verdicts[goal] is Verdict.PASSED
    return verdicts.passes and (goal is not None or score_level(grid, level.variant).passes)


def fixing_strokes(level, goal):
    for cell in level.grid.cells():
        for tile in Tile:
            grid = repainted(level.grid, cell, tile)
            unlocked = level.locks.isdisjoint(changed_cells(level.grid, grid))
            if unlocked and level.grid[cell] not in UNIQUE and meets(level, grid, goal):
                yield grid


def broken_levels(goal):
    """Yields levels that miss the goal, each with the strokes that fix it."""
    chance, count = random.Random(str(goal)), 0
    while count < CASES:
        grid = random_grid(chance, 4, 4, (5, 4, 0, 0, 1, 1, 3, 4))
        if chance.random() < 0.25:
            grid = grid.painted({chance.choice(list(grid.cells())): chance.choice(list(Tile))})
        locks = frozenset(chance.sample(list(grid.cells()), chance.choice((0, 0, 5))))
        level = Level(grid, Variant(4, 4, chance.randint(1, 3), chance.choice((30, 5000))))
        level = replace(level, locks=locks)
        if not meets(level, grid, goal) and (strokes := list(fixing_strokes(level, goal))):
            count += 1
            yield level, strokes


@pytest.mark.parametrize("goal", GOALS)
def test_the_scan_alone_finds_a_stroke_as_small_as_any(goal):
    for level, strokes in broken_levels(goal):
        budget = StepBudget(10**7)
        best = BestFix(GoalCheck(Measurements(level), goal, budget), PuzzleToKeep(), budget)
        assert any(list(OneTileScan(best, budget).trials())), level
        assert meets(level, best.grid, goal)
        assert level.locks.isdisjoint(changed_cells(level.grid, best.grid))
        assert best.tiles_changed(best.grid) <= min(map(best.tiles_changed, strokes)), level


@pytest.mark.parametrize("goal", [Rule.WINNABLE, None])
def test_a_fix_changes_more_than_one_tile_only_to_keep_more(goal):
    for level, strokes in broken_levels(goal):
        *_, found = fixes(level, goal, 0.2)
        proposal = found.by_tiles
        assert meets(level, proposal.after.level.grid, goal)
        single = [grid for grid in strokes if len(changed_cells(level.grid, grid)) == 1]
        if single and len(proposal.changes) > 1:
            assert all(keeps_less(grid, proposal) for grid in single), level


def keeps_less(grid, proposal):
    shortest = shortest_of(Budget(), grid)
    old, run = proposal.before.rule_check.proof.shortest_run, replay(grid, shortest.route)
    return (
        shortest.moves < proposal.moves[1]
        or difficulty(grid) < proposal.difficulty_after
        or (old and events_on(old.grid, old.path) != events_on(old.grid, run.path))
    )

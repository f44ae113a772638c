"""Runs the ways of finding a fix in turn, and shares the steps between them."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile

from editor.analysis.design_rules import Rule
from editor.features.design import tidying
from editor.features.design.measurements import Measurements, first_proof_budget
from editor.features.design.repairing.goals import Goal, GoalCheck
from editor.features.design.repairing.one_tile import OneTileScan
from editor.features.design.repairing.ranking import BestFix, PuzzleToKeep, events_on, path_of
from editor.features.design.repairing.rebuilding import Rebuilder
from editor.features.design.repairing.trimming import trimmed
from editor.features.design.steps import STEPS_A_SECOND, StepBudget
from editor.game.grid import Cell, Grid
from editor.search.budget import Spent, Won
from editor.search.dungeon import Dungeon
from editor.search.shortest import shortest_win
from editor.search.survival import find_win

_STEPS_TO_IMPROVE = 2 * STEPS_A_SECOND
"""Each way of finding a fix gets this much. It gets more only while there is no fix at all."""
ROUNDS = 16
_EXTRA_HEALTH = (0, 1, 2, 4, 8, 16, 32)
_TIDIERS: dict[Goal, Callable[[Grid, frozenset[Cell]], Grid]] = {
    Rule.REGION: tidying.joined,
    Rule.ENDS: tidying.with_one_of_each_end,
    Rule.PLAIN: tidying.thinned,
}


def puzzle_of(measurements: Measurements, grid: Grid, budget: StepBudget) -> PuzzleToKeep:
    """Returns what a fix should keep of this grid.

    A grid that can't be won has no order of events. Its route is then the one that it nearly
    has: the shortest win once it is joined up, with as little extra health as will do.
    """
    if route := measurements.first_shortest(grid, budget).route:
        path = path_of(grid, route)
        return PuzzleToKeep(path, events_on(grid, path), measurements.difficulty(grid, budget) or 0)
    locks, steps = measurements.locks, first_proof_budget(budget)
    grid = tidying.joined(tidying.with_one_of_each_end(grid, locks), locks)
    for extra_health in _EXTRA_HEALTH if grid.has_ends else ():
        steps.charge(len(grid.tiles))
        dungeon = Dungeon(grid, extra_health=extra_health)
        if isinstance(find_win(steps.share(0.5), dungeon), Won):
            if not isinstance(win := shortest_win(steps, dungeon), Won):
                break
            measurements.allow_for(steps.used)
            return PuzzleToKeep(path_of(grid, win.route))
    return PuzzleToKeep()


def repairs(
    measurements: Measurements,
    goal: Goal,
    puzzle: PuzzleToKeep,
    budget: StepBudget,
    sound: Sequence[Grid] = (),
    rounds: int = ROUNDS,
) -> Iterator[Grid]:
    """Yields ever better grids that meet the goal. Raises Spent if it could have gone on.

    A search for both verdicts may start from grids that are `sound`, which means that they pass
    the design rules. The best of those comes last.
    """
    level = measurements.level
    best = BestFix(GoalCheck(measurements, goal, budget), puzzle, budget)
    if only_intentions_fail := best.offer(level.grid, budget):
        yield level.grid
        unmet = measurements.intentions.unmet(level.grid, budget)
        if goal not in (None, Rule.KILLS) or not any(each.holds is False for each in unmet):
            return
    tidied = [_TIDIERS[goal](level.grid, measurements.locks)] if goal in _TIDIERS else []
    for grid in *tidied, *reversed(sound):
        if best.offer(grid, budget):
            yield grid
    if sound:
        yield from _trimming(best, sound[-1], budget.share(0.3).limited(_STEPS_TO_IMPROVE))
    scan = OneTileScan(best, budget)
    trials = scan.trials()
    yield from _scanning(best, trials, budget)
    yield from _restocking(best, budget.share(0.3).limited(_STEPS_TO_IMPROVE))
    # Most of a large budget is left for the scan, which must try every stroke.
    rebuilding = budget.share(0.7).limited(max(2 * _STEPS_TO_IMPROVE, budget.steps_left / 8))
    if best.check.needs_search and best.cost > 1:
        yield from _rebuilding(best, rebuilding, rounds)
    if best.grid is None or scan.breaks_a_rule or only_intentions_fail:
        for improved in takewhile(lambda improved: improved or best.cost > 1, trials):
            if improved and best.grid:
                yield best.grid
    if rebuilding.ran_out:
        raise Spent


def first_repair(measurements: Measurements, budget: StepBudget) -> Grid | None:
    """Returns a grid that passes both verdicts, for a draft with no puzzle worth keeping."""
    with contextlib.suppress(Spent):
        best = BestFix(GoalCheck(measurements, None, budget), PuzzleToKeep(), budget)
        return next(Rebuilder(best, budget).improvements(rounds=1), None)
    return None


def _trimming(best: BestFix, sound: Grid, budget: StepBudget) -> Iterator[Grid]:
    with contextlib.suppress(Spent):
        for grid in trimmed(best.check, sound, budget):
            if best.offer(grid, budget):
                yield grid


def _restocking(best: BestFix, budget: StepBudget) -> Iterator[Grid]:
    """Puts back the pinned items that are missing, and tries one more stroke from there."""
    with contextlib.suppress(Spent):
        for grid in best.check.measurements.intentions.restocked():
            budget.spend(len(grid.tiles))
            if best.offer(grid, budget):
                yield grid
            for improved in OneTileScan(best, budget, grid).trials() if best.cost > 1 else ():
                if improved and best.grid:
                    yield best.grid


def _scanning(best: BestFix, trials: Iterator[bool], budget: StepBudget) -> Iterator[Grid]:
    """Pauses between two strokes once its share is used, so that the scan can go on later."""
    pause_at = budget.used + min(_STEPS_TO_IMPROVE / 2, 0.3 * budget.steps_left)
    for improved in trials:
        if improved and best.grid:
            yield best.grid
        if budget.used >= pause_at:
            return


def _rebuilding(best: BestFix, budget: StepBudget, rounds: int) -> Iterator[Grid]:
    if best.grid:
        budget.cap(_STEPS_TO_IMPROVE)
    with contextlib.suppress(Spent):
        for grid in Rebuilder(best, budget).improvements(rounds):
            budget.cap(_STEPS_TO_IMPROVE)
            yield grid

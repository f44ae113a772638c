"""Finds fixes of several tiles.

The puzzle's own route is tried first, and then many random ways through the level. Each is
stocked with fights and potions. Whenever a search finds a way round it, that way is walled off.
Last, every change that turns out not to be needed is taken back.
"""

import contextlib
from collections.abc import Iterator
from random import Random

from editor.analysis.design_rules import Rule
from editor.analysis.layout import split_regions
from editor.features.design import tidying
from editor.features.design.additions import Draft
from editor.features.design.repairing.goals import Extra
from editor.features.design.repairing.ranking import BestFix, changed_cells
from editor.features.design.repairing.stocked_paths import PathStocker, StockedPath
from editor.features.design.steps import StepBudget
from editor.features.design.variations import target_gap, towards_targets
from editor.game.grid import Cell, Grid
from editor.game.rules import MOVES, neighbour
from editor.game.tiles import ITEMS, Tile
from editor.search.budget import Spent

_PATHS_A_ROUND, _TRIALS_A_ROUND = 50, 4
_TRIES_FOR_THE_TARGETS = 16


class Rebuilder:
    def __init__(self, best: BestFix, budget: StepBudget) -> None:
        self._best, self._check, self._budget = best, best.check, budget
        self._level, self._locks = best.check.level, best.check.measurements.locks
        self._chance = Random(self._level.grid.tiles)

    def improvements(self, rounds: int) -> Iterator[Grid]:
        """Yields each grid that becomes the best fix. Raises Spent."""
        base = tidying.with_one_of_each_end(self._level.grid, self._locks)
        if not base.has_ends:
            return
        if self._check.is_met(tidy := self._tidied(base, ()), self._budget):
            yield from self.polish(tidy)
        yield from self._along_the_puzzle(tidy, rounds)
        if self._check.goal is Extra.DETOUR and self._keeps_the_targets():
            return
        stocker = PathStocker(self._chance, base, self._locks, self._check.kills, self._budget)
        tried = set[Grid]()
        pool: list[StockedPath] = []
        for round_ in range(rounds):
            for number in range(_PATHS_A_ROUND):
                self._budget.spend(len(base.tiles))
                if self._best.cost <= 1:
                    return
                found = stocker.propose(plain=not round_ + number)
                if found and found.grid not in tried:
                    tried.add(found.grid)
                    pool.append(found)
            pool.sort(key=lambda stocked: -stocked.estimate)
            for stocked in [pool.pop() for _ in range(min(len(pool), _TRIALS_A_ROUND))]:
                yield from self.polish(self._sealed(stocked))

    def polish(self, passing: Grid | None) -> Iterator[Grid]:
        """Takes back needless changes and tries for the target score, offering each result."""
        best, budget = self._best, self._budget
        if not passing:
            return
        # Pruning may use up the budget, and the grid is a fix as it stands.
        if best.offer(passing, budget):
            yield passing
        if best.offer(pruned := self._pruned(passing), budget):
            yield pruned
        hopeful = best.tiles_changed(pruned) < best.cost
        if hopeful and best.lowers_target_score(pruned, budget):
            restored = self._with_target_score(pruned)
            if restored and best.offer(restored := self._pruned(restored), budget):
                yield restored

    def _keeps_the_targets(self) -> bool:
        grid = self._best.grid
        return grid is not None and not self._best.lowers_target_score(grid, self._budget)

    def _along_the_puzzle(self, tidy: Grid, rounds: int) -> Iterator[Grid]:
        """Keeps the puzzle's route, with its side trips, and shuts the ways round it."""
        path = self._best.puzzle.path
        if not path or (tidy[path[0]], tidy[path[-1]]) != (Tile.PLAYER, Tile.EXIT):
            return
        stocker = PathStocker(self._chance, tidy, self._locks, self._check.kills, self._budget)
        if stocked := stocker.along(path):
            for _ in range(rounds if self._check.goal is Extra.DETOUR else min(rounds, 3)):
                if self._best.cost > 1:
                    yield from self.polish(self._sealed(stocked))

    def _with_target_score(self, grid: Grid) -> Grid | None:
        """Varies the grid until it has the level's target score again, and still meets the goal."""
        budget, measurements = self._budget, self._check.measurements
        targets, score = self._level.targets, measurements.score(grid, budget)
        for _ in range(_TRIES_FOR_THE_TARGETS):
            if not (targets and score.route):
                break
            budget.spend(len(grid.tiles))
            draft = Draft(self._chance, score.grid, self._locks, budget.check_clock)
            changes = towards_targets(draft, score, targets)
            if not changes or not self._locks.isdisjoint(changes):
                continue
            if not self._check.is_met(varied := score.grid.painted(changes), budget):
                continue
            tried = measurements.score(varied, budget)
            if target_gap(tried, targets) <= target_gap(score, targets):
                score = tried
                if score.controlability(targets) >= self._best.target_score:
                    return varied
        return None

    def _tidied(self, grid: Grid, path: tuple[Cell, ...]) -> Grid:
        if self._check.goal is Rule.WINNABLE:
            return grid
        self._budget.spend(len(grid.tiles))
        grid = tidying.joined(grid, self._locks, fill_up_to=1)
        return tidying.thinned(grid, self._locks.union(path))

    def _sealed(self, stocked: StockedPath) -> Grid | None:
        """Walls off each way round in turn, until the grid meets the goal or costs too much."""
        grid, path = self._tidied(stocked.grid, stocked.path), stocked.path
        keep, seen = self._locks.union(path), set()
        most_tiles = self._best.cost * 3 / 2 + 3
        while self._best.tiles_changed(grid) < most_tiles and grid not in seen:
            seen.add(grid)
            if (shortfall := self._check.shortfall(grid, self._budget)) is None:
                return grid
            if shortfall.run:
                detour = [cell for cell in dict.fromkeys(shortfall.run.path) if cell not in keep]
                grid = self._blocked(grid, detour, path)
            else:  # The solver gives up, lost among things to take, so some of them are cleared.
                items = grid.find(Tile.POTION, Tile.TREASURE) or grid.find(*ITEMS)
                lures = [cell for cell in items if cell not in keep]
                cleared = self._chance.sample(lures, (len(lures) + 1) // 2)
                grid = grid.painted(dict.fromkeys(cleared, Tile.EMPTY))
        return None

    def _blocked(self, grid: Grid, detour: list[Cell], path: tuple[Cell, ...]) -> Grid:
        """Puts a wall on the detour, where that is narrowest and the wall shuts in the least."""
        beside = {neighbour(cell, move) for cell in path for move in MOVES}

        def openness(cell: Cell) -> float:
            x, y = cell
            around = sum(grid[x + dx, y + dy] > 0 for dx in (-1, 0, 1) for dy in (-1, 0, 1))
            return (around - 2 if cell in beside else around) + 2 * self._chance.random()

        best, least = grid, len(grid.tiles)
        for cell in sorted(detour, key=openness)[:5]:
            self._budget.spend(len(grid.tiles) // 4)
            walled = grid.painted({cell: Tile.SOLID})
            shut_in = [at for region in split_regions(walled)[1] for at in region]
            if len(shut_in) < least and self._locks.isdisjoint(shut_in):
                best, least = walled.painted(dict.fromkeys(shut_in, Tile.SOLID)), len(shut_in)
            if not least:
                break
        return best

    def _pruned(self, grid: Grid) -> Grid:
        """Takes back each change that isn't needed. A moved end is taken back as a pair."""
        original, best, budget = self._level.grid, self._best, self._budget
        may_lower = best.lowers_target_score(grid, budget)
        unmet = self._check.measurements.intentions.unmet
        steps = budget.share(0.9)  # The rest is kept for offering the result.

        def take_back(*cells: Cell) -> bool:
            nonlocal grid
            simpler = grid.painted({cell: original[cell] for cell in cells})
            if simpler == grid or not self._check.is_met(simpler, steps):
                return False
            if len(unmet(simpler, steps)) > len(unmet(grid, steps)):
                return False
            if not may_lower and best.lowers_target_score(simpler, steps):
                return False
            grid = simpler
            return True

        with contextlib.suppress(Spent):
            for end in (Tile.PLAYER, Tile.EXIT):
                take_back(*original.find(end), *grid.find(end))
            while sum(map(take_back, changed_cells(original, grid))):
                pass
        return grid

"""Few tile changes that make a level pass.

Many ways through the level are priced. The cheapest are stocked with fights and potions; then,
whenever a search finds a way round, that way is walled off. Last, every change that turns out
not to be needed is taken back.
"""

import contextlib
from collections.abc import Callable, Iterator
from enum import Enum
from random import Random

from editor.analysis.benchmark_score import BenchmarkScore, score_level
from editor.analysis.design_rules import Rule, judge
from editor.analysis.layout import split_regions
from editor.design import tidying
from editor.design.features import Draft
from editor.design.gauntlet import Gauntlet, Surveyor
from editor.design.variations import target_gap, towards_targets
from editor.game.grid import Cell, Grid
from editor.game.level import Level
from editor.game.rules import Run, replay
from editor.game.tiles import ITEMS, UNIQUE, Tile
from editor.search.budget import Budget, NoWin, Spent, Won
from editor.search.dungeon import Dungeon
from editor.search.shortest import shortest_win
from editor.search.survival import find_win

_STEPS_A_PROOF = 20_000
_PATHS_A_ROUND, _TRIALS_A_ROUND = 50, 4
_POPS_A_STEP = 8
_NUDGES = 16
_SCORES_KEPT = 16
_TIDIERS: dict[Rule, Callable[[Grid, frozenset[Cell]], Grid]] = {
    Rule.REGION: tidying.joined,
    Rule.ENDS: tidying.with_one_of_each_end,
    Rule.PLAIN: tidying.thinned,
}


class Extra(Enum):
    """What can be fixed though no rule asks for it."""

    DETOUR = "a longer win with too few kills"


Goal = Rule | Extra | None
"""None is both verdicts."""


def changed_cells(before: Grid, after: Grid) -> list[Cell]:
    pairs = enumerate(zip(before.tiles, after.tiles, strict=True))
    return [(at % before.width, at // before.width) for at, (old, new) in pairs if old != new]


def repairs(level: Level, goal: Goal, budget: Budget, rounds: int = 16) -> Iterator[Grid]:
    """Ever better grids that meet the goal: with the target score kept, then with fewer changes."""
    if isinstance(goal, Rule) and goal in _TIDIERS:
        if (tidy := _TIDIERS[goal](level.grid, level.locks)) != level.grid:
            yield tidy
        return
    with contextlib.suppress(Spent):
        yield from _Mender(level, goal, budget).search(rounds)


class _Mender:
    def __init__(self, level: Level, goal: Goal, budget: Budget) -> None:
        self._level, self._goal, self._budget = level, goal, budget
        self._locks = level.locks
        self._kills = 0 if goal is Rule.WINNABLE else level.variant.enemies
        self._chance = Random(level.grid.tiles)
        self._scores = dict[Grid, BenchmarkScore]()
        self._target_score = (
            self._score(level.grid).controlability(level.targets) if level.targets else 0
        )
        self._must_score = goal is None or (goal is Extra.DETOUR and self._score(level.grid).passes)
        self._best = True, len(level.grid.tiles) + 1
        """Whether the best so far lowers the target score, and its changes."""

    def search(self, rounds: int) -> Iterator[Grid]:
        base = tidying.with_one_of_each_end(self._level.grid, self._locks)
        if not base.has_ends:
            return
        if self._verdict(tidy := self._tidied(base, ())) is True:
            yield from self._improvements(tidy)
        if self._goal is Extra.DETOUR:
            yield from self._walled_off(base, rounds)
            if not self._best[0]:
                return
        surveyor = Surveyor(self._chance, base, self._locks, self._kills, self._budget)
        tried = set[Grid]()
        pool: list[Gauntlet] = []
        for round_ in range(rounds):
            for number in range(_PATHS_A_ROUND):
                self._budget.spend(len(base.tiles))
                if self._best <= (False, 1):
                    return
                if (
                    found := surveyor.propose(plain=not round_ + number)
                ) and found.grid not in tried:
                    tried.add(found.grid)
                    pool.append(found)
            pool.sort(key=lambda gauntlet: -gauntlet.estimate)
            for gauntlet in [pool.pop() for _ in range(min(len(pool), _TRIALS_A_ROUND))]:
                yield from self._improvements(self._sealed(gauntlet))

    def _walled_off(self, base: Grid, rounds: int) -> Iterator[Grid]:
        """The shortest win stays as it is, and the ways round it are shut."""
        shortest = shortest_win(self._budget.share(0.5), Dungeon(base))
        if isinstance(shortest, Won):
            gauntlet = Gauntlet(replay(base, shortest.route).path, base, 0)
            for _ in range(rounds):
                if self._best > (False, 1):
                    yield from self._improvements(self._sealed(gauntlet))

    def _improvements(self, passing: Grid | None) -> Iterator[Grid]:
        if not passing:
            return
        yield from self._if_best(pruned := self._pruned(passing))
        hopeful = self._best[0] or self._cost(pruned) < self._best[1]
        if hopeful and self._lowers(pruned) and (nudged := self._nudged(pruned)):
            yield from self._if_best(self._pruned(nudged))

    def _if_best(self, grid: Grid) -> Iterator[Grid]:
        if (rank := (self._lowers(grid), self._cost(grid))) < self._best:
            self._best = rank
            yield grid

    def _score(self, grid: Grid) -> BenchmarkScore:
        if grid not in self._scores:
            if len(self._scores) > _SCORES_KEPT:
                self._scores.clear()
            self._scores[grid] = score = score_level(
                grid, self._level.variant, self._budget.check_clock
            )
            self._budget.spend(sum(score.solution.pops if score.solution else ()) // _POPS_A_STEP)
        return self._scores[grid]

    def _lowers(self, grid: Grid) -> bool:
        """Whether its target score is less than the level had."""
        if not (self._target_score and (targets := self._level.targets)):
            return False
        return self._score(grid).controlability(targets) < self._target_score

    def _nudged(self, grid: Grid) -> Grid | None:
        """Varied until it has the target score back, and still meets the goal."""
        targets, score = self._level.targets, self._score(grid)
        for _ in range(_NUDGES):
            if not (targets and score.route):
                break
            site = Draft(self._chance, score.grid, self._locks, self._budget.check_clock)
            changes = towards_targets(site, score, targets)
            if not changes or not self._locks.isdisjoint(changes):
                continue
            if self._verdict(varied := score.grid.painted(changes)) is not True:
                continue
            if target_gap(tried := self._score(varied), targets) <= target_gap(score, targets):
                score = tried
                if score.controlability(targets) >= self._target_score:
                    return varied
        return None

    def _cost(self, grid: Grid) -> int:
        return len(changed_cells(self._level.grid, grid))

    def _tidied(self, grid: Grid, path: tuple[Cell, ...]) -> Grid:
        if self._goal is Rule.WINNABLE:
            return grid
        grid = tidying.joined(grid, self._locks, fill_up_to=1)
        return tidying.thinned(grid, self._locks.union(path))

    def _verdict(self, grid: Grid) -> bool | Run:
        """Whether it passes; or, where it fails because a route dodges fights, that route."""
        self._budget.spend(len(grid.tiles))
        if not grid.has_ends:
            return False
        if self._goal is not Rule.WINNABLE and not judge(grid, self._kills).layout_passes:
            return False
        dungeon, budget = Dungeon(grid), self._budget.limited(_STEPS_A_PROOF)
        if not isinstance(find_win(budget, dungeon), Won):
            return False
        if self._goal is Rule.WINNABLE:
            return True
        if not isinstance(shortest := shortest_win(budget, dungeon), Won):
            return False
        run = replay(grid, shortest.route)
        if not judge(grid, self._kills, True, run.kills).passes:
            return run
        if self._goal is Extra.DETOUR:
            detour = find_win(budget, dungeon, kills_below=self._kills)
            if detour is not NoWin.IMPOSSIBLE:
                return replay(grid, detour.route) if isinstance(detour, Won) else False
        if not self._must_score:
            return True
        score = self._score(grid)
        return score.passes or (replay(grid, score.route) if score.route else False)

    def _sealed(self, gauntlet: Gauntlet) -> Grid | None:
        grid, path = self._tidied(gauntlet.grid, gauntlet.path), gauntlet.path
        keep, seen = self._locks.union(path), set()
        lowering, fewest = self._best
        give_up_at = fewest * 3 // 2 + (8 if lowering else 3)
        while self._cost(grid) < give_up_at and grid not in seen:
            seen.add(grid)
            if (verdict := self._verdict(grid)) is True:
                return grid
            if isinstance(verdict, Run):
                grid = self._blocked(
                    grid, [c for c in dict.fromkeys(verdict.path) if c not in keep], path
                )
            else:  # The solver gives up, lost among things to take: clear some of them away.
                lures = [
                    cell
                    for cell in grid.find(Tile.POTION, Tile.TREASURE) or grid.find(*ITEMS)
                    if cell not in keep
                ]
                cleared = self._chance.sample(lures, (len(lures) + 1) // 2)
                grid = grid.painted(dict.fromkeys(cleared, Tile.EMPTY))
        return None

    def _blocked(self, grid: Grid, detour: list[Cell], path: tuple[Cell, ...]) -> Grid:
        """With a wall on the detour, where it is narrowest and shuts in the least."""
        beside = {
            (x + dx, y + dy) for x, y in path for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))
        }

        def openness(cell: Cell) -> float:
            x, y = cell
            around = sum(grid[x + dx, y + dy] > 0 for dx in (-1, 0, 1) for dy in (-1, 0, 1))
            return (around - 2 if cell in beside else around) + 2 * self._chance.random()

        best, least = grid, len(grid.tiles)
        for cell in sorted(detour, key=openness)[:5]:
            walled = grid.painted({cell: Tile.SOLID})
            shut_in = [at for region in split_regions(walled)[1] for at in region]
            if len(shut_in) < least and self._locks.isdisjoint(shut_in):
                best, least = walled.painted(dict.fromkeys(shut_in, Tile.SOLID)), len(shut_in)
            if not least:
                break
        return best

    def _pruned(self, grid: Grid) -> Grid:
        """Changes are taken back one at a time, and those that only help together, in pairs."""
        original, may_lower = self._level.grid, self._lowers(grid)

        def take_back(*cells: Cell) -> bool:
            nonlocal grid
            simpler = grid.painted({cell: original[cell] for cell in cells})
            if simpler == grid or self._verdict(simpler) is not True:
                return False
            if not may_lower and self._lowers(simpler):
                return False
            grid = simpler
            return True

        with contextlib.suppress(Spent):
            for end in UNIQUE:
                take_back(*original.find(end), *grid.find(end))
            while sum(map(take_back, changed_cells(original, grid))):
                pass
        return grid

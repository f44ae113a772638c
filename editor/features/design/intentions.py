"""Holds every proposal to the designer's intentions.

A pinned item stays as it is, and an intention that isn't known to be broken now must be proven
to hold afterwards. One that is broken already can't be lost, so a fix is only drawn towards it.
"""

from collections.abc import Iterator, Sequence
from itertools import product

from editor.analysis.intentions import Checked, Puzzle, check_intentions
from editor.features.design.steps import StepBudget
from editor.game.grid import Cell, Grid
from editor.game.intentions import Claim
from editor.game.level import Level
from editor.game.rules import replay
from editor.game.tiles import HEALTH_CHANGE, Tile
from editor.search.budget import Budget
from editor.search.walking import route_of

_ITEMS = tuple(map(Tile, HEALTH_CHANGE))
_LEAST_STEPS_A_CHECK, _STEPS_FOR_THE_FIRST_CHECK = 60_000, 1_000_000


class IntentionGuard:
    """Checks the variations of one level against its intentions, and remembers the results."""

    def __init__(self, level: Level) -> None:
        self._grid, self._intentions = level.grid, level.intentions
        cells = {cell for each in level.intentions for cell in each.cells}
        self.pinned = frozenset(cell for cell in cells if level.grid[cell] in HEALTH_CHANGE)
        self._vacant = sorted(cells - self.pinned - level.locks)
        self._checked: dict[Grid, tuple[Checked, ...]] = {}
        self._steps_a_check = _LEAST_STEPS_A_CHECK

    def restocked(self) -> Iterator[Grid]:
        """Yields each way of putting items back where pinned ones have been painted over."""
        for tiles in product(_ITEMS, repeat=len(self._vacant)) if self._vacant else ():
            yield self._grid.painted(dict(zip(self._vacant, tiles, strict=True)))

    def checked(self, grid: Grid, budget: StepBudget) -> tuple[Checked, ...]:
        if not self._intentions:
            return ()
        if self._grid not in self._checked:
            steps = budget.share(0.5).limited(_STEPS_FOR_THE_FIRST_CHECK)
            now = self._checked[self._grid] = check_intentions(self._grid, self._intentions, steps)
            if all(each.holds is not None for each in now):
                self._steps_a_check = max(self._steps_a_check, 4 * steps.used)
        if (known := self._checked.get(grid)) is None:
            budget.charge(len(grid.tiles))
            known = check_intentions(grid, self._intentions, budget.limited(self._steps_a_check))
            if not budget.ran_out or all(each.holds is not None for each in known):
                self._checked[grid] = known
        return known

    def check_patiently(self, grid: Grid, budget: StepBudget) -> None:
        """Gives one grid as many steps as the level itself got."""
        steps = budget.limited(_STEPS_FOR_THE_FIRST_CHECK)
        self._checked[grid] = check_intentions(grid, self._intentions, steps)

    def lost(self, grid: Grid, budget: StepBudget) -> list[Checked]:
        """Returns the intentions that forbid this grid. The level as it is loses none."""
        if grid == self._grid:
            return []
        lost = []
        for now, then in zip(
            self.checked(self._grid, budget), self.checked(grid, budget), strict=True
        ):
            if any(grid[c] is not self._grid[c] for c in self.pinned & {*now.intention.cells}):
                lost.append(Checked(now.intention, False))
            elif now.holds is not False and not then.holds:
                lost.append(then)
        return lost

    def unmet(self, grid: Grid, budget: StepBudget) -> tuple[Checked, ...]:
        """Returns those that aren't proven to hold in this grid."""
        return tuple(each for each in self.checked(grid, budget) if not each.holds)

    def ground_of_traps(self, grid: Grid, budget: StepBudget) -> list[Cell]:
        """Returns the cells that it takes to spring each pinned trap, and to win instead.

        Walls anywhere else leave it a trap. They can't break the other kinds while a win is left.
        """
        puzzle, cells = Puzzle(grid, budget.limited(self._steps_a_check)), list[Cell]()
        for each in self.checked(grid, budget):
            is_trap = each.intention.claim is Claim.TRAP
            if is_trap and each.holds and each.route and (situations := puzzle.situations):
                at, _ = situations.traps[puzzle.site_at(*each.intention.cells)]
                plan = [*situations.plan_to(at), *situations.plan_to_win(at)]
                for moves in each.route, route_of(Budget(), puzzle.dungeon, plan):
                    cells += replay(grid, moves).path
        return cells

    def objection(self, lost: Sequence[Checked]) -> str:
        """Words the loss of these intentions, to follow "it"."""
        broken = [each for each in lost if each.holds is False]
        names = " and ".join(f"“{c.intention.described(self._grid)}”" for c in broken or lost)
        return f"breaks {names}" if broken else f"couldn't be proven to keep {names}"

"""What painting a tile on each cell would do to the shortest win, the rules and the intentions."""

import contextlib
import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from editor.analysis.design_rules import Rule, Verdict, Verdicts, judge
from editor.analysis.intentions import Checked, check_intentions
from editor.game.grid import Cell, Grid
from editor.game.intentions import Intention
from editor.game.pulse import Pulse, keep_going
from editor.game.tiles import UNIQUE, Tile
from editor.search.budget import Budget, Spent
from editor.search.repainting import Repainting, Shortest, repainted, shortest_of

_BATCH_SECONDS = 0.05
_STEPS_A_CELL = (2_000, 50_000, math.inf)
"""Cells get these steps in successive rounds, so that hard ones don't delay easy ones."""
_STEPS_TO_CHECK = 5
"""The intentions get this many times as much, since they may need every situation listed."""
_STEPS_A_DETOUR = 1_000
"""A level gets this many more for each move by which its best win exceeds a straight walk."""


@dataclass(frozen=True, slots=True)
class Effect:
    """A level as it would be."""

    shortest: Shortest
    verdicts: Verdicts
    intentions: tuple[Checked, ...] = ()
    """After a stroke, only those that held before it are checked."""

    def intentions_that(self, hold: bool | None) -> tuple[Intention, ...]:
        """Returns those that hold, those that don't or, for None, those that are undecided."""
        return tuple(each.intention for each in self.intentions if each.holds is hold)

    def __getitem__(self, rule: Rule) -> Verdict:
        return self.verdicts[rule]


@dataclass(frozen=True, slots=True)
class WhatIfs:
    grid: Grid
    tile: Tile
    before: Effect
    """The level as it is."""
    cells: dict[Cell, Effect]
    """All those tried so far. The player's and the exit's never are."""
    complete: bool
    """Whether nothing is left undecided."""


def what_if_at(
    grid: Grid,
    enemies: int,
    tile: Tile,
    cell: Cell,
    seconds: float,
    intentions: Sequence[Intention] = (),
    pulse: Pulse = keep_going,
) -> Effect | None:
    """Returns the effect at one cell, or None on the player, on the exit and outside the level."""
    if cell not in grid or grid[cell] in UNIQUE:
        return None
    return _proven(repainted(grid, cell, tile), enemies, intentions, Budget(seconds, pulse=pulse))


def what_if_only_at(
    grid: Grid,
    enemies: int,
    tile: Tile,
    cell: Cell,
    seconds: float,
    intentions: Sequence[Intention] = (),
    pulse: Pulse = keep_going,
) -> WhatIfs:
    """Returns a map that holds only this cell's effect, and the unchanged level's figures."""
    budget = Budget(seconds, pulse=pulse)
    before = _proven(grid, enemies, intentions, budget.share(0.5))
    held = before.intentions_that(hold=True)
    after = what_if_at(grid, enemies, tile, cell, budget.seconds_left, held, pulse)
    return WhatIfs(grid, tile, before, {cell: after} if after else {}, False)


def what_ifs(
    grid: Grid,
    enemies: int,
    tile: Tile,
    seconds: float,
    intentions: Sequence[Intention] = (),
    pulse: Pulse = keep_going,
) -> Iterator[WhatIfs]:
    """Yields ever fuller maps, until every cell is decided or the time runs out."""
    budget = Budget(seconds, pulse=pulse)
    before = _proven(grid, enemies, intentions, budget.share(0.3))
    repainting = Repainting(grid, tile, before.shortest)
    held = before.intentions_that(hold=True)
    cells: dict[Cell, Effect] = {}
    waiting = dict.fromkeys((cell for cell in grid.cells() if grid[cell] not in UNIQUE), Shortest())
    due = time.monotonic() + _BATCH_SECONDS
    with contextlib.suppress(Spent):
        for steps in _STEPS_A_CELL:
            for cell, known in list(waiting.items()):
                if time.monotonic() >= due or steps == math.inf:
                    yield WhatIfs(grid, tile, before, dict(cells), False)
                    due = time.monotonic() + _BATCH_SECONDS
                budget.spend(len(grid.tiles))
                after = repainted(grid, cell, tile)
                if after.has_ends and not known.decided:
                    known = repainting.inferred(cell) or repainting.searched(
                        budget.limited(steps + _STEPS_A_DETOUR * repainting.slack),
                        cell,
                        known.winnable,
                    )
                same_walls = (grid[cell] is Tile.SOLID) == (tile is Tile.SOLID)
                region = before[Rule.REGION] if same_walls else None
                checked = check_intentions(after, held, budget.limited(steps * _STEPS_TO_CHECK))
                effect = replace(_effect(after, enemies, known, region), intentions=checked)
                cells[cell] = effect
                if (known.decided or not after.has_ends) and not effect.intentions_that(hold=None):
                    del waiting[cell]
                else:
                    waiting[cell] = known
    yield WhatIfs(grid, tile, before, cells, not waiting)


def _proven(grid: Grid, enemies: int, intentions: Sequence[Intention], budget: Budget) -> Effect:
    shortest = shortest_of(budget, grid) if grid.has_ends else Shortest()
    checked = check_intentions(grid, intentions, budget)
    return replace(_effect(grid, enemies, shortest), intentions=checked)


def _effect(grid: Grid, enemies: int, shortest: Shortest, region: Verdict | None = None) -> Effect:
    return Effect(shortest, judge(grid, enemies, shortest.winnable, shortest.kills, region=region))

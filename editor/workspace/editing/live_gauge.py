"""Keeps the budget that the benchmark's solver needs up to date, and what a change would need."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from editor.analysis.budget_needed import BudgetNeeded, budget_needed_within
from editor.game.grid import Cell, Grid
from editor.game.tiles import ITEMS, UNIQUE, Tile
from editor.search.repainting import repainted
from editor.workspace.editing.document import Document
from editor.workspace.editing.live_verdicts import LiveVerdicts
from editor.workspace.jobs.job import Job

_SECONDS = 20
_CALM_SECONDS = 0.12


@dataclass(frozen=True, slots=True)
class Change:
    """One tile painted on one cell."""

    cell: Cell
    tile: Tile


def pointed_change(grid: Grid, pointer: Cell | None, what_if: Tile | None) -> Change | None:
    """Returns what-if's stroke at the pointer, or else the removal of the item there."""
    if pointer is None or pointer not in grid:
        return None
    if what_if is None:
        return Change(pointer, Tile.EMPTY) if grid[pointer] in ITEMS else None
    return None if grid[pointer] in (*UNIQUE, what_if) else Change(pointer, what_if)


class LiveGauge:
    def __init__(self, verdicts: LiveVerdicts, new_job: Callable[[], Job[Any]]) -> None:
        self._verdicts = verdicts
        self.now: Job[BudgetNeeded] = new_job()
        self.after: Job[BudgetNeeded] = new_job()
        """This measures the level as it would be after `change`."""
        self.change: Change | None = None
        self.now.delay = self.after.delay = _CALM_SECONDS

    def follow(self, document: Document, change: Change | None, paused: bool) -> None:
        """Measures nothing during a stroke or before both verdicts are in, lest it delay them."""
        grid, check = document.level.grid, self._verdicts.rule_check
        rules_pending = check.running and (not check.value or check.value.passes is None)
        calm = not (
            paused or document.grid != grid or self._verdicts.score.running or rules_pending
        )
        self.change = change if calm else None
        if calm:
            self.now.want(budget_needed_within, grid, _SECONDS)
        else:
            self.now.drop()
        if calm and change:
            changed = repainted(grid, change.cell, change.tile)
            self.after.want(budget_needed_within, changed, _SECONDS)
        else:
            self.after.drop()

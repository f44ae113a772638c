"""Checks a designer's intentions, exactly, and finds the win that breaks one."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from editor.game.grid import Cell, Grid
from editor.game.intentions import Claim, Intention
from editor.game.rules import replay
from editor.game.tiles import HEALTH_CHANGE, Tile
from editor.search.budget import Budget, NoWin, Spent, Won
from editor.search.dungeon import Dungeon
from editor.search.situations import Situations, reach_without
from editor.search.survival import find_win
from editor.search.walking import moves_of, route_of

_STEPS_AT_A_GLANCE = 2000
_NO_TRAP = "taking it never throws away a win"
_OUT_OF_ORDER = "a win takes the second without the first"


@dataclass(frozen=True, slots=True)
class Checked:
    intention: Intention
    holds: bool | None
    """It is None if that wasn't decided in time."""
    route: str | None = None
    """A win that breaks it or, for a trap that holds, moves that spring it."""
    why: str = ""
    """Why it doesn't hold."""

    def fields(self) -> dict[str, Any]:
        return {**self.intention.as_data(), "holds": self.holds, "route": self.route}


def check_intentions(
    grid: Grid, intentions: Sequence[Intention], budget: Budget
) -> tuple[Checked, ...]:
    return tuple(map(Puzzle(grid, budget).check, intentions))


class Puzzle:
    """Answers questions about one level from its situations, or by search if it has too many."""

    def __init__(self, grid: Grid, budget: Budget) -> None:
        self.grid, self.budget = grid, budget

    @cached_property
    def dungeon(self) -> Dungeon:
        return Dungeon(self.grid)

    @cached_property
    def situations(self) -> Situations | None:
        """They are None if there are too many, or if it is plain that none has a win."""
        if not self.grid.has_ends:
            return None
        if find_win(self.budget.limited(_STEPS_AT_A_GLANCE), self.dungeon) is NoWin.IMPOSSIBLE:
            return None
        with contextlib.suppress(Spent):
            return Situations(self.budget.share(0.6), self.dungeon)
        return None

    @cached_property
    def win(self) -> Won | NoWin:
        return find_win(self.budget, self.dungeon) if self.grid.has_ends else NoWin.IMPOSSIBLE

    @property
    def is_proven_lost(self) -> bool:
        if self.situations:
            return not self.situations.win_left[0]
        return self.win is NoWin.IMPOSSIBLE

    def site_at(self, cell: Cell) -> int:
        return self.dungeon.site_at[self.dungeon.terrain.place(cell)]

    def cell_of(self, site: int) -> Cell:
        return self.dungeon.terrain.cell(self.dungeon.sites[site])

    def check(self, intention: Intention) -> Checked:
        for x, y in intention.cells:
            if self.grid[x, y] not in HEALTH_CHANGE:
                return Checked(intention, False, why=f"there is no potion or enemy at {x}, {y}")
        if self.win is NoWin.IMPOSSIBLE:
            return Checked(intention, False, why="the level has no win")
        try:
            if intention.claim is Claim.TRAP:
                moves = self._springing(*intention.cells)
                return Checked(intention, bool(moves), moves, "" if moves else _NO_TRAP)
            if intention.claim is Claim.NEEDED:
                win, why = self._win_without(*intention.cells), "a win does without it"
            else:
                win, why = self._win_out_of_order(*intention.cells), _OUT_OF_ORDER
        except Spent:
            return Checked(intention, None)
        return Checked(intention, False, win, why) if win else Checked(intention, True)

    def _springing(self, cell: Cell) -> str | None:
        if not (situations := self.situations):
            raise Spent
        if (site := self.site_at(cell)) not in situations.traps:
            return None
        plan = situations.plan_to(situations.traps[site][0])
        return moves_of(Budget(), self.dungeon, [*plan, site])

    def _win_without(self, cell: Cell) -> str | None:
        win = find_win(self.budget, Dungeon(self.grid.painted({cell: Tile.SOLID})))
        if isinstance(win, Won):
            return win.route
        if NoWin.UNDECIDED in (win, self.win):
            raise Spent
        return None

    def _win_out_of_order(self, first: Cell, second: Cell) -> str | None:
        """Returns a win that takes the second without having taken the first. Raises Spent."""
        if not ((situations := self.situations) and situations.win_left[0]):
            return self._searched_out_of_order(first, second)
        earlier, later = 1 << self.site_at(first), self.site_at(second)
        if situations.earlier.get(later, earlier) & earlier:
            return None
        taken = situations.taken
        at, after = next(
            (at, after)
            for at, after in situations.choices(keep_a_win=True)
            if taken[after] ^ taken[at] == 1 << later and not taken[at] & earlier
        )
        plan = [*situations.plan_to(at), later, *situations.plan_to_win(after)]
        return route_of(Budget(), self.dungeon, plan)

    def _searched_out_of_order(self, first: Cell, second: Cell) -> str | None:
        """Decides it where walls force the order or a win at hand breaks it, or raises Spent."""
        if isinstance(self.win, Won):
            beyond = ~reach_without(self.dungeon, 1 << self.site_at(first))
            if beyond >> self.site_at(second) & 1:
                return None
            if self._breaks_order(self.win.route, first, second):
                return self.win.route
        if (route := self._win_without(first)) and self._breaks_order(route, first, second):
            return route
        raise Spent

    def _breaks_order(self, route: str, first: Cell, second: Cell) -> bool:
        path = replay(self.grid, route).path
        return second in path and first not in path[: path.index(second)]

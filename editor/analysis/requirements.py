"""What a level asks of a player, exactly. None is undecided, or has no meaning."""

from dataclasses import dataclass
from typing import Any

from editor.analysis.budget_needed import BudgetNeeded, Reading, budget_needed
from editor.analysis.difficulty import difficulty
from editor.analysis.idea import idea_of
from editor.analysis.intentions import Puzzle
from editor.game.grid import Cell, Grid
from editor.game.pulse import Pulse, keep_going
from editor.game.rules import replay
from editor.game.terrain import UNREACHABLE, Terrain
from editor.game.tiles import HEALTH_CHANGE, Tile
from editor.search.budget import Budget, NoWin, Spent, Won
from editor.search.dungeon import Dungeon
from editor.search.maximising import Treasure, maximising_wins
from editor.search.straight import straight_walk
from editor.search.survival import find_win


@dataclass(frozen=True, slots=True)
class Requirements:
    """Describes what a level asks of a player. Whatever is None is undecided or has no meaning."""

    straight_walk_wins: bool | None
    unobtainable_treasure: tuple[Cell, ...] | None
    needed: tuple[Cell, ...] | None
    traps: tuple[Cell, ...] | None
    order: tuple[tuple[Cell, Cell], ...] | None
    difficulty: float | None
    budget_needed: BudgetNeeded

    def fields(self) -> dict[str, Any]:
        return {
            "straight_walk_wins": self.straight_walk_wins,
            "unobtainable_treasure": _listed(self.unobtainable_treasure),
            "needed": _listed(self.needed),
            "traps": _listed(self.traps),
            "order": None if self.order is None else [_listed(pair) for pair in self.order],
            "difficulty": self.difficulty,
            "budget_needed": self.budget_needed.exact,
        }


def requirements_of(grid: Grid, seconds: float, pulse: Pulse = keep_going) -> Requirements:
    budget = Budget(seconds, pulse=pulse)
    # The clock may withhold the estimate, but never changes it.
    estimate = difficulty(grid, budget.share(0.6).check_clock)
    # This search is mostly quick, so it goes before those that can use any amount of time.
    never = unobtainable_treasure(grid, budget.share(0.7))
    need = budget_needed(grid, budget.share(0.1))
    puzzle = Puzzle(grid, budget.share(0.7))
    if idea := idea_of(puzzle):
        always: tuple[Cell, ...] | None = idea.needed
        traps: tuple[Cell, ...] | None = tuple(trap.cell for trap in idea.traps)
        order: tuple[tuple[Cell, Cell], ...] | None = tuple(
            (pair.first, pair.second) for pair in idea.order
        )
    else:
        traps = () if grid.has_ends and puzzle.is_proven_lost else None
        always = needed(grid, budget)
        order = () if always is not None and len(always) < 2 else None
    if need.reading is Reading.UNDECIDED and budget.seconds_left > 0.1 * seconds:
        need = budget_needed(grid, budget)
    return Requirements(straight_walk_wins(grid), never, always, traps, order, estimate, need)


def _listed(cells: tuple[Cell, ...] | None) -> list[list[int]] | None:
    return None if cells is None else [list(cell) for cell in cells]


def straight_walk_wins(grid: Grid) -> bool | None:
    """Returns whether any of the shortest walks to the exit, ignoring items, arrives alive."""
    return straight_walk(Dungeon(grid))[1] if grid.has_ends else None


def needed(grid: Grid, budget: Budget) -> tuple[Cell, ...] | None:
    """Returns the potions and enemies that every win takes, or None if there is no win."""
    if not (grid.has_ends and isinstance(win := find_win(budget, Dungeon(grid)), Won)):
        return None
    taken = replay(grid, win.route).end.taken
    suspects = {cell for cell in taken if grid[cell] in HEALTH_CHANGE}
    for cell in _by_rows(suspects):
        if cell not in suspects:
            continue
        try:
            budget.spend(len(grid.tiles) // 4)
        except Spent:
            return None
        without = find_win(budget, Dungeon(grid.painted({cell: Tile.SOLID})))
        if without is NoWin.UNDECIDED:
            return None
        if isinstance(without, Won):
            suspects &= replay(grid, without.route).end.taken
    return _by_rows(suspects)


def unobtainable_treasure(grid: Grid, budget: Budget) -> tuple[Cell, ...] | None:
    """Returns the treasure that no win collects, which is all of it if there is no win."""
    if not grid.has_ends:
        return None
    treasure = set(grid.find(Tile.TREASURE))
    if not treasure:
        return ()
    win = find_win(budget, Dungeon(grid))
    if not isinstance(win, Won):
        return _by_rows(treasure) if win is NoWin.IMPOSSIBLE else None
    doubtful = _short_of_the_exit(grid, treasure)
    collected: set[Cell] = set()
    try:
        while doubtful and (route := _collecting_any(budget, grid, doubtful)):
            collected |= replay(grid, route).end.taken
            doubtful -= collected
    except Spent:
        return None
    return _by_rows(treasure - collected)


def _short_of_the_exit(grid: Grid, cells: set[Cell]) -> set[Cell]:
    """Returns the cells that can be walked to without crossing the exit, if nothing hurt."""
    terrain = Terrain(grid.painted({grid.find(Tile.EXIT)[0]: Tile.SOLID}))
    distances = terrain.distances([terrain.tiles.index(Tile.PLAYER)])
    return {cell for cell in cells if distances[terrain.place(cell)] < UNREACHABLE}


def _collecting_any(budget: Budget, grid: Grid, treasure: set[Cell]) -> str | None:
    others = dict.fromkeys(set(grid.find(Tile.TREASURE)) - treasure, Tile.EMPTY)
    budget.spend(len(grid.tiles) // 4)
    return next(maximising_wins(budget, Treasure(Dungeon(grid.painted(others))), 0))


def _by_rows(cells: set[Cell]) -> tuple[Cell, ...]:
    return tuple(sorted(cells, key=lambda cell: cell[::-1]))

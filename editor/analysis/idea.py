"""A level's idea, read from all of its situations: what must come before what, and its traps."""

from dataclasses import dataclass

from editor.analysis.intentions import Checked, Puzzle
from editor.game.grid import Cell, Grid
from editor.game.intentions import Intention
from editor.game.pulse import Pulse, keep_going
from editor.search.budget import Budget, Spent
from editor.search.dungeon import bits
from editor.search.situations import Situations, reach_without
from editor.search.walking import moves_of


@dataclass(frozen=True, slots=True)
class Trap:
    """A fight or potion that the hero survives, and that takes away the last win."""

    cell: Cell
    moves: str
    """They spring it, after as few other fights and potions as can."""
    items_before: int
    items_after: int
    """The most fights and potions that the hero can then survive."""
    onward: str
    """The moves that take those."""


@dataclass(frozen=True, slots=True)
class Order:
    """Every win takes both, and the first before the second."""

    first: Cell
    second: Cell
    by_health: bool
    """If false, walls force it anyway, among the items that some win takes."""


@dataclass(frozen=True, slots=True)
class Idea:
    situations: int
    needed: tuple[Cell, ...]
    order: tuple[Order, ...]
    """Pairs that follow from others are left out."""
    traps: tuple[Trap, ...]
    """The earliest comes first."""


def idea_of(puzzle: Puzzle) -> Idea | None:
    """Returns None if the level has no win, or is too large for the puzzle's budget."""
    situations = puzzle.situations
    if not (situations and situations.win_left[0]):
        return None
    needed = sorted(map(puzzle.cell_of, bits(situations.needed)), key=lambda cell: cell[::-1])
    try:
        traps = [_trap(puzzle, situations, site) for site in situations.traps]
        order = _order(puzzle, situations)
    except Spent:
        return None
    traps.sort(key=lambda trap: (trap.items_before, len(trap.moves), trap.cell))
    return Idea(len(situations), tuple(needed), order, tuple(traps))


def _trap(puzzle: Puzzle, situations: Situations, site: int) -> Trap:
    at, after = situations.traps[site]
    puzzle.budget.check_clock()
    before, onward = situations.plan_to(at), situations.longest_plan(after)
    moves = moves_of(puzzle.budget, puzzle.dungeon, [*before, site])
    whole = moves_of(puzzle.budget, puzzle.dungeon, [*before, site, *onward])
    return Trap(puzzle.cell_of(site), moves, len(before), len(onward), whole[len(moves) :])


def _order(puzzle: Puzzle, situations: Situations) -> tuple[Order, ...]:
    needed, earlier = situations.needed, situations.earlier
    in_no_win = ~sum(1 << site for site in earlier)
    pairs = []
    for second in bits(needed):
        direct = unseen = earlier[second] & needed
        while unseen:  # Low sites are near the exit, so the first few rule out most others.
            between = next(bits(unseen & -unseen))
            direct &= ~earlier[between]
            unseen &= direct & ~(1 << between)
        for first in bits(direct):
            puzzle.budget.spend(len(earlier))
            by_health = reach_without(puzzle.dungeon, in_no_win | 1 << first) >> second & 1
            pairs.append(Order(puzzle.cell_of(first), puzzle.cell_of(second), bool(by_health)))
    return tuple(sorted(pairs, key=lambda pair: (pair.first[::-1], pair.second[::-1])))


@dataclass(frozen=True, slots=True)
class Insight:
    """What the editor shows after each stroke of a level's idea, and of its intentions."""

    grid: Grid
    intentions: tuple[Checked, ...]
    idea: Idea | None
    too_large: bool
    """If true, the traps and the order are undecided."""


def insight_into(
    grid: Grid, intentions: tuple[Intention, ...], seconds: float, pulse: Pulse = keep_going
) -> Insight:
    puzzle = Puzzle(grid, Budget(seconds, pulse=pulse))
    checked = tuple(map(puzzle.check, intentions))
    idea = idea_of(puzzle)
    return Insight(grid, checked, idea, not (idea or puzzle.is_proven_lost))

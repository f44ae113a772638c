"""The really different ways to win: those that differ in the fights that they need."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from editor.game.grid import Cell, Grid
from editor.game.rules import Run, replay
from editor.game.tiles import ENEMIES
from editor.search.budget import Budget, Spent, Won
from editor.search.dungeon import Dungeon
from editor.search.shortest import shortest_win
from editor.search.survival import find_win
from editor.search.ways import Fights, sufficient_fights, without

MOST_WAYS = 4
_MOST_EXAMINED = 24


@dataclass(frozen=True, slots=True)
class Way:
    route: str
    fights: tuple[Cell, ...]
    """These are in the route's order. No win makes do with only some of them."""
    proven_shortest: bool
    """If true, no route with just these fights is shorter. Otherwise that is undecided."""
    lowest_health: int
    closest_call: Cell | None
    """The route's health is first at its lowest here. It is None if the hero is never hurt."""


def ways_to_win(
    budget: Budget, win: Run, is_shortest: bool = False
) -> Iterator[tuple[tuple[Way, ...], bool]]:
    """Yields ever more ways, quickest first, and whether that is all of them. Raises Spent."""
    grid, dungeon, ways = win.grid, Dungeon(win.grid), list[Way]()
    enemies = Fights(grid.find(*ENEMIES))
    found = sufficient_fights(budget, grid, enemies & win.end.taken)
    for fights in islice(found, _MOST_EXAMINED):
        if any(_much_the_same(dungeon, fights, Fights(way.fights)) for way in ways):
            continue
        if len(ways) == MOST_WAYS:
            return
        if is_shortest and fights == enemies & win.end.taken:
            ways.append(_way_of(win, proven_shortest=True))
        else:
            ways.append(_searched_way(budget, grid, enemies - fights))
        ways.sort(key=lambda way: len(way.route))
        yield tuple(ways), False
    yield tuple(ways), next(found, None) is None


def _searched_way(budget: Budget, grid: Grid, spared: Fights) -> Way:
    dungeon = Dungeon(without(grid, spared))
    shortest = shortest_win(budget.share(0.4), dungeon)
    win = shortest if isinstance(shortest, Won) else find_win(budget, dungeon)
    if not isinstance(win, Won):
        raise Spent
    return _way_of(replay(grid, win.route), win is shortest)


def _way_of(run: Run, proven_shortest: bool) -> Way:
    fights = tuple(
        cell for cell, met in zip(run.path[1:], run.events, strict=True) if met in ENEMIES
    )
    lowest = min(run.states, key=lambda state: state.health)
    return Way(
        run.moves, fights, proven_shortest, lowest.health, lowest.position if fights else None
    )


def _much_the_same(dungeon: Dungeon, one: Fights, other: Fights) -> bool:
    """Returns whether two ways differ only in which of some enemies abreast is fought."""
    ours, theirs = one - other, other - one
    return len(ours) == len(theirs) and all(
        any(_abreast(dungeon, enemy, counterpart) for counterpart in those)
        for these, those in ((ours, theirs), (theirs, ours))
        for enemy in these
    )


def _abreast(dungeon: Dungeon, one: Cell, other: Cell) -> bool:
    """Returns whether two enemies are of one kind, and touch or join the same rooms."""
    if dungeon.grid[one] is not dungeon.grid[other]:
        return False
    first, second = (dungeon.site_at[dungeon.terrain.place(cell)] for cell in (one, other))
    both = 1 << first | 1 << second
    touching = abs(one[0] - other[0]) <= 1 and abs(one[1] - other[1]) <= 1
    return touching or dungeon.opens[first] | both == dungeon.opens[second] | both

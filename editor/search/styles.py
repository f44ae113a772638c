"""The best win by some measure, for a dungeon that has a known win.

The play styles are inspired by the procedural personas of Liapis, Holmgård, Yannakakis and
Togelius. Each search yields ever better routes, and says when the last is proven the best.
`best_wins` then breaks ties by fewest moves.
"""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from editor.game.rules import Run, replay
from editor.game.tiles import ENEMIES, MAX_HEALTH, Tile
from editor.search.budget import Budget, NoWin, Spent, Won
from editor.search.dungeon import Dungeon
from editor.search.maximising import Kills, Objective, Treasure, maximising_wins
from editor.search.quickest import Quota, quicker_wins
from editor.search.shortest import shortest_win
from editor.search.survival import find_win

PROVEN, UNPROVEN = "Proven the best.", "The best found; not proven the best."

Improvements = Iterator[tuple[str, bool]]
"""A route, and whether it is proven the best."""
PlayStyle = Callable[[Budget, Dungeon, Run], Improvements]


def fewest_moves(budget: Budget, dungeon: Dungeon, known: Run) -> Improvements:
    if isinstance(shortest := shortest_win(budget, dungeon), Won):
        yield shortest.route, True


def fewest_kills(budget: Budget, dungeon: Dungeon, known: Run) -> Improvements:
    gentler = find_win(budget, dungeon, kills_below=known.kills)
    if gentler is not NoWin.UNDECIDED:
        yield gentler.route if isinstance(gentler, Won) else known.moves, True


def most_kills(budget: Budget, dungeon: Dungeon, known: Run) -> Improvements:
    return _maximised(budget, Kills(dungeon), known.moves, known.kills)


def most_treasure(budget: Budget, dungeon: Dungeon, known: Run) -> Improvements:
    return _maximised(budget, Treasure(dungeon), known.moves, known.treasures)


def _maximised(budget: Budget, objective: Objective, route: str, value: int) -> Improvements:
    with contextlib.suppress(Spent):
        for better in maximising_wins(budget, objective, value):
            route = better or route
            yield route, better is None


def safest(budget: Budget, dungeon: Dungeon, known: Run) -> Improvements:
    grid = dungeon.grid
    while known.lowest_health < MAX_HEALTH:
        safer = find_win(budget, Dungeon(grid, lowest_health=known.lowest_health + 1))
        if safer is NoWin.UNDECIDED:
            return
        if not isinstance(safer, Won):
            break
        known = replay(grid, safer.route)
        yield known.moves, False
    yield known.moves, True


@dataclass(frozen=True, slots=True)
class _Measure:
    title: str
    quota: Callable[[Run], Quota]
    """What a win must do to be as good as this one."""


_MEASURES: dict[PlayStyle, _Measure] = {
    fewest_kills: _Measure("fewest kills", lambda run: Quota(ENEMIES, at_most=run.kills)),
    most_kills: _Measure("most kills", lambda run: Quota(ENEMIES, at_least=run.kills)),
    most_treasure: _Measure(
        "most treasure", lambda run: Quota(frozenset({Tile.TREASURE}), at_least=run.treasures)
    ),
    safest: _Measure("safest low point", lambda run: Quota(lowest_health=run.lowest_health)),
}


@dataclass(frozen=True, slots=True)
class BestWin:
    route: str
    proven: bool
    """This is true if no win is better by the style's measure, even if a shorter one may exist."""
    remark: str


def best_wins(style: PlayStyle, budget: Budget, dungeon: Dungeon, known: Run) -> Iterator[BestWin]:
    """Yields ever better wins: first by the style's measure, and then by fewest moves."""
    if style is fewest_moves:
        for route, _ in style(budget, dungeon, known):
            yield BestWin(route, True, PROVEN)
        return
    measure, route, proven = _MEASURES[style], known.moves, False
    half_proven = f"Proven: the {measure.title}. Fewer moves may exist."
    for route, proven in style(budget.share(0.85), dungeon, known):
        yield BestWin(route, proven, half_proven if proven else UNPROVEN)
    # A proof of the fewest moves is often out of reach, and not worth the whole wait.
    budget = budget.share(0.5) if proven else budget
    with contextlib.suppress(Spent):
        for quicker in _quicker(budget, measure, replay(dungeon.grid, route)):
            if quicker:
                route = quicker
                yield BestWin(route, proven, half_proven if proven else UNPROVEN)
            elif proven:
                yield BestWin(
                    route, True, f"Proven the best: the {measure.title}, then fewest moves."
                )


def _quicker(budget: Budget, measure: _Measure, best: Run) -> Iterator[str | None]:
    """Yields ever shorter wins as good as `best`, then None if no shorter exists. Raises Spent."""
    quota = measure.quota(best)
    dungeon = Dungeon(best.grid, lowest_health=quota.lowest_health)
    shortest = shortest_win(budget.share(0.3), dungeon)
    if isinstance(shortest, Won) and quota.met_by(replay(best.grid, shortest.route)):
        yield shortest.route
        yield None
    else:
        yield from quicker_wins(budget, best.grid, quota, len(best.moves))

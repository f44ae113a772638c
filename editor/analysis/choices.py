"""What a level leaves to the player: its ways to win, and the treasure that none gets."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, replace

from editor.analysis.requirements import straight_walk_wins, unobtainable_treasure
from editor.analysis.ways import Way, ways_to_win
from editor.game.grid import Cell, Grid
from editor.game.pulse import Pulse, keep_going
from editor.game.rules import replay
from editor.game.tiles import Tile
from editor.search.budget import Budget, NoWin, Spent, Won
from editor.search.dungeon import Dungeon
from editor.search.shortest import shortest_win
from editor.search.survival import find_win


@dataclass(frozen=True, slots=True)
class Choices:
    """Describes the different ways in which a level can be won.

    Whatever is None is undecided or has no meaning.
    """

    grid: Grid
    winnable: bool | None = None
    straight_walk_wins: bool | None = None
    ways: tuple[Way, ...] | None = None
    all_ways: bool = False
    """Whether it is proven that there is no other."""
    shortest: str | None = None
    """A shortest win of the whole level. It may take more fights than any way needs."""
    unobtainable_treasure: tuple[Cell, ...] | None = None

    def with_extra_fights(self) -> tuple[int, int] | None:
        """Returns a way's index and how many more fights make it the shortest win, if any do."""
        if not (self.shortest and self.ways) or len(self.shortest) >= len(self.ways[0].route):
            return None
        run = replay(self.grid, self.shortest)
        for index, way in enumerate(self.ways):
            if run.kills > len(way.fights) and all(cell in run.end.taken for cell in way.fights):
                return index, run.kills - len(way.fights)
        return None


def choices(grid: Grid, seconds: float, pulse: Pulse = keep_going) -> Iterator[Choices]:
    """Yields ever fuller results, until all is known or the time runs out."""
    budget = Budget(seconds, pulse=pulse)
    known = Choices(grid, straight_walk_wins=straight_walk_wins(grid))
    yield known
    if not grid.has_ends:
        return
    dungeon = Dungeon(grid)
    win = find_win(budget.share(0.5), dungeon)
    if not isinstance(win, Won):
        if win is NoWin.IMPOSSIBLE:
            treasure = tuple(grid.find(Tile.TREASURE))
            yield replace(
                known, winnable=False, ways=(), all_ways=True, unobtainable_treasure=treasure
            )
        return
    yield (known := replace(known, winnable=True))
    if isinstance(shortest := shortest_win(budget.share(0.2), dungeon), Won):
        win, known = shortest, replace(known, shortest=shortest.route)
    with contextlib.suppress(Spent):
        run = replay(grid, win.route)
        for ways, all_ways in ways_to_win(budget.share(0.5), run, win is shortest):
            yield (known := replace(known, ways=ways, all_ways=all_ways))
    yield replace(known, unobtainable_treasure=unobtainable_treasure(grid, budget))

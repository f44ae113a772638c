"""The shortest win after one tile is painted, reusing what is known of the level as it is.

Tiles can be ordered by harshness so that a route which wins with a harsher tile also wins with a
kinder one, and with no more kills. So a harsher tile changes nothing if a best win goes round it,
and a kinder one changes nothing if it is too far out of the way to be on a win that short.
"""

from dataclasses import dataclass
from itertools import accumulate

from editor.game.grid import Cell, Grid
from editor.game.terrain import UNREACHABLE
from editor.game.tiles import ENEMIES, HEALTH_CHANGE, UNIQUE, Tile
from editor.search.budget import Budget, NoWin, Won
from editor.search.dungeon import Dungeon
from editor.search.shortest import shortest_win
from editor.search.survival import find_win

_STEPS_BEFORE_DOUBT = 200
"""Most wins are found this soon. Only then is it worth asking whether there is one at all."""


@dataclass(frozen=True, slots=True)
class Shortest:
    """Says whether a grid can be won, and by which shortest route.

    Whatever is None is undecided or has no meaning.
    """

    winnable: bool | None = None
    route: str | None = None
    """A shortest win, with the fewest kills of those."""
    kills: int | None = None

    @property
    def moves(self) -> int | None:
        return len(self.route) if self.route else None

    @property
    def decided(self) -> bool:
        return self.winnable is False or self.route is not None


def repainted(grid: Grid, cell: Cell, tile: Tile) -> Grid:
    """Returns the grid with one tile painted. Painting the player or the exit moves it."""
    vacated = grid.find(tile) if tile in UNIQUE else []
    return grid.painted(dict.fromkeys(vacated, Tile.EMPTY) | {cell: tile})


def shortest_of(
    budget: Budget, grid: Grid, winnable: bool | None = None, slack: int = 0
) -> Shortest:
    """Searches a grid with one player and one exit. `slack` is as in `shortest_win`."""
    dungeon = Dungeon(grid)
    first_try = budget if winnable else budget.limited(_STEPS_BEFORE_DOUBT * (1 + slack))
    outcome = shortest_win(first_try, dungeon, slack=slack)
    if outcome is NoWin.UNDECIDED and not winnable:
        win = find_win(budget.share(0.5), dungeon)
        winnable = True if isinstance(win, Won) else None
        outcome = win if win is NoWin.IMPOSSIBLE else shortest_win(budget, dungeon, slack=slack)
    if isinstance(outcome, Won):
        tiles = dungeon.terrain.tiles
        kills = sum(tiles[place] in ENEMIES for place in _trodden(dungeon, outcome.route))
        return Shortest(True, outcome.route, kills)
    return Shortest(False if outcome is NoWin.IMPOSSIBLE else winnable)


class Repainting:
    """One tile, tried on cell after cell of a grid."""

    def __init__(self, grid: Grid, tile: Tile, before: Shortest) -> None:
        self._grid, self._tile, self._before = grid, tile, before
        self._comparable = before.decided and tile not in UNIQUE
        self.slack = 0
        """The best win is this much longer than a straight walk, and so are most after painting."""
        if before.decided:
            self._dungeon = dungeon = Dungeon(grid)
            self.slack = before.moves - dungeon.to_exit[dungeon.start] if before.moves else 0
            self._from_start = dungeon.terrain.distances([dungeon.start])
            self._best = [(before, _trodden(dungeon, before.route))] if before.route else []

    def inferred(self, cell: Cell) -> Shortest | None:
        """Returns the answer if it follows without a search."""
        if not self._comparable:
            return None
        place, harsher = self._dungeon.terrain.place(cell), self._harsher(cell)
        if harsher > 0 and self._before.winnable:
            return next((best for best, trodden in self._best if place not in trodden), None)
        return self._before if harsher >= 0 or self._out_of_the_way(place) else None

    def searched(self, budget: Budget, cell: Cell, winnable: bool | None) -> Shortest:
        """Searches the painted level, which must keep both ends. `winnable` may be known."""
        before = self._before
        if self._comparable and before.winnable and self._harsher(cell) < 0:
            winnable = True
        slack = 0 if self.slack and self._opens_a_shortcut(cell) else self.slack
        after = shortest_of(budget, repainted(self._grid, cell, self._tile), winnable, slack)
        as_good = (after.moves, after.kills) == (before.moves, before.kills)
        if self._comparable and after.route and as_good and self._harsher(cell) > 0:
            self._best.append((after, _trodden(self._dungeon, after.route)))
        return after

    def _harsher(self, cell: Cell) -> int:
        return _harshness(self._tile) - _harshness(self._grid[cell])

    def _opens_a_shortcut(self, cell: Cell) -> bool:
        terrain, to_exit = self._dungeon.terrain, self._dungeon.to_exit
        around = [terrain.place(cell) + step for step in terrain.steps]
        distances = [to_exit[near] for near in around if terrain.tiles[near]]
        return bool(distances) and max(distances) - min(distances) > 2

    def _out_of_the_way(self, place: int) -> bool:
        """Returns whether every win through this place would be longer than the best."""
        terrain = self._dungeon.terrain
        around = [place + step for step in terrain.steps if terrain.tiles[place + step]]
        if len(around) < (1 if self._tile is Tile.POTION else 2):
            return True
        there = 1 + min(self._from_start[near] for near in around)
        onward = 1 + min(self._dungeon.to_exit[near] for near in around)
        return there + onward > (self._before.moves or UNREACHABLE)


def _harshness(tile: Tile) -> int:
    return UNREACHABLE if tile is Tile.SOLID else -HEALTH_CHANGE.get(tile, 0)


def _trodden(dungeon: Dungeon, route: str) -> set[int]:
    steps = dict(zip("LRUD", dungeon.terrain.steps, strict=True))
    return set(accumulate(map(steps.__getitem__, route), initial=dungeon.start))

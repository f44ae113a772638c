"""The sets of fights that are enough for a win, with none to spare.

An enemy is ruled out by making a wall of it. Any further way must do without some fight of each
way that is known, so trying each such choice finds them all.
"""

from collections.abc import Iterator

from editor.game.grid import Cell, Grid
from editor.game.tiles import ENEMIES, Tile
from editor.search.budget import Budget
from editor.search.dungeon import Dungeon
from editor.search.survival import winning_territory
from editor.search.territory import DRINK

Fights = frozenset[Cell]


def without(grid: Grid, enemies: Fights) -> Grid:
    return grid.painted(dict.fromkeys(enemies, Tile.SOLID))


def sufficient_fights(budget: Budget, grid: Grid, preferred: Fights) -> Iterator[Fights]:
    """Yields each set once: first one within `preferred`, which must be enough for a win, and then
    each as unlike those before as can be. Raises Spent."""
    search = _Search(budget, grid)
    fights: Fights | None = search.least(preferred)
    while fights is not None:
        search.known.append(fights)
        yield fights
        fights = search.another()


class _Search:
    def __init__(self, budget: Budget, grid: Grid) -> None:
        self._budget, self._grid = budget, grid
        self._enemies = frozenset(grid.find(*ENEMIES))
        self._hopeless: list[Fights] = []
        self.known: list[Fights] = []

    def _win_without(self, barred: Fights) -> Fights | None:
        """Returns the fights of some win that avoids the barred ones."""
        self._budget.spend(1 + len(self._hopeless) // 16 + len(self._enemies) // 128)
        if any(fewer <= barred for fewer in self._hopeless):
            return None
        for fights in self.known:
            if not fights & barred:
                return fights
        self._budget.spend(len(self._grid.tiles) // 4)
        dungeon = Dungeon(without(self._grid, barred))
        if not (dungeon.connected and (won := winning_territory(self._budget, dungeon))):
            self._hopeless.append(barred)
            return None
        sites = (dungeon.sites[site] for site in won.plan() if site != DRINK)
        return self._enemies.intersection(map(dungeon.terrain.cell, sites))

    def least(self, fights: Fights) -> Fights:
        for enemy in sorted(fights):
            if enemy in fights:
                fewer = self._win_without(self._enemies - fights | {enemy})
                fights = fights if fewer is None else fewer
        return fights

    def another(self) -> Fights | None:
        trials, tried = [Fights()], set[Fights]()
        while trials:
            barred = trials.pop()
            if (fights := self._win_without(barred)) is None:
                continue
            if (same := next((way for way in self.known if way <= fights), None)) is None:
                return self.least(self._most_unlike(barred, fights))
            for enemy in sorted(same):
                more = barred | {enemy}
                if more not in tried and self._win_without(Fights({enemy})) is not None:
                    tried.add(more)
                    trials.append(more)
        return None

    def _most_unlike(self, barred: Fights, fights: Fights) -> Fights:
        for way in self.known:
            barred |= way - fights
        for enemy in sorted(Fights().union(*self.known) - barred):
            other = self._win_without(barred | {enemy}) if enemy in fights else fights
            if other is not None:
                barred, fights = barred | {enemy}, other
        return fights

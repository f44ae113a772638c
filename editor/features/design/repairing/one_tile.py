"""Tries every stroke that what-if can show: each tile on each cell, and each move of an end.

Most strokes are ruled out without a search, by the rules' counts, by the regions that they
touch, or by what `Repainting` infers. The rest are tried outward from the puzzle's route.
"""

from collections.abc import Iterator

from editor.analysis.design_rules import Rule, Verdict, judge, plain_tiles_missing
from editor.features.design.repairing.ranking import BestFix
from editor.features.design.steps import StepBudget
from editor.game.grid import Cell, Grid
from editor.game.rules import MOVES, neighbour
from editor.game.terrain import Terrain, regions
from editor.game.tiles import ENEMIES, UNIQUE, Tile
from editor.search.repainting import Repainting, repainted

_TILES = (Tile.EMPTY, Tile.SOLID, Tile.GOBLIN, Tile.POTION, Tile.OGRE, Tile.TREASURE)
"""Of two fixes that rank alike, the one with the earlier tile is proposed."""
_ENDS = (Tile.PLAYER, Tile.EXIT)


class OneTileScan:
    def __init__(self, best: BestFix, budget: StepBudget, start: Grid | None = None) -> None:
        self._best, self._budget, self._check = best, budget, best.check
        self._measurements, self._level = best.check.measurements, best.check.level
        self._grid = start or self._level.grid
        verdicts = self._check.verdicts(self._grid, budget)
        self._is_winnable = verdicts[Rule.WINNABLE] is Verdict.PASSED
        self._undecided: list[Grid] = []
        self.breaks_a_rule = any(verdicts[rule] is not Verdict.PASSED for rule in self._check.rules)

    def trials(self) -> Iterator[bool]:
        """Yields after each stroke whether it became the best fix. Raises Spent."""
        yield from map(self._offer, self._strokes())
        for grid in self._undecided.copy():
            self._measurements.shortest(grid, self._budget.share(0.25), patient=True)
            yield self._offer(grid)

    def _offer(self, grid: Grid) -> bool:
        budget = self._budget
        if self._scores_first(grid) and not self._measurements.score(grid, budget).passes:
            return False
        improved = self._best.offer(grid, budget)
        if self.breaks_a_rule and self._is_undecided(grid):
            self._undecided.append(grid)
        return improved

    def _scores_first(self, grid: Grid) -> bool:
        """Returns whether the benchmark is likely to reject a stroke sooner than the rules."""
        return self._check.needs_score and (
            not self.breaks_a_rule
            or (self._is_winnable and self._measurements.is_quicker_to_score(grid))
        )

    def _is_undecided(self, grid: Grid) -> bool:
        return (
            self._check.needs_search
            and self._best.tiles_changed(grid) <= self._best.cost
            and self._check.may_pass(judge(grid, self._check.kills))
            and not self._measurements.shortest(grid, self._budget).decided
        )

    def _strokes(self) -> Iterator[Grid]:
        grid, check, locks = self._grid, self._check, self._measurements.locks
        if grid.count(*ENEMIES) + 1 < check.kills:
            return
        if Rule.PLAIN in check.rules and plain_tiles_missing(grid) > 1 + grid.count(*UNIQUE):
            return
        cells = self._cells_worth_painting()
        needs_ends = Rule.ENDS in check.rules or check.needs_search
        if grid.has_ends:
            yield from self._paintings([cell for cell in cells if grid[cell] not in UNIQUE])
        else:
            spots = [cell for cell in cells if grid[cell] in UNIQUE or not needs_ends]
            yield from self._allowed(grid.painted({c: tile}) for c in spots for tile in _TILES)
        for end in _ENDS:
            tiles = 1 + grid.count(end)
            if locks.isdisjoint(grid.find(end)):
                places = (cell for cell in cells if self._best.cost >= tiles)
                yield from self._allowed(repainted(grid, cell, end) for cell in places)

    def _paintings(self, cells: list[Cell]) -> Iterator[Grid]:
        """Yields each painted grid, unless its shortest win is known to fail without a search."""
        grid, budget, check = self._grid, self._budget, self._check
        before = self._measurements.shortest(grid, budget)
        budget.spend(len(_TILES) * len(grid.tiles))
        repaintings = {tile: Repainting(grid, tile, before) for tile in _TILES}
        for cell in cells:
            for tile, repainting in repaintings.items():
                budget.spend()
                known = repainting.inferred(cell)
                fails = known and (known.winnable is False or (known.kills or 0) < check.kills)
                if tile is grid[cell] or (fails and check.needs_search):
                    continue
                if self._counts_allow(painted := grid.painted({cell: tile})):
                    if known:
                        self._measurements.remember(painted, known)
                    yield painted

    def _allowed(self, grids: Iterator[Grid]) -> Iterator[Grid]:
        return filter(self._counts_allow, grids)

    def _counts_allow(self, grid: Grid) -> bool:
        self._budget.spend(4 + len(grid.tiles) // 256)
        verdicts = judge(grid, self._check.kills, region=Verdict.PASSED)
        return grid != self._grid and self._check.may_pass(verdicts)

    def _cells_worth_painting(self) -> list[Cell]:
        """Returns the unlocked cells that can leave one region, those nearest the route first."""
        grid, found = self._grid, regions(self._grid)
        self._budget.spend(2 * len(grid.tiles))
        region_of = {cell: index for index, region in enumerate(found) for cell in region}
        must_join = Rule.REGION in self._check.rules and len(found) > 1
        terrain = Terrain(grid)
        distances = terrain.distances(map(terrain.place, self._best.puzzle.path))

        def is_worth_painting(cell: Cell) -> bool:
            if grid[cell]:
                return not must_join or (len(found), len(found[region_of[cell]])) == (2, 1)
            touched = {region_of.get(neighbour(cell, move)) for move in MOVES} - {None}
            return len(touched) >= (len(found) if must_join else 1)

        def distance(cell: Cell) -> int:
            place = terrain.place(cell)
            return min(distances[place], *(distances[place + step] + 1 for step in terrain.steps))

        unlocked = (cell for cell in grid.cells() if cell not in self._measurements.locks)
        return sorted(filter(is_worth_painting, unlocked), key=distance)

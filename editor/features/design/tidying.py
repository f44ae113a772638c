"""The fixes that need no search: the ends, the regions and the share of plain tiles."""

from collections.abc import Collection

from editor.analysis.connect_regions import walls_to_open
from editor.analysis.design_rules import plain_tiles_missing
from editor.analysis.layout import split_regions
from editor.game.grid import Cell, Grid
from editor.game.terrain import UNREACHABLE, Terrain
from editor.game.tiles import UNIQUE, Tile

_LEAST_MISSED_FIRST = (Tile.TREASURE, Tile.OGRE, Tile.GOBLIN, Tile.POTION)


def with_one_of_each_end(grid: Grid, locks: Collection[Cell]) -> Grid:
    """Leaves one player and one exit, each as far from the other as can be."""
    for tile, other in (Tile.PLAYER, Tile.EXIT), (Tile.EXIT, Tile.PLAYER):
        present = grid.find(tile)
        if len(present) == 1:
            continue
        terrain = Terrain(grid)
        far = terrain.distances(map(terrain.place, grid.find(other)))
        spots = present or [c for c in grid.cells() if c not in locks and grid[c] not in UNIQUE]
        ranks = {
            cell: (cell in locks, grid[cell] != Tile.SOLID, far[terrain.place(cell)] % UNREACHABLE)
            for cell in spots
        }
        if ranks:
            spare = dict.fromkeys((cell for cell in present if cell not in locks), Tile.EMPTY)
            grid = grid.painted(spare | {max(ranks, key=ranks.__getitem__): tile})
    return grid


def joined(grid: Grid, locks: Collection[Cell], fill_up_to: int = 0) -> Grid:
    """Fills in cut-off regions of at most `fill_up_to` tiles, and digs through to the rest."""

    def filled(grid: Grid, largest: int) -> Grid:
        doomed = (
            region
            for region in split_regions(grid)[1]
            if len(region) <= largest and not any(c in locks or grid[c] in UNIQUE for c in region)
        )
        return grid.painted({cell: Tile.SOLID for region in doomed for cell in region})

    grid = filled(grid, fill_up_to)
    grid = grid.painted(dict.fromkeys(walls_to_open(grid, locks), Tile.EMPTY))
    return filled(grid, len(grid.tiles))  # Those that locked walls shut in.


def thinned(grid: Grid, keep: Collection[Cell]) -> Grid:
    if not (missing := plain_tiles_missing(grid)):
        return grid
    spare = [cell for tile in _LEAST_MISSED_FIRST for cell in grid.find(tile) if cell not in keep]
    return grid.painted(dict.fromkeys(spare[:missing], Tile.EMPTY))

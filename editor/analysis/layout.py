"""What is wrong with a level's shape. No search is needed, so this is always up to date."""

from dataclasses import dataclass
from functools import lru_cache

from editor.game.grid import Cell, Grid
from editor.game.terrain import regions
from editor.game.tiles import Tile
from editor.game.words import counted


@dataclass(frozen=True, slots=True)
class Flaw:
    """A sentence, and the tiles that it is about."""

    text: str
    cells: tuple[Cell, ...] = ()


@lru_cache(maxsize=8)
def split_regions(grid: Grid) -> tuple[tuple[Cell, ...], tuple[tuple[Cell, ...], ...]]:
    """Returns the main region (the player's, or else the largest) and those cut off from it."""
    found = regions(grid)
    players = grid.find(Tile.PLAYER)[:1]
    main = max(
        found, key=lambda region: (any(p in region for p in players), len(region)), default=()
    )
    return main, tuple(region for region in found if region is not main)


def exit_walled_off(grid: Grid) -> bool:
    return grid.has_ends and grid.find(Tile.EXIT)[0] not in split_regions(grid)[0]


def count_flaw(grid: Grid, tile: Tile) -> Flaw | None:
    """Returns a flaw unless there is exactly one of this tile, the player or the exit."""
    places = tuple(grid.find(tile))
    if not places:
        return Flaw(f"There is no {tile.label}")
    if len(places) > 1:
        return Flaw(f"There are {counted(len(places), tile.label)}; keep one", places)
    return None


def region_flaw(grid: Grid) -> Flaw | None:
    main, cut_off = split_regions(grid)
    if not main:
        return Flaw("Every tile is solid")
    if not cut_off:
        return None
    cells = tuple(cell for region in cut_off for cell in region)
    if exit_walled_off(grid):
        others = f", with {counted(len(cut_off) - 1, 'more region')}" if len(cut_off) > 1 else ""
        return Flaw(f"The exit is walled off{others}", cells)
    verb = "is" if len(cut_off) == 1 else "are"
    return Flaw(f"{counted(len(cut_off), 'region')} {verb} cut off", cells)


@lru_cache(maxsize=8)
def layout_flaws(grid: Grid) -> tuple[Flaw, ...]:
    """Returns everything that keeps the benchmark from running its solver."""
    flaws = count_flaw(grid, Tile.PLAYER), count_flaw(grid, Tile.EXIT), region_flaw(grid)
    return tuple(flaw for flaw in flaws if flaw)

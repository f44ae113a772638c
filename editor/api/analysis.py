"""Says what a level requires of a player, and what painting one more tile would change."""

from typing import Any

from editor.analysis.requirements import requirements_of
from editor.analysis.what_if import what_ifs
from editor.api import arguments
from editor.game.grid import Cell, Grid
from editor.game.tiles import UNIQUE, Tile
from editor.search.repainting import Shortest


def analyse(content: Any, seconds: float = 2) -> dict[str, Any]:
    """Returns `straight_walk_wins`, `unobtainable_treasure`, `needed`, `traps`, `order` and more.

    `difficulty` is an estimate from 0 to 1, and the others are exact. A field that was not
    decided in time, or has no meaning, is None.
    """
    return requirements_of(Grid.from_rows(content), arguments.seconds(seconds)).fields()


def what_if(content: Any, tile: int, seconds: float = 10) -> list[list[dict[str, Any] | None]]:
    """Returns `winnable`, `shortest_moves` and `shortest_kills` with `tile` on each cell in turn.

    Painting the player or the exit moves it, and their own cells are None. A field that was not
    decided in time, or has no meaning, is None.
    """
    grid = Grid.from_rows(content)
    painted = Tile(arguments.whole("tile", tile, 0, len(Tile) - 1))
    for result in what_ifs(grid, 0, painted, arguments.seconds(seconds)):
        effects = result.cells

    def fields(cell: Cell) -> dict[str, Any] | None:
        if grid[cell] in UNIQUE:
            return None
        after = effects[cell].shortest if cell in effects else Shortest()
        return {
            "winnable": after.winnable,
            "shortest_moves": after.moves,
            "shortest_kills": after.kills,
        }

    return [[fields((x, y)) for x in range(grid.width)] for y in range(grid.height)]

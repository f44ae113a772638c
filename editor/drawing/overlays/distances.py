"""Shows each tile's distance from the start or to the exit, ignoring fights."""

from functools import lru_cache, partial

from editor.drawing import board, marks
from editor.drawing.camera import View
from editor.drawing.legend import Key
from editor.drawing.overlays.overlay import BoardFacts, Overlay
from editor.drawing.painter import Painter
from editor.game.grid import Cell, Grid
from editor.game.terrain import UNREACHABLE, Terrain
from editor.game.tiles import Tile


@lru_cache(maxsize=2)
def _distances(grid: Grid, tile: Tile) -> tuple[dict[Cell, int], dict[Cell, float]]:
    terrain = Terrain(grid)
    found = terrain.distances(map(terrain.place, grid.find(tile)))
    moves = {terrain.cell(at): far for at, far in enumerate(found) if far < UNREACHABLE}
    farthest = max([1, *moves.values()])
    return moves, {cell: 1 - far / farthest for cell, far in moves.items()}


def _distance(painter: Painter, view: View, facts: BoardFacts, tile: Tile) -> list[Key]:
    moves, nearness = _distances(facts.grid, tile)
    marks.draw_scale(painter, view, nearness)
    board.draw_sprites(painter.surface, view, facts.grid)
    marks.draw_numbers(painter, view, moves)
    label = f"far to near, in moves, fights aside; at most {max(moves.values(), default=0)}"
    return [Key("scale", painter.theme.route, label if moves else f"there is no {tile.label}")]


FROM_START = Overlay("from-start", "Distance from the start", partial(_distance, tile=Tile.PLAYER))
TO_EXIT = Overlay("to-exit", "Distance to the exit", partial(_distance, tile=Tile.EXIT))

"""Playing a level by hand. The level itself is never touched."""

from editor.game.grid import Cell, Grid
from editor.game.rules import Status, replay
from editor.game.terrain import Terrain
from editor.game.tiles import Tile
from editor.search.walking import safe_walk


class Playtest:
    def __init__(self, grid: Grid) -> None:
        self.run = replay(grid)
        self.planned = ""
        """The rest of a walk to a clicked tile."""

    @property
    def over(self) -> bool:
        return self.run.end.status is not Status.RUNNING

    def move(self, move: str) -> Tile:
        """What the hero met. Walking into a wall is not counted as a move."""
        moved = self.run.then(move)
        if moved.events[-1] is not Tile.SOLID:
            self.run = moved
        return moved.events[-1]

    def rewind(self, moves: int) -> None:
        """Back to when this many moves had been made."""
        self.run, self.planned = self.run.until(max(0, moves)), ""

    def way_to(self, cell: Cell) -> str:
        """Through no fight, potion or exit but the one on that tile. Empty if there is none."""
        here, terrain = self.run.end, Terrain(self.run.grid)
        if self.over or cell == here.position or self.run.grid[cell] is Tile.SOLID:
            return ""
        cleared = set(map(terrain.place, here.taken))
        way = safe_walk(terrain, terrain.place(here.position), {terrain.place(cell)}, cleared)
        return terrain.moves(way or [])

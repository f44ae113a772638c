"""Playing a level by hand. The level itself is never touched."""

from editor.game.grid import Grid
from editor.game.rules import replay
from editor.game.tiles import Tile


class Playtest:
    def __init__(self, grid: Grid) -> None:
        self.run = replay(grid)

    def move(self, move: str) -> Tile:
        """What the hero met. Walking into a wall is not counted as a move."""
        moved = self.run.then(move)
        if moved.events[-1] is not Tile.SOLID:
            self.run = moved
        return moved.events[-1]

    def rewind(self, moves: int) -> None:
        """Back to when this many moves had been made."""
        self.run = self.run.until(max(0, moves))

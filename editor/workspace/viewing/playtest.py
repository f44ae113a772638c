"""Holds the user's play of a level, which never changes the level itself."""

from editor.game.cell_set import CellSet
from editor.game.grid import Cell, Grid
from editor.game.rules import UNDO, Run, State, Status, neighbour, replay
from editor.game.terrain import Terrain
from editor.game.tiles import HEALTH_CHANGE, ITEMS, Tile
from editor.search.walking import cheapest_walk, safe_ground


def can_start_on(grid: Grid, cell: Cell) -> bool:
    return grid[cell] not in (Tile.SOLID, Tile.EXIT)


def way_to(run: Run, cell: Cell) -> str:
    """Returns the moves on to a cell, or "" if a wall, enemy, potion or exit is in between."""
    here, terrain = run.end, Terrain(run.grid)
    if here.status is not Status.RUNNING or cell == here.position or run.grid[cell] is Tile.SOLID:
        return ""
    ground = safe_ground(terrain, map(terrain.place, here.taken))
    way = cheapest_walk(terrain, [terrain.place(here.position)], {terrain.place(cell)}, ground)
    return terrain.moves(way)


class Playtest:
    """Tracks the moves on a level, which must have exactly one player."""

    def __init__(self, grid: Grid) -> None:
        self.run = replay(grid)
        self.planned = ""
        """These moves remain of a walk to a clicked tile."""
        self.origin: tuple[Cell, int] | None = None
        """If set, the hero starts on this cell with this health."""
        self.log = ""
        """The log holds every move and undo since the last start."""
        self._intended = ""
        """This keeps moves that an edit cut off, so that undoing the edit restores them."""

    @property
    def over(self) -> bool:
        return self.run.end.status is not Status.RUNNING

    @property
    def moves_cut(self) -> int:
        """Returns how many moves an edit has made impossible."""
        return len(self._intended) - len(self.run.moves)

    def follow(self, grid: Grid) -> None:
        """Replays the moves on an edited level, as far as they are still possible."""
        if grid != self.run.grid:
            run = self._fresh(grid).then(self._intended)
            self.run, self.planned = run.until(min([run.moves_played, *run.bumps])), ""

    def _fresh(self, grid: Grid) -> Run:
        if not (self.origin and can_start_on(grid, self.origin[0])):
            return replay(grid)
        cell, health = self.origin
        taken = CellSet([cell] if grid[cell] in ITEMS else [])
        return Run(grid, "", (State(cell, health, taken),), ())

    def start(self, moves: str = "", origin: tuple[Cell, int] | None = None) -> None:
        self.origin, self.planned, self.log = origin, "", ""
        self.run, self._intended = self._fresh(self.run.grid), ""
        for move in moves:
            self.move(move)

    def is_harmless(self, move: str) -> bool:
        """Returns whether the move meets no wall, enemy or potion."""
        cell = neighbour(self.run.end.position, move)
        tile = self.run.grid[cell]
        return tile is not Tile.SOLID and (tile not in HEALTH_CHANGE or cell in self.run.end.taken)

    def move(self, move: str) -> Tile:
        """Makes a move, and returns the tile that the hero met. Hitting a wall is no move."""
        moved = self.run.then(move)
        if moved.events[-1] is not Tile.SOLID:
            self.run, self._intended, self.log = moved, moved.moves, self.log + move
        return moved.events[-1]

    def rewind(self, moves: int) -> None:
        """Undoes all but the first `moves` moves."""
        earlier = self.run.until(max(0, moves))
        self.log += UNDO * (len(self.run.moves) - len(earlier.moves))
        self.run, self._intended, self.planned = earlier, earlier.moves, ""

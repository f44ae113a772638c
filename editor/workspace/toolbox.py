"""The chosen tool and tile, and the gesture that they are making."""

from enum import StrEnum

from editor.game.grid import Cell, Grid
from editor.game.tiles import UNIQUE, Tile
from editor.workspace.document import Document
from editor.workspace.tools import Brush, Drag, Gesture, Place


class Tool(StrEnum):
    BRUSH = "brush"
    ERASE = "erase"
    PICK = "pick"


class Toolbox:
    def __init__(self) -> None:
        self.tool = Tool.BRUSH
        self.tile = Tile.SOLID
        self._active: tuple[Document, Gesture] | None = None
        self._cell: Cell = (0, 0)

    @property
    def busy(self) -> bool:
        return self._active is not None

    def choose_tool(self, tool: Tool) -> None:
        self.tool = tool

    def choose_tile(self, tile: Tile) -> None:
        self.tile = tile
        if self.tool in (Tool.ERASE, Tool.PICK):
            self.tool = Tool.BRUSH

    def press(
        self, document: Document, cell: Cell, erase: bool = False, pick: bool = False
    ) -> None:
        grid = document.level.grid
        if not erase and (pick or self.tool is Tool.PICK):
            if cell in grid:
                self.choose_tile(grid[cell])
        elif gesture := self._gesture(grid, cell, erase or self.tool is Tool.ERASE):
            self._active, self._cell = (document, gesture), cell
            document.draft = gesture.reach(cell)

    def _gesture(self, grid: Grid, cell: Cell, erase: bool) -> Gesture | None:
        if erase:
            return Brush(grid, Tile.EMPTY, cell)
        if self.tile in UNIQUE and cell not in grid:
            return None
        paint = Place(grid, self.tile) if self.tile in UNIQUE else Brush(grid, self.tile, cell)
        return Drag(grid, cell, paint) if grid[cell] in UNIQUE else paint

    def move(self, cell: Cell) -> None:
        if self._active and cell != self._cell:
            document, gesture = self._active
            document.draft, self._cell = gesture.reach(cell), cell

    def release(self) -> None:
        if self._active:
            (document, gesture), self._active = self._active, None
            document.commit_grid(gesture.release(self._cell), gesture.label)

    def cancel(self) -> None:
        if self._active:
            self._active[0].draft, self._active = None, None

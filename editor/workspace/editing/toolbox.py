"""Holds the chosen tool and tile, the selection, and the gesture in progress."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial

from editor.game.grid import Cell
from editor.game.level import Level
from editor.game.tiles import UNIQUE, Tile
from editor.game.transforms import TURNS
from editor.workspace.editing import gestures
from editor.workspace.editing.document import Document
from editor.workspace.editing.gestures import Brush, Drag, Gesture, Place, Shape, Stretch
from editor.workspace.editing.pinning import Pinning
from editor.workspace.editing.selection import Selection


class Tool(StrEnum):
    BRUSH = "brush"
    LINE = "line"
    RECTANGLE = "rectangle"
    BLOCK = "block"
    FILL = "fill"
    ERASE = "erase"
    PICK = "pick"
    SELECT = "select"
    LOCK = "lock"
    PIN = "pin"


_SHAPES: dict[Tool, Shape] = {
    Tool.LINE: gestures.line_cells,
    Tool.RECTANGLE: gestures.rectangle_cells,
    Tool.BLOCK: gestures.block_cells,
}
_PAINTING = {Tool.BRUSH, Tool.FILL, *_SHAPES}


@dataclass
class _Selecting(Gesture):
    at: Callable[[Cell], Selection]
    show: Callable[[Selection], Level]

    def reach(self, cell: Cell) -> Level:
        return self.show(self.at(cell))


class Toolbox:
    def __init__(self) -> None:
        self.tool = Tool.BRUSH
        self.tile = Tile.SOLID
        self.mirrors: set[str] = set()
        """Painting is repeated under each of these flips, which are keys of TURNS."""
        self._selected: tuple[Selection, Level] | None = None
        self.gesture: Gesture | None = None
        self._document: Document | None = None
        self._cell: Cell = (0, 0)

    @property
    def paints(self) -> Tile:
        return Tile.EMPTY if self.tool is Tool.ERASE else self.tile

    def grabs(self, tile: Tile, moving: bool = False) -> bool:
        """Returns whether a stroke that starts on this tile moves it instead of painting."""
        return tile > Tile.EMPTY and (moving or (self.tool is Tool.BRUSH and tile == self.tile))

    def lock_selection(self, document: Document) -> None:
        """Locks the selected cells, or unlocks them if they are all locked already."""
        if selection := self.selection(document):
            level, cells = document.level, set(selection.tiles)
            if cells <= level.locks:
                document.commit(replace(level, locks=level.locks - cells), "unlock")
            else:
                document.commit(replace(level, locks=level.locks | cells), "lock")
            self.select(Selection.of(document.level, min(cells), max(cells)))

    def choose_tool(self, tool: Tool) -> None:
        self.tool = tool
        self.deselect()

    def choose_tile(self, tile: Tile) -> None:
        self.tile = tile
        if self.tool not in _PAINTING:
            self.choose_tool(Tool.BRUSH)

    def selection(self, document: Document) -> Selection | None:
        """Returns the selection, or None if something else has changed the level since."""
        if self._selected and document.shows(self._selected[1]):
            return self._selected[0]
        return None

    def select(self, selection: Selection) -> Level:
        """Makes this the selection, and returns the level with its tiles painted in."""
        self.tool, self._selected = Tool.SELECT, (selection, selection.level)
        return self._selected[1]

    def deselect(self) -> None:
        self._selected = None

    def press(
        self,
        document: Document,
        cell: Cell,
        erase: bool = False,
        pick: bool = False,
        moving: bool = False,
    ) -> None:
        """Begins a gesture. With `moving`, it moves a sprite, whatever tool and tile are chosen."""
        if moving and not erase:
            if cell in document.grid and self.grabs(tile := document.grid[cell], moving):
                self._start(Drag(f"move {tile.label}", document.level, cell), document, cell)
        elif not erase and (pick or self.tool is Tool.PICK):
            if cell in document.grid:
                self.choose_tile(document.grid[cell])
        elif gesture := self._begin(document, cell, erase):
            self._start(gesture, document, cell)

    def _start(self, gesture: Gesture, document: Document, cell: Cell) -> None:
        self.gesture, self._document, self._cell = gesture, document, cell
        document.draft = gesture.reach(cell)

    def _begin(self, document: Document, cell: Cell, erase: bool) -> Gesture | None:
        level, tool = document.level, self.tool
        if tool is Tool.SELECT:
            return self._begin_selecting(document, cell, erase)
        if tool is Tool.PIN:
            return Pinning("unpin" if erase else "pin", level, cell, erase)
        if tool is Tool.LOCK:
            locking = not erase and cell not in level.locks
            return Brush("lock" if locking else "unlock", level, partial(self._lock, locking), cell)
        tile = Tile.EMPTY if erase else self.paints
        label, ink = f"paint {tile.label}", partial(self._paint, tile)
        if cell not in level.grid and (tile in UNIQUE or tool not in (Tool.BRUSH, Tool.ERASE)):
            return None
        if tile in UNIQUE:
            gesture: Gesture = Place(f"place {tile.label}", level, tile)
        elif tool is Tool.FILL:
            gesture = Stretch(
                "fill", level, ink, lambda _, at: gestures.flood_cells(level.grid, at), cell
            )
        elif tool in _SHAPES:
            gesture = Stretch(f"draw {tool}", level, ink, _SHAPES[tool], cell)
        else:
            gesture = Brush(label, level, ink, cell)
        if not erase and self.grabs(level.grid[cell]):
            return Drag(f"move {tile.label}", level, cell, gesture)
        return gesture

    def _begin_selecting(self, document: Document, start: Cell, cancel: bool) -> Gesture | None:
        held, level = self.selection(document), document.level
        if cancel or start not in document.grid:
            self.deselect()
            return None
        if not held or start not in held:
            return _Selecting("select", level, partial(Selection.of, level, start), self.select)
        dx, dy = held.corner[0] - start[0], held.corner[1] - start[1]
        return _Selecting(
            "move", level, lambda at: held.moved_to((at[0] + dx, at[1] + dy)), self.select
        )

    def mirrored(self, cells: Iterable[Cell], size: tuple[int, int]) -> set[Cell]:
        spread = set(cells)
        for flip in self.mirrors:
            spread |= {TURNS[flip](cell, size) for cell in spread}
        return spread

    def _paint(self, tile: Tile, level: Level, cells: Iterable[Cell]) -> Level:
        return gestures.repainted(level, dict.fromkeys(self.mirrored(cells, level.grid.size), tile))

    def _lock(self, locking: bool, level: Level, cells: Iterable[Cell]) -> Level:
        inside = {cell for cell in self.mirrored(cells, level.grid.size) if cell in level.grid}
        return replace(level, locks=level.locks | inside if locking else level.locks - inside)

    def move(self, cell: Cell) -> None:
        if self.gesture and self._document and cell != self._cell:
            self._document.draft, self._cell = self.gesture.reach(cell), cell

    def release(self) -> None:
        gesture, document = self.gesture, self._document
        self.gesture = self._document = None
        if gesture and document:
            level = gesture.release(self._cell)  # This may change the gesture's label.
            document.commit(level, gesture.label)

    def cancel(self) -> None:
        if self._document:
            self._document.draft = None
        self.gesture = self._document = None
        self.deselect()

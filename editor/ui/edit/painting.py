"""Turning the pointer and the editing keys into gestures."""

from functools import partial

import pygame
from pygame import Event

from editor.drawing import editing, marks
from editor.drawing.camera import View
from editor.drawing.legend import Key
from editor.drawing.painter import Painter
from editor.game.grid import Cell
from editor.game.rules import MOVES, neighbour
from editor.game.tiles import HEALTH_CHANGE, UNIQUE, Tile
from editor.ui.common.context import Context
from editor.ui.kit import keys
from editor.ui.kit.commands import Command
from editor.workspace.editing.gestures import Brush, Place, nearest_inside
from editor.workspace.editing.layers import NO_PINS_ON_A_STEP, Layer
from editor.workspace.editing.toolbox import Tool, Toolbox

_TOOLS = {
    Tool.BRUSH: ("Brush", "B"),
    Tool.LINE: ("Line", "L"),
    Tool.RECTANGLE: ("Rectangle", "R"),
    Tool.BLOCK: ("Filled rectangle", "Shift+R"),
    Tool.FILL: ("Fill", "F"),
    Tool.ERASE: ("Erase", "E"),
    Tool.PICK: ("Pick a tile", "I"),
    Tool.SELECT: ("Select and move", "M"),
    Tool.LOCK: ("Lock tiles, or the selection, against proposals", "K"),
    Tool.PIN: ("Pin an intention: needed, a trap, or before another", "P"),
}
_MIRRORS = {
    "x": ("flip across", "Mirror left and right"),
    "y": ("flip down", "Mirror top and bottom"),
}
_ARROWS = {"L": "Left", "R": "Right", "U": "Up", "D": "Down"}
_PAN_PIXELS = 48


class Painting:
    def __init__(self, context: Context) -> None:
        self._context = context
        self.toolbox = Toolbox()
        self._button: int | None = None
        self._cursor: Cell | None = None

    @property
    def cursor(self) -> Cell | None:
        """Returns the keyboard's cursor, while it is in use."""
        return nearest_inside(self._context.document.grid, self._cursor) if self._cursor else None

    def commands(self) -> list[Command]:
        toolbox, command = self.toolbox, partial(Command, mode="edit")
        live = partial(command, during_gesture=True)

        def chosen(tool: Tool) -> bool:
            return toolbox.tool is tool

        def flip(name: str) -> None:
            toolbox.mirrors ^= {name}

        def mirrored(name: str) -> bool:
            return name in toolbox.mirrors

        return [
            *(
                command(
                    f"tool.{tool}",
                    title,
                    partial(self._choose_tool, tool),
                    (key,),
                    tool,
                    checked=partial(chosen, tool),
                )
                for tool, (title, key) in _TOOLS.items()
            ),
            *(
                command(
                    f"tile.{tile.label}",
                    f"Paint {tile.label}",
                    partial(toolbox.choose_tile, tile),
                    (str(tile.value),),
                )
                for tile in Tile
            ),
            *(
                command(
                    f"mirror.{axis}",
                    title,
                    partial(flip, name),
                    (f"Shift+{axis.upper()}",),
                    f"mirror_{axis}",
                    checked=partial(mirrored, name),
                )
                for axis, (name, title) in _MIRRORS.items()
            ),
            live("cursor.use", "Show the cursor; use the tool", self._use_tool, ("Enter",)),
            *(
                live(
                    f"arrow.{key.lower()}",
                    f"Cursor, selection or view {key.lower()}",
                    partial(self._arrow, move),
                    (key,),
                    repeats=True,
                )
                for move, key in _ARROWS.items()
            ),
            *(
                live(
                    f"stroke.{key.lower()}",
                    f"Draw {key.lower()} with the cursor",
                    partial(self._stroke, move),
                    (f"Shift+{key}",),
                    repeats=True,
                )
                for move, key in _ARROWS.items()
            ),
            live(
                "gesture.cancel",
                "Cancel; deselect; hide the cursor",
                self._back_out,
                ("Esc",),
                enabled=self._can_back_out,
            ),
        ]

    def _choose_tool(self, tool: Tool) -> None:
        document = self._context.document
        if tool is Tool.LOCK and self.toolbox.selection(document):
            self.toolbox.lock_selection(document)
        else:
            self.toolbox.choose_tool(tool)

    def _can_back_out(self) -> object:
        return (
            self._cursor or self.toolbox.gesture or self.toolbox.selection(self._context.document)
        )

    def _back_out(self) -> None:
        if not self.toolbox.gesture and not self.toolbox.selection(self._context.document):
            self._cursor = None
        self.toolbox.cancel()

    def _show_cursor(self) -> Cell:
        grid = self._context.document.grid
        self._cursor = (
            self.cursor or self._context.board.hovered or (grid.width // 2, grid.height // 2)
        )
        return self._cursor

    def _use_tool(self) -> None:
        """Applies the tool at the cursor or, if it needs two points, sets one of them."""
        toolbox = self.toolbox
        if toolbox.gesture:
            toolbox.release()
        elif self.cursor:
            toolbox.press(self._context.document, self.cursor)
            if toolbox.tool is Tool.FILL or isinstance(toolbox.gesture, Brush | Place):
                toolbox.release()
        elif toolbox.selection(self._context.document):
            toolbox.deselect()
        else:
            self._show_cursor()

    def _stroke(self, move: str) -> None:
        cell = self._show_cursor()
        if not self.toolbox.gesture:
            self._button = None
            self.toolbox.press(self._context.document, cell)
        self._move_cursor(cell, move)

    def _arrow(self, move: str) -> None:
        document, toolbox = self._context.document, self.toolbox
        if self.cursor:
            if isinstance(toolbox.gesture, Brush):
                toolbox.release()
            self._move_cursor(self.cursor, move)
        elif not toolbox.gesture and (selection := toolbox.selection(document)):
            moved = selection.moved_to(neighbour(selection.corner, move))
            document.commit(toolbox.select(moved), "move")
        else:
            self._context.board.pan((-MOVES[move][0] * _PAN_PIXELS, -MOVES[move][1] * _PAN_PIXELS))

    def _move_cursor(self, cell: Cell, move: str) -> None:
        self._cursor = nearest_inside(self._context.document.grid, neighbour(cell, move))
        self.toolbox.move(self._cursor)
        self._context.board.reveal(self._cursor)

    def handle(self, event: Event) -> None:
        board, toolbox = self._context.board, self.toolbox
        if event.type == pygame.MOUSEBUTTONDOWN and board.pointer:
            if self._cursor:
                self._cursor = None
                toolbox.release()
            if not toolbox.gesture:
                self._button = event.button
                toolbox.press(
                    self._context.document,
                    board.view.cell_at(event.pos),
                    erase=event.button == pygame.BUTTON_RIGHT,
                    pick=bool(pygame.key.get_mods() & pygame.KMOD_ALT),
                    moving=keys.control_held(),
                )
        elif event.type == pygame.MOUSEMOTION and not self._cursor:
            toolbox.move(board.view.cell_at(event.pos))
        elif (
            event.type == pygame.MOUSEBUTTONUP and event.button == self._button and not self._cursor
        ):
            toolbox.move(board.view.cell_at(event.pos))
            toolbox.release()

    def advice(self) -> str:
        if self.cursor:
            return "Arrows move the cursor, Enter uses the tool, Shift+arrows draw. Esc hides it."
        if self.toolbox.tool is Tool.SELECT:
            return "Drag to select, then to move. X and Y flip, Z rotates, K locks, Delete clears."
        if self.toolbox.tool is Tool.PIN:
            document, cell = self._context.document, self._context.board.hovered
            if (
                cell
                and document.grid[cell] in HEALTH_CHANGE
                and document.own.grid[cell] not in HEALTH_CHANGE
            ):
                return NO_PINS_ON_A_STEP
            return (
                "Click an item: needed, a trap, or both. Drag to a later one. Right click unpins."
            )
        if self.toolbox.tool is Tool.LOCK:
            return "Fixes and suggestions leave locked tiles alone. Click one again to unlock it."
        if (step := self._context.document.step) is not None:
            if self._context.document.layer is Layer.STEP:
                return f"You are painting step {step + 1} alone. T switches to the level."
            return "You are painting the level, which every step shows. T switches to this step."
        return keys.shown("Left paints, right erases, Ctrl+drag moves a sprite, Alt+click picks.")

    def _draw_layers(self, painter: Painter, view: View) -> list[Key]:
        """Marks the tiles of the lesson's step on show, and which layer a stroke goes to."""
        document = self._context.document
        on_step = document.layer is Layer.STEP
        return editing.draw_step_tiles(
            painter, view, document.own.grid, document.step_tiles, on_step
        )

    def draw(self, painter: Painter, view: View, paints: bool = True) -> list[Key]:
        """Draws the marks of editing, and returns those that the legend explains.

        Without `paints`, a click is known to do something else, so the brush is not previewed.
        """
        legend = self._draw_layers(painter, view)
        self._draw_tool(painter, view, paints)
        return legend

    def _draw_tool(self, painter: Painter, view: View, paints: bool) -> None:
        """Draws the locks, the selection, and what a click would do."""
        document, toolbox, theme = self._context.document, self.toolbox, painter.theme
        editing.draw_locks(painter, view, document.shown.locks)
        editing.draw_mirror_lines(painter, view, document.grid, toolbox.mirrors)
        if selection := toolbox.selection(document):
            editing.draw_selection(painter, view, selection.corner, selection.patch.size)
        if (cell := self.cursor or self._context.board.hovered) is None:
            return
        tool = toolbox.tool
        grabs = (
            keys.control_held() or toolbox.grabs(document.grid[cell]) or not (paints or self.cursor)
        )
        if not (toolbox.gesture or grabs or tool in (Tool.PICK, Tool.SELECT, Tool.LOCK, Tool.PIN)):
            tile = toolbox.paints
            cells = {cell} if tile in UNIQUE else toolbox.mirrored([cell], document.grid.size)
            editing.draw_brush_preview(painter, view, list(cells), tile)
        marks.outline(
            painter, view, [cell], theme.route if grabs or self.cursor else theme.on_board
        )

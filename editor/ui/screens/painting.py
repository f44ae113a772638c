"""Turning the pointer and the editing keys into gestures."""

from functools import partial

import pygame
from pygame import Event

from editor.drawing import marks, sprites
from editor.drawing.camera import View
from editor.drawing.painter import Painter
from editor.game.tiles import UNIQUE, Tile
from editor.ui.commands import Command
from editor.ui.context import Context
from editor.workspace.toolbox import Tool, Toolbox

_TOOL_KEYS = {Tool.BRUSH: "B", Tool.ERASE: "E", Tool.PICK: "I"}
_ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
_PAN_PIXELS = 48
_GHOST_ALPHA = 130


class Painting:
    def __init__(self, context: Context) -> None:
        self._context = context
        self.toolbox = Toolbox()
        self._button: int | None = None

    def commands(self) -> list[Command]:
        toolbox, context = self.toolbox, self._context
        command = partial(Command, mode="edit")

        def chosen(tool: Tool) -> bool:
            return toolbox.tool is tool

        tools = [
            command(
                f"tool.{tool}",
                tool.title(),
                partial(toolbox.choose_tool, tool),
                (key,),
                icon=tool,
                checked=partial(chosen, tool),
            )
            for tool, key in _TOOL_KEYS.items()
        ]
        tiles = [
            command(
                f"tile.{tile.label}",
                f"Paint {tile.label}",
                partial(toolbox.choose_tile, tile),
                (str(tile.value),),
            )
            for tile in Tile
        ]
        pans = [
            command(
                f"pan.{key.lower()}",
                f"Pan {key.lower()}",
                partial(context.board.pan, (-dx * _PAN_PIXELS, -dy * _PAN_PIXELS)),
                (key,),
                repeats=True,
                during_gesture=True,
            )
            for key, (dx, dy) in _ARROWS.items()
        ]
        cancel = command(
            "gesture.cancel",
            "Cancel the stroke",
            toolbox.cancel,
            ("Esc",),
            enabled=lambda: toolbox.busy,
            during_gesture=True,
        )
        return [*tools, *tiles, *pans, cancel]

    def handle(self, event: Event) -> None:
        board = self._context.board
        if event.type == pygame.MOUSEBUTTONDOWN and board.pointer and not self.toolbox.busy:
            self._button = event.button
            self.toolbox.press(
                self._context.document,
                board.view.cell_at(event.pos),
                erase=event.button == pygame.BUTTON_RIGHT,
                pick=bool(pygame.key.get_mods() & pygame.KMOD_ALT),
            )
        elif event.type == pygame.MOUSEMOTION:
            self.toolbox.move(board.view.cell_at(event.pos))
        elif event.type == pygame.MOUSEBUTTONUP and event.button == self._button:
            self.toolbox.move(board.view.cell_at(event.pos))
            self.toolbox.release()

    def draw(self, painter: Painter, view: View) -> None:
        """What a click would do, at the pointer."""
        cell, toolbox = self._context.board.hovered, self.toolbox
        if cell is None:
            return
        grabs = self._context.document.grid[cell] in UNIQUE and toolbox.tool is Tool.BRUSH
        if not (toolbox.busy or grabs or toolbox.tool is Tool.PICK):
            tile = Tile.EMPTY if toolbox.tool is Tool.ERASE else toolbox.tile
            ghost = sprites.swatch(tile, view.tile).copy()
            ghost.set_alpha(_GHOST_ALPHA)
            marks.stamp(painter, view, [cell], ghost)
        marks.outline(
            painter, view, [cell], painter.theme.accent if grabs else painter.theme.on_board
        )

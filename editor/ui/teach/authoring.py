"""Writing a lesson from the window: a step is the view on screen, and a caption."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from editor.drawing import board, marks
from editor.drawing.camera import View
from editor.drawing.sprites import size_within
from editor.game.errors import InputError
from editor.game.grid import Cell, Grid
from editor.game.level import Step
from editor.game.words import counted
from editor.solvers.table import BY_NAME
from editor.ui.common.context import Context
from editor.ui.common.screen import Screen
from editor.ui.kit.column import Column, cut_right
from editor.ui.kit.commands import Command
from editor.ui.kit.controls import Controls, Spot
from editor.ui.kit.dialog import Dialog, draw_buttons, draw_frame
from editor.ui.kit.message import MessageDialog, sentence
from editor.ui.teach.lessons import Teaching
from editor.workspace.steps import Cue


class StepDialog(Dialog):
    first_entry = "caption"

    def __init__(
        self, title: str, text: str, cue: Cue, grid: Grid, done: Callable[[Step], None]
    ) -> None:
        self._title, self._text, self._cue, self._grid, self._done = title, text, cue, grid, done
        self._stop, self._tiles = cue.stop, cue.tiles

    def accept(self) -> None:
        if self._text.strip():
            self.close()
            self._done(self._cue.as_step(self._text.strip()))

    def window_closing(self) -> None:
        self.accept()

    def press(self, chord: str) -> None:
        super().press(chord.removeprefix("Ctrl+"))

    def _change(self, **changes: Any) -> None:
        self._cue = replace(self._cue, **changes)

    def _point_at(self, cell: Cell) -> None:
        self._change(point=tuple(sorted({*self._cue.point} ^ {cell})))

    def draw(self, controls: Controls) -> None:
        body, row = draw_frame(controls, self._title, 760, 420)
        self._draw_board(Column(controls, cut_right(body, 320, 20)), body.height - 24)
        column, cue = Column(controls, body), self._cue
        column.heading("Caption")
        area, write = column.take(150, 10), partial(setattr, self, "_text")
        controls.entry("caption", area, self._text, write, lines=True)
        hide = partial(self._change, figures=not cue.figures)
        column.choice(
            "hide", "Hide the figures, to ask a question", not cue.figures, hide, several=True
        )
        if self._stop != "never":
            stops = cue.stop != "never"
            hold = partial(self._change, stop="never" if stops else self._stop)
            column.choice("hold", "Hold it still where it is now", stops, hold, several=True)
        if self._tiles:
            label = f"Only this step has the {counted(len(self._tiles), 'changed tile')}"
            keep = partial(self._change, tiles=() if cue.tiles else self._tiles)
            column.choice("tiles", label, bool(cue.tiles), keep, several=True)
        ready = bool(self._text.strip())
        draw_buttons(controls, row, [("Cancel", self.close), ("OK", self.accept)], ready)

    def _draw_board(self, column: Column, height: int) -> None:
        column.heading("Click tiles to point at them")
        area, painter, grid = column.take(height), column.painter, self._grid
        room = painter.pixels(area)
        tile = size_within(min(room.width / (grid.width + 2), room.height / (grid.height + 2)))
        view = View((room.left + tile, room.top + tile), tile)
        painter.surface.blit(board.board_image(grid, tile, painter.theme), room)
        marks.point_at(painter.in_pixels(), view, self._cue.point)

        def click() -> None:
            pointer = column.controls.pointer
            if pointer and (cell := view.cell_at(painter.point(pointer))) in grid:
                self._point_at(cell)

        column.controls.spot(Spot("pointing", area, click))


class Authoring:
    def __init__(self, context: Context, teaching: Teaching, screen: Callable[[], Screen]) -> None:
        self._context, self._teaching, self._screen = context, teaching, screen

    def commands(self) -> list[Command]:
        def on_a_step() -> bool:
            return self._teaching.bookmark is not None

        return [
            Command(
                "step.add",
                "Add a step from this view…",
                partial(self._ask, False),
            ),
            Command(
                "step.rewrite", "Rewrite this step…", partial(self._ask, True), enabled=on_a_step
            ),
            Command(
                "step.remove",
                "Remove this step",
                partial(self._write, None, True),
                enabled=on_a_step,
            ),
        ]

    def _view_as_cue(self) -> Cue:
        cue = self._screen().as_cue()
        for name in (cue.solver, cue.compare, *cue.racers):
            if name and name not in BY_NAME:
                raise InputError(f"a lesson can show only the editor's own solvers, not {name}")
        return cue

    def _ask(self, rewriting: bool) -> None:
        context, mark, base = self._context, self._teaching.bookmark, self._teaching.base.grid
        try:
            cue, grid = self._view_as_cue(), context.document.grid
        except InputError as error:
            context.shell.show(MessageDialog("Can't make this a step", sentence(error)))
            return
        if grid.size == base.size:
            changed = [(x, y, grid[x, y]) for x, y in grid.cells() if grid[x, y] != base[x, y]]
            cue = replace(cue, tiles=tuple(changed))
        title, text = "Add a step", ""
        if mark and rewriting:
            title, text = f"Step {mark.index + 1}", mark.steps[mark.index].text
            cue = replace(cue, point=mark.cue.point, figures=mark.cue.figures)
        done = partial(self._write, replacing=rewriting)
        context.shell.show(StepDialog(title, text, cue, grid, done))

    def _write(self, step: Step | None, replacing: bool) -> None:
        """After the step on show, or last. Changed tiles that it doesn't own become the level's."""
        document, mark = self._context.document, self._teaching.bookmark
        steps = list(document.own.lesson)
        index = mark.index + (not replacing) if mark else len(steps)
        steps[index : index + replacing] = [step] if step else []
        level = document.own
        if step:
            level = self._teaching.base if "tiles" in step.options else document.level
        self._teaching.close()
        document.commit(replace(level, lesson=tuple(steps)), "change to the lesson")
        self._teaching.go(max(0, min(index, len(steps) - 1)))

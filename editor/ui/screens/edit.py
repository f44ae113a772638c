"""Edit mode: the palette, the board with its problems drawn on it, and the live metrics."""

from dataclasses import replace
from functools import partial

from pygame import Event, Rect

from editor.drawing import board, marks, overlays
from editor.drawing.routes import Trail, draw_encounters, draw_trails
from editor.drawing.theme import Type
from editor.game.grid import Cell
from editor.game.level import Targets
from editor.game.rules import replay
from editor.ui.column import Column, Scroller
from editor.ui.commands import Command
from editor.ui.context import Context
from editor.ui.controls import Controls
from editor.ui.layout import Layout
from editor.ui.panels import benchmark, palette
from editor.ui.panels.cards import draw_banner
from editor.ui.panels.targets import draw_targets
from editor.ui.screens.base import Screen
from editor.ui.screens.painting import Painting
from editor.workspace.toolbox import Tool

_FADE_AFTER_SECONDS = 0.06  # Most results are back by then, and fading sooner would flicker.


class EditScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.painting = Painting(context)
        self._left, self._right = Scroller("edit.left"), Scroller("edit.right")

    def commands(self) -> list[Command]:
        context = self.context
        history = partial(Command, mode="edit", repeats=True)
        return [
            history(
                "undo",
                "Undo",
                self._undo,
                ("Ctrl+Z",),
                "undo",
                lambda: context.document.undo_label,
            ),
            history(
                "redo",
                "Redo",
                self._redo,
                ("Ctrl+Y", "Ctrl+Shift+Z"),
                "redo",
                lambda: context.document.redo_label,
            ),
            *self.painting.commands(),
        ]

    def _undo(self) -> None:
        self.context.shell.notify(f"Undone: {self.context.document.undo_label}")
        self.context.document.undo()

    def _redo(self) -> None:
        self.context.shell.notify(f"Redone: {self.context.document.redo_label}")
        self.context.document.redo()

    def _retarget(self, targets: Targets | None) -> None:
        document = self.context.document
        document.commit(replace(document.level, targets=targets), "change of targets")

    def status(self) -> str:
        return "Left button paints, right erases, Alt+click picks. Drag the player or the exit."

    def settle(self) -> None:
        self.painting.toolbox.release()

    def handle(self, event: Event) -> None:
        self.painting.handle(event)

    def draw(self, controls: Controls, layout: Layout) -> None:
        document = self.context.document
        with self._left.column(controls, layout.left) as column:
            palette.draw_button_rows(column, [*(f"tool.{tool}" for tool in Tool), "undo", "redo"])
            column.gap(6)
            row_height = 44 if layout.left.height > 700 else 40
            palette.draw_tiles(column, document.grid, self.painting.toolbox.tile, row_height)
        with self._right.column(controls, layout.right) as column:
            lit = self._draw_metrics(column)
        area = layout.centre.copy()
        if document.variant_assumed:
            draw_banner(
                controls,
                area,
                f"No variant in the file: assumed {document.level.variant.described}",
                [
                    ("Change", controls.commands["level.variant"].run),
                    ("Keep", partial(setattr, document, "variant_assumed", False)),
                ],
            )
        self._draw_board(controls, area, lit)

    def _draw_metrics(self, column: Column) -> tuple[Cell, ...]:
        job, theme = self.context.score, column.theme
        note = "" if job.fresh else "outdated" if job.latest else "scoring…"
        column.heading("Benchmark quality", note, theme.accent)
        if job.error:
            column.text(f"Scoring failed: {job.error}", Type.SMALL, theme.bad)
        if not (score := job.latest):
            return ()
        top = column.y
        lit = benchmark.draw_quality(column, score)
        column.rule()
        targets = self.context.document.level.targets
        draw_targets(column, score, targets, self._retarget, self.context.shell.notify)
        column.rule()
        column.heading("Benchmark info")
        lit += benchmark.draw_info(column, score)
        if not job.fresh and (job.seconds > _FADE_AFTER_SECONDS or job.error):
            faded = Rect(column.left - 4, top, column.width + 8, column.y - top)
            column.painter.veil(faded, theme.panel, 150)
        return lit

    def _draw_board(self, controls: Controls, area: Rect, lit: tuple[Cell, ...]) -> None:
        grid, job, theme = self.context.document.grid, self.context.score, controls.theme
        score = job.latest if job.latest and job.latest.grid.size == grid.size else None
        run = replay(score.grid, score.route) if score and score.route else None
        with self.context.board.drawing(controls.painter, area, grid) as (painter, view):
            if run:
                outdated = not job.fresh and job.seconds > _FADE_AFTER_SECONDS
                colour = theme.faint if outdated else theme.route
                draw_trails(painter, view, [Trail(run, colour, dashed=outdated)])
            board.draw_figures(painter.surface, view, grid)
            if run and not outdated:
                draw_encounters(painter, view, run)
            overlays.draw_layout_flaws(painter, view, grid)
            marks.outline(painter, view, lit, theme.second)
            self.painting.draw(painter, view)

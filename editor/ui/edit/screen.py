"""Edit mode: the palette, the board with its problems drawn on it, and the live metrics."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Event, Rect

from editor.analysis.rule_check import Verdict
from editor.design.proposal import Proposal
from editor.drawing import board, editing, marks
from editor.drawing.legend import Key, draw_legend
from editor.drawing.overlays import OVERLAYS
from editor.drawing.overlays.overlay import BoardFacts
from editor.drawing.routes import Trail, draw_trails
from editor.game.grid import Cell
from editor.game.rules import replay
from editor.game.tiles import Tile
from editor.game.words import score_text
from editor.ui.common.context import Context
from editor.ui.common.notices import draw_file_banner
from editor.ui.common.screen import Highlights, Screen
from editor.ui.edit import palette
from editor.ui.edit.checklist import rules_passed
from editor.ui.edit.level_commands import LevelCommands
from editor.ui.edit.painting import Painting
from editor.ui.edit.proposing import Proposing
from editor.ui.edit.suggesting import Suggesting
from editor.ui.edit.verdicts_panel import VerdictsPanel, visibly_outdated
from editor.ui.kit.column import GAP, PAD, Scroller, cut_left
from editor.ui.kit.commands import Command
from editor.ui.kit.controls import Controls
from editor.ui.kit.layout import Layout
from editor.ui.kit.menu import draw_dropdown
from editor.workspace.toolbox import Tool

_BUTTONS = [*(f"tool.{tool}" for tool in Tool), "", "mirror.x", "mirror.y", "", "undo", "redo"]
_LEGEND_HEIGHT = 40
_OVERLAY_SECONDS = 5


class EditScreen(Screen):
    name = "edit"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.painting = Painting(context)
        self.proposing = Proposing(context, self.new_job())
        self._suggesting = Suggesting(context, self.new_job(), self.proposing)
        self._verdicts = VerdictsPanel(context)
        self._overlay_search = self.new_job()
        self._left, self._right = Scroller("edit.left"), Scroller("edit.right")

    def commands(self) -> list[Command]:
        changes = LevelCommands(self.context, self.painting.toolbox)
        return [
            *changes.commands(),
            *self.proposing.commands(),
            *self._suggesting.commands(),
            *self.painting.commands(),
            *self._overlay_commands(),
        ]

    def _overlay_commands(self) -> list[Command]:
        viewing, names = self.context.viewing, list(OVERLAYS)

        def shown(name: str) -> bool:
            return viewing.overlay == name

        def cycle() -> None:
            viewing.overlay = names[(names.index(viewing.overlay) + 1) % len(names)]

        choose = partial(setattr, viewing, "overlay")
        return [
            Command("overlay.next", "Next overlay", cycle, ("O",), mode="edit"),
            *(
                Command(
                    f"overlay.{name}",
                    overlay.title,
                    partial(choose, name),
                    checked=partial(shown, name),
                    mode="edit",
                )
                for name, overlay in OVERLAYS.items()
            ),
        ]

    def update(self, elapsed: float) -> None:
        self._suggesting.update(elapsed)
        self.proposing.update()
        search = OVERLAYS[self.context.viewing.overlay].search
        if search and not self.proposing.active:
            self._overlay_search.want(search, self.context.document.grid, _OVERLAY_SECONDS)
        else:
            self._overlay_search.drop()

    def status(self) -> str:
        return self.painting.advice()

    def settle(self) -> None:
        self.painting.toolbox.release()

    def handle(self, event: Event) -> None:
        if not self.proposing.active:
            self.painting.handle(event)
        elif event.type == pygame.MOUSEBUTTONDOWN and self.context.board.pointer:
            self.context.shell.notify("Accept or discard the proposal to go on painting.")

    def draw(self, controls: Controls, layout: Layout) -> None:
        document = self.context.document
        with self._left.column(controls, layout.left) as column:
            palette.draw_button_rows(column, _BUTTONS)
            column.gap(6)
            row_height = max(36, min(44, (layout.left.bottom - column.y - PAD) // len(Tile)))
            palette.draw_tiles(column, document.grid, self.painting.toolbox.tile, row_height)
        with self._right.column(controls, layout.right) as column:
            lit = () if self.proposing.active else self._verdicts.draw(column)
            if self.proposing.active:
                self.proposing.draw_panel(column)
        area, strip = layout.with_strip(_LEGEND_HEIGHT)
        draw_file_banner(controls, area, document)
        self._suggesting.draw(controls, area)
        self._draw_legend(controls, strip, self.draw_picture(controls, area, lit).keys)

    def draw_picture(
        self, controls: Controls, area: Rect, lit: tuple[Cell, ...] = ()
    ) -> Highlights:
        proposal, rule_check, score = (
            self.proposing.proposal,
            self.context.verdicts.rule_check.latest,
            self.context.verdicts.score.latest,
        )
        keys = (
            self._draw_preview(controls, area, proposal)
            if proposal
            else self._draw_board(controls, area, lit)
        )
        if proposal:
            rule_check, score = proposal.after.rule_check, proposal.after.score
        figures = {
            "Design rules": rules_passed(rule_check) if rule_check else "…",
            "Benchmark quality": score_text(score.quality) if score else "…",
        }
        decided = (Verdict.PASSED, Verdict.FAILED)
        findings = (
            [each for each in rule_check.findings if each.verdict in decided] if rule_check else []
        )
        checks = [(each.text, each.verdict is Verdict.PASSED) for each in findings]
        return Highlights(
            None,
            figures,
            keys,
            checks,
            "A proposal: Enter accepts, Esc discards" if self.proposing.active else "",
        )

    def _facts(self) -> BoardFacts:
        grid, job = self.context.document.grid, self.context.verdicts.score
        score = job.latest if job.latest and job.latest.grid.size == grid.size else None
        run = replay(score.grid, score.route) if score and score.route else None
        rule_check = (
            None
            if visibly_outdated(self.context.verdicts.rule_check)
            else self.context.verdicts.rule_check.latest
        )
        rule_check = rule_check if rule_check and rule_check.proof.grid.size == grid.size else None
        return BoardFacts(grid, run, rule_check, self._overlay_search.value, visibly_outdated(job))

    def _draw_board(self, controls: Controls, area: Rect, lit: tuple[Cell, ...]) -> list[Key]:
        facts = self._facts()
        with self.context.board.drawing(controls.painter, area, facts.grid) as (painter, view):
            keys = OVERLAYS[self.context.viewing.overlay].draw(painter, view, facts)
            marks.tint(painter, view, lit, controls.theme.on_board, 50)
            marks.outline(painter, view, lit, controls.theme.on_board)
            self.painting.draw(painter, view)
        return keys

    def _draw_preview(self, controls: Controls, area: Rect, proposal: Proposal) -> list[Key]:
        level, run = proposal.after.level, proposal.after.rule_check.proof.shortest_run
        with self.context.board.drawing(controls.painter, area, level.grid) as (painter, view):
            draw_trails(painter, view, [Trail(run.path, controls.theme.second)] if run else [])
            board.draw_figures(painter.surface, view, level.grid)
            editing.draw_locks(painter, view, level.locks)
            keys = editing.draw_difference(
                painter, view, proposal.before.level.grid, proposal.changes
            )
        return [*keys, Key("line", controls.theme.second, "shortest route")] if run else keys

    def _draw_legend(self, controls: Controls, strip: Rect, keys: Sequence[Key]) -> None:
        controls.painter.box(strip, controls.theme.panel)
        row = strip.inflate(-2 * GAP, 26 - strip.height)
        items = [controls.commands[f"overlay.{name}"] for name in OVERLAYS]
        draw_dropdown(
            controls, "overlays", cut_left(row, 92, PAD), "Overlay", items, self.context.shell.show
        )
        with controls.painter.clipped(strip):
            draw_legend(controls.painter, row, keys)

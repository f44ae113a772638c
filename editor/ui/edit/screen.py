"""Edit mode: the palette, the board with its problems drawn on it, and the live metrics."""

from functools import partial

import pygame
from pygame import Event, Rect

from editor.analysis.design_rules import Verdict
from editor.design.proposal import Proposal
from editor.drawing import board, editing
from editor.drawing.legend import Key
from editor.drawing.overlays import OVERLAYS
from editor.drawing.overlays.overlay import NONE
from editor.drawing.scene import draw_run
from editor.game.tiles import Tile
from editor.game.words import score_text
from editor.ui.common.context import Context
from editor.ui.common.screen import Highlights, Screen
from editor.ui.edit import palette
from editor.ui.edit.benchmark_panel import draw_parts
from editor.ui.edit.checklist import rules_passed
from editor.ui.edit.file_banner import draw_file_banner
from editor.ui.edit.level_commands import LevelCommands
from editor.ui.edit.overlaying import Overlaying
from editor.ui.edit.painting import Painting
from editor.ui.edit.proposal_panels import budget_verdicts
from editor.ui.edit.proposing import Proposing
from editor.ui.edit.spotlight import Spotlight
from editor.ui.edit.suggesting import Suggesting
from editor.ui.edit.verdicts_panel import VerdictsPanel
from editor.ui.kit.column import PAD, Column, Scroller, draw_left_edge
from editor.ui.kit.commands import Command
from editor.ui.kit.controls import Controls
from editor.ui.kit.layout import Layout
from editor.workspace.lessons.steps import Cue


class EditScreen(Screen):
    name = "edit"
    draws_regions = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.painting = Painting(context)
        self.proposing = Proposing(context, self.new_job())
        self._suggesting = Suggesting(context, self.new_job(), self.proposing)
        self._verdicts = VerdictsPanel(context)
        self._overlaying = Overlaying(context, self.new_job)
        self._left, self._right = Scroller("edit.left"), Scroller("edit.right")

    def commands(self) -> list[Command]:
        changes = LevelCommands(self.context, self.painting.toolbox)
        return [
            *changes.commands(),
            *self.proposing.commands(),
            *self._suggesting.commands(),
            *self.painting.commands(),
            *self._overlaying.commands(),
        ]

    def update(self, elapsed: float) -> None:
        self.context.viewing.tile = self.painting.toolbox.paints
        self.proposing.update()
        pointer = self.painting.cursor or self.context.board.hovered
        self._overlaying.update(pointer, paused=self.proposing.active)
        self._suggesting.update(elapsed)

    def status(self) -> str:
        return self.painting.advice()

    def as_cue(self) -> Cue:
        return Cue(self.name, overlay=self.context.viewing.overlay)

    def settle(self) -> None:
        self.painting.toolbox.release()

    def handle(self, event: Event) -> None:
        if self.context.shell.presenting:
            return
        if not self.proposing.active:
            self.painting.handle(event)
        elif event.type == pygame.MOUSEBUTTONDOWN and self.context.board.pointer:
            self.context.shell.notify("Accept or discard the proposal to go on painting.")

    def draw(self, controls: Controls, layout: Layout) -> None:
        document = self.context.document
        controls.region("edit.left", layout.left, self._left.offset, lambda: None)
        with self._left.column(controls, layout.left) as column:
            palette.draw_buttons(column, self.painting.toolbox, document)
            row_height = max(36, min(44, (layout.left.bottom - column.y - PAD) // len(Tile)))
            palette.draw_tiles(column, document.grid, self.painting.toolbox.tile, row_height)
        draw_right = partial(self._draw_right, controls, layout.right)
        spotlight = controls.region("edit.right", layout.right, self._right_state(), draw_right)
        area, strip = layout.board_and_strip()
        with controls.painter.clipped(self._draw_backdrop(controls, area)):
            keys = self.draw_picture(controls, area, spotlight).keys
        draw_strip = partial(self._overlaying.draw_strip, controls, strip, keys)
        controls.region("edit.strip", strip, (keys, self.context.viewing.overlay), draw_strip)

    def _draw_backdrop(self, controls: Controls, area: Rect) -> Rect:
        """Returns the part of the area that the board and its labels can cover."""
        painter, view = controls.painter, self.context.board
        view.area = painter.pixels(area)
        near = painter.in_units(view.view.board(self.context.document.grid)).inflate(32, 32)
        controls.region(
            "edit.backdrop", area, near, lambda: painter.box(area, painter.theme.backdrop)
        )
        return near

    def _right_state(self) -> object:
        if self.proposing.active:
            return object()  # It equals nothing, so a proposal is drawn in every frame.
        document, verdicts = self.context.document, self._verdicts.state(self._overlaying.depth)
        banner = document.conflicted, document.remark, document.variant_assumed
        return (
            document,
            document.level.variant,
            banner,
            verdicts,
            self._suggesting.state,
            self._right.offset,
        )

    def _draw_right(self, controls: Controls, area: Rect) -> Spotlight | None:
        draw_left_edge(controls, area)
        with self._right.column(controls, area) as column:
            return self._draw_panel(column)

    def _draw_panel(self, column: Column) -> Spotlight | None:
        if self.proposing.active:
            self.proposing.draw_panel(column)
            return None
        draw_file_banner(column, self.context.document)
        spotlight = self._verdicts.draw(column, self._overlaying.depth)
        self._suggesting.draw(column)
        return spotlight

    def draw_picture(
        self, controls: Controls, area: Rect, spotlight: Spotlight | None = None
    ) -> Highlights:
        proposal, verdicts = self.proposing.proposal, self.context.verdicts
        rule_check, score = verdicts.rule_check.value, verdicts.score.value
        keys = (
            self._draw_preview(controls, area, proposal)
            if proposal
            else self._draw_board(controls, area, spotlight or Spotlight())
        )
        if proposal:
            rule_check, score = proposal.after.rule_check, proposal.after.score
        searching = verdicts.rule_check.running and rule_check and rule_check.passes is None
        figures = {
            "Design rules": rules_passed(rule_check) if rule_check and not searching else "…",
            "Benchmark quality": score_text(score.quality) if score else "…",
        }
        decided = (Verdict.PASSED, Verdict.FAILED)
        findings = (
            [each for each in rule_check.findings if each.verdict in decided] if rule_check else []
        )
        checks: list[tuple[str, bool | None]]
        checks = [(each.text, each.verdict is Verdict.PASSED) for each in findings]
        checks += budget_verdicts(proposal) if proposal else []
        checks += [(each.detail, None) for each in findings if each.detour]
        return Highlights(
            None,
            figures,
            keys,
            checks,
            "A proposal: Enter accepts, Esc discards" if self.proposing.active else "",
            partial(draw_parts, score=score) if score and not score.passes else None,
        )

    def _draw_board(self, controls: Controls, area: Rect, spotlight: Spotlight) -> list[Key]:
        facts, overlay = self._overlaying.facts(), OVERLAYS[self.context.viewing.overlay]
        if self.context.viewing.hides_figures and overlay.shows_routes:
            overlay = NONE
        with self.context.board.drawing(controls.painter, area, facts.grid) as (painter, view):
            if spotlight.run:
                keys = spotlight.draw_run(painter, view)
            elif spotlight.draw:
                keys = spotlight.draw(painter, view)
            else:
                keys = overlay.draw(painter, view, facts)
            spotlight.draw_cells(painter, view)
            if not self.context.shell.presenting:
                keys = [*keys, *self.painting.draw(painter, view)]
        return keys

    def _draw_preview(self, controls: Controls, area: Rect, proposal: Proposal) -> list[Key]:
        level, run = proposal.after.level, proposal.after.rule_check.proof.shortest_run
        second = controls.theme.second
        with self.context.board.drawing(controls.painter, area, level.grid) as (painter, view):
            if run:
                draw_run(painter, view, run, self.context.board.hovered, colour=second)
            else:
                board.draw_figures(painter.surface, view, level.grid)
            editing.draw_locks(painter, view, level.locks)
            keys = editing.draw_difference(
                painter, view, proposal.before.level.grid, proposal.changes
            )
        return [*keys, Key("line", second, "shortest route")] if run else keys

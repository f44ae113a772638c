"""Adds fixes and suggestions to Edit, and previews them on its board."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pygame import Rect

from editor.drawing import board, editing
from editor.drawing.legend import route_key
from editor.drawing.scene import draw_run
from editor.features.design.ui.proposal_panels import budget_verdicts
from editor.features.design.ui.proposing import Proposing
from editor.features.design.ui.suggesting import Suggesting
from editor.ui.common.context import Context
from editor.ui.common.mode import Highlights
from editor.ui.common.stop_strip import pointed_waypoint
from editor.ui.edit.highlights import verdict_highlights
from editor.ui.edit.panel import EditPanel
from editor.ui.kit.column import Column
from editor.ui.kit.commands import Command
from editor.ui.kit.controls import Controls
from editor.workspace.jobs.job import Job


class DesignPanel(EditPanel):
    def __init__(self, context: Context, new_job: Callable[[], Job[Any]]) -> None:
        self._context = context
        self.proposing = Proposing(context, new_job())
        self._suggesting = Suggesting(context, new_job(), self.proposing)

    def commands(self) -> list[Command]:
        return [*self.proposing.commands(), *self._suggesting.commands()]

    def update(self, elapsed: float) -> None:
        self.proposing.update()
        self._suggesting.update(elapsed)

    @property
    def state(self) -> object:
        # A new object equals nothing, so a proposal is drawn in every frame.
        return object() if self.proposing.active else self._suggesting.state

    def draw(self, column: Column) -> None:
        (self.proposing.draw_panel if self.proposing.active else self._suggesting.draw)(column)

    @property
    def blocks_painting(self) -> str:
        return "Accept or discard the proposal to go on painting." if self.proposing.active else ""

    def draw_preview(self, controls: Controls, area: Rect) -> Highlights | None:
        if not (proposal := self.proposing.proposal):
            return None
        after, second, shown = proposal.after, controls.theme.second, self._context.board
        run, grid = after.rule_check.proof.shortest_run, after.level.grid
        with shown.drawing(controls.painter, area, grid) as (painter, view):
            if run:
                pointed = pointed_waypoint(controls, run)
                draw_run(painter, view, run, shown.hovered, colour=second, pointed=pointed)
            else:
                board.draw_sprites(painter.surface, view, grid)
            editing.draw_locks(painter, view, after.level.locks)
            before = proposal.before.level.grid
            keys = editing.draw_difference(painter, view, before, proposal.changes)
        highlights = verdict_highlights(after.rule_check, after.score)
        return replace(
            highlights,
            keys=[*keys, route_key(run, second, "shortest route")] if run else keys,
            checks=[*highlights.checks, *budget_verdicts(proposal)],
            prompt="A proposal: Enter accepts, Esc discards",
        )

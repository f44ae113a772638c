"""Keeps a level's traps, order and intentions fresh, and shows them beside and on the board."""

from collections.abc import Sequence

from pygame import Rect

from editor.analysis.idea import Insight, insight_into
from editor.drawing import pins
from editor.drawing.camera import View
from editor.drawing.legend import Key
from editor.drawing.painter import Painter
from editor.game.intentions import Intention
from editor.ui.common.context import Context
from editor.ui.edit import chart_panel
from editor.ui.edit.spotlight import Spotlight
from editor.ui.kit.column import PAD, Scroller, cut_right, draw_left_edge
from editor.ui.kit.commands import Command
from editor.ui.kit.controls import Controls
from editor.workspace.editing.layers import NO_PINS_ON_A_STEP, can_pin
from editor.workspace.editing.live_verdicts import STROKE_PAUSE
from editor.workspace.editing.pinning import toggled
from editor.workspace.jobs.job import Job

_SECONDS = 4


class Intending:
    def __init__(self, context: Context, job: Job[Insight]) -> None:
        self._context, self.job = context, job
        self.shows_chart, self._scroller = False, Scroller("edit.chart")

    def commands(self) -> list[Command]:
        def flip() -> None:
            self.shows_chart = not self.shows_chart

        title = "Chart of what must come before what"
        return [
            Command(
                "order_chart", title, flip, ("J",), mode="edit", checked=lambda: self.shows_chart
            )
        ]

    def update(self) -> None:
        document = self._context.document
        self.job.delay = STROKE_PAUSE if document.draft else 0
        self.job.want(insight_into, document.grid, document.shown.intentions, _SECONDS)

    def toggle(self, intentions: Sequence[Intention]) -> None:
        document = self._context.document
        level = toggled(document.level, intentions)
        more = len(level.intentions) > len(document.level.intentions)
        if more and not all(can_pin(document.level, each) for each in intentions):
            return  # An outdated answer has offered an item that is gone.
        if more and not all(can_pin(document.own, each) for each in intentions):
            self._context.shell.notify(NO_PINS_ON_A_STEP)
        document.commit(level, "pin" if more else "unpin")

    def draw_chart(self, controls: Controls, beside: Rect) -> Spotlight | None:
        """Draws the chart if it is wanted, in a strip that it cuts from the area."""
        if not self.shows_chart:
            return None
        job, area = self.job, cut_right(beside, chart_panel.WIDTH, 0)

        def draw() -> Spotlight | None:
            draw_left_edge(controls, area)
            if not (insight := job.latest):
                return None
            with self._scroller.column(controls, area) as column:
                bottom = area.bottom - PAD - int(self._scroller.offset)
                spotlight = chart_panel.draw_chart(column, insight, bottom, self.toggle)
            if job.outdated:
                controls.painter.veil(area, controls.theme.panel, 150)
            return spotlight if job.fresh else None

        state = job.latest, job.fresh, job.outdated, self._scroller.offset
        return controls.region("edit.chart", area, state, draw)

    def draw_pins(self, painter: Painter, view: View, with_claims: bool) -> list[Key]:
        intentions, insight = self._context.document.shown.intentions, self.job.latest
        known = insight.intentions if insight and not self.job.outdated else ()
        broken = [each.intention for each in known if each.holds is False]
        keys = pins.draw_claims(painter, view, intentions) if with_claims else []
        return keys + pins.draw_pins(painter, view, intentions, broken)

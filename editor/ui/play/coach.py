"""Marks the choices that still win in Play mode, and warns when none does."""

from collections.abc import Callable
from typing import Any

from editor.analysis.advice import Advice, advise
from editor.analysis.moments import Moment, last_stop, moments
from editor.drawing.camera import View
from editor.drawing.legend import ROW_HEIGHT, draw_legend, legend_rows
from editor.drawing.overlays.moment import choice_keys, mark_choices
from editor.drawing.painter import Painter
from editor.drawing.theme import Type
from editor.game.rules import Run, Status
from editor.search.budget import NoWin
from editor.ui.common.context import Context
from editor.ui.kit.column import ROW, Column
from editor.ui.kit.progress import SHOWN_AFTER_SECONDS, draw_progress, waiting_share
from editor.workspace.jobs.job import Job

_SECONDS = 10


class Coach:
    def __init__(
        self, context: Context, new_job: Callable[[], Job[Any]], rewind: Callable[[int], object]
    ) -> None:
        self._job: Job[Advice] = new_job()
        self._choices: Job[Moment] = new_job()
        self._context = context
        self._rewind = rewind
        self._advice: Advice | None = None
        self.marking = False
        """The marks give the puzzle away, so this is never stored."""

    @property
    def last_chance(self) -> int | None:
        return self._advice.last_chance if self._advice else None

    def toggle_marks(self) -> None:
        self.marking = not self.marking

    def rescue(self) -> None:
        if self.last_chance is not None:
            self._rewind(self.last_chance)

    def update(self, run: Run | None) -> None:
        if run and (run.won or not run.grid.has_ends):
            run = None
        marking = self.marking and not self._context.viewing.hides_figures
        if run and marking:
            self._choices.want(moments, run.grid, last_stop(run), _SECONDS)
        else:
            self._choices.drop()
        warning = marking or self._context.settings.warn_when_lost
        if run and (warning or run.end.status is Status.LOSE):
            # Walking changes no answer, so the search is not begun again at every step.
            moves = run.moves[: run.stops[-1]] if run.stops else ""
            self._advice = self._job.want(advise, run.grid, moves, _SECONDS, run.states[0])
        else:
            self._advice = None
            self._job.drop()

    def draw_on_board(self, painter: Painter, view: View) -> None:
        if moment := self._choices.value:
            mark_choices(painter, view, moment)

    def draw_panel(self, column: Column) -> None:
        controls, theme, job = column.controls, column.theme, self._job
        column.toggle("play.choices", "Mark choices that still win (H)")
        if self.marking:
            keys = choice_keys(theme, self._choices.value)
            rows = len(legend_rows(column.painter, keys, column.width))
            draw_legend(column.painter, column.take(rows * ROW_HEIGHT + 6), keys)
        column.toggle("play.warn", "Warn when no win is left")
        if job.running and job.seconds > SHOWN_AFTER_SECONDS:
            draw_progress(
                column, "coach.stop", "Looking ahead", waiting_share(job.seconds), job.stop
            )
        outlook = self._advice.outlook if self._advice else None
        if outlook is NoWin.IMPOSSIBLE and self.last_chance is None:
            column.text("There was no win from the start", Type.STRONG, theme.bad)
        elif outlook is NoWin.IMPOSSIBLE:
            column.text("No win is left", Type.TITLE, theme.bad)
            column.gap(4)
            controls.command(
                "play.rescue", column.take(ROW), f"Rewind to move {self.last_chance} (B)", "primary"
            )
        elif outlook is NoWin.UNDECIDED:
            column.note("The search ran out of time, so it can't tell whether a win is left.")
        elif job.error:
            column.note(job.status_text)

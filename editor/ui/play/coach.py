"""Gives hints in Play mode, and warns when the level can no longer be won."""

from collections.abc import Callable

from editor.analysis.advice import Advice, advise
from editor.drawing import marks
from editor.drawing.camera import View
from editor.drawing.painter import Painter
from editor.drawing.theme import Type
from editor.game.rules import MOVE_NAMES, Run, Status, neighbour
from editor.game.words import counted
from editor.search.budget import NoWin, Won
from editor.ui.common.context import Context
from editor.ui.kit.column import ROW, Column
from editor.ui.kit.progress import SHOWN_AFTER_SECONDS, draw_progress, waiting_share
from editor.workspace.jobs.job import Job

_SECONDS = 10


class Coach:
    def __init__(self, context: Context, job: Job[Advice], rewind: Callable[[int], object]) -> None:
        self._job = job
        self._context = context
        self._rewind = rewind
        self._asked_at: Run | None = None
        self._advice: Advice | None = None
        self._hinting = False

    @staticmethod
    def can_help(run: Run) -> bool:
        return run.grid.has_ends and not run.won

    @property
    def last_chance(self) -> int | None:
        return self._advice.last_chance if self._advice else None

    @property
    def _hint(self) -> str | None:
        outlook = self._advice.outlook if self._advice and self._hinting else None
        return outlook.route if isinstance(outlook, Won) else None

    def ask(self, run: Run) -> None:
        self._asked_at = run
        if self._job.stopped:
            self._job.drop()

    def rescue(self) -> None:
        if self.last_chance is not None:
            self._rewind(self.last_chance)

    def update(self, run: Run | None) -> None:
        job = self._job
        self._hinting = run is not None and run == self._asked_at
        self._asked_at = run if self._hinting else None
        watching = self._context.settings.warn_when_lost or (run and run.end.status is Status.LOSE)
        if run and self.can_help(run) and (self._hinting or watching):
            self._advice = job.want(
                advise, run.grid, run.moves, self._hinting, _SECONDS, run.states[0]
            )
        else:
            self._advice = None
            job.drop()

    def draw_on_board(self, painter: Painter, view: View, run: Run) -> None:
        if hint := self._hint:
            cell = neighbour(run.end.position, hint[0])
            marks.outline(painter, view, [cell], painter.theme.route)
            marks.badge(painter, view, cell, "go", painter.theme.route)

    def draw_panel(self, column: Column) -> None:
        controls, theme, job = column.controls, column.theme, self._job
        controls.command("play.hint", column.take(ROW, 4), "Hint (H)")
        column.toggle("play.warn", "Warn when no win is left")
        if job.running and job.seconds > SHOWN_AFTER_SECONDS:
            draw_progress(
                column, "coach.stop", "Looking ahead", waiting_share(job.seconds), job.stop
            )
        outlook = self._advice.outlook if self._advice else None
        if hint := self._hint:
            column.text(f"Go {MOVE_NAMES[hint[0]]}", Type.TITLE, theme.accent)
            column.note(f"The shortest win from here takes {counted(len(hint), 'move')}.")
        elif outlook is NoWin.IMPOSSIBLE and self.last_chance is None:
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

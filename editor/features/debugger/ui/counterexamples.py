"""Solve's search for the smallest level that breaks the chosen solver, and its card."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from editor.drawing.theme import Type
from editor.features.debugger.conditions import Conditions
from editor.features.debugger.counterexamples.report import Report
from editor.features.debugger.counterexamples.search import find_counterexample
from editor.features.debugger.counterexamples.small_levels import series_lines
from editor.features.debugger.counterexamples.trials import Failure
from editor.features.debugger.lines.code_run import has_code
from editor.game.grid import Grid
from editor.game.pulse import Pulse
from editor.solvers.solver import Solver
from editor.solvers.table import BY_NAME
from editor.ui.common.context import Context
from editor.ui.kit.column import ROW, Column, cut_right
from editor.ui.kit.commands import Command
from editor.ui.kit.controls import Look
from editor.ui.kit.progress import draw_progress, waiting_share
from editor.ui.solve.panel import SolvePanel
from editor.workspace.editing.document import Document
from editor.workspace.jobs.job import Job
from editor.workspace.viewing.pause import FIRST_FAULT

_SECONDS = 10


@dataclass(frozen=True, slots=True)
class _Request:
    solver: Solver
    any_win: bool
    heuristic: str
    weight: float
    open_level: Grid
    """This is tried last, if none of ours breaks the solver."""
    earlier: tuple[Grid, ...] = ()
    """This series broke the script before it was saved, and is tried first."""


def _search(request: _Request, pulse: Pulse) -> Iterator[tuple[bool | None, Report | None]]:
    """Yields whether the earlier level now passes, and at the end the report too."""

    def report_from(start: tuple[Grid, ...]) -> Report:
        knobs = request.heuristic, request.weight
        return find_counterexample(
            request.solver, start, request.any_win, _SECONDS, 0, *knobs, pulse
        )

    passes = None
    if request.earlier:
        report = report_from(request.earlier)
        passes = not report.found if report.found or report.held else None
        yield passes, report if report.found else None
        if report.found:
            return
    report = report_from(())
    if not report.found and request.open_level.has_ends:
        last = report_from((request.open_level,))
        report = last if last.found else report
    yield passes, report


def _series_text(grids: tuple[Grid, ...]) -> str:
    return ", then ".join(series_lines(grids))


class Counterexamples(SolvePanel):
    def __init__(self, context: Context, new_job: Callable[[], Job[Any]]) -> None:
        self._context, self._job = context, new_job()
        self._request: _Request | None = None
        self._tab: Document | None = None
        self._is_done = self._any_win = False
        self._earlier_passes: bool | None = None
        self.report: Report | None = None
        self._error = ""

    @property
    def _solver(self) -> Solver:
        return self._context.viewing.lineup(self._context.document).chosen

    @property
    def _is_script(self) -> bool:
        return self._solver.name in self._context.viewing.scripts

    def commands(self) -> list[Command]:
        return [
            Command(
                "solver.break",
                "Find the smallest level that breaks this solver",
                self._start,
                ("B",),
                enabled=lambda: self._is_script or self._solver.name in BY_NAME,
                mode="solve",
            )
        ]

    def _start(self, earlier: tuple[Grid, ...] = ()) -> None:
        viewing, grid = self._context.viewing, self._context.document.grid
        knobs = viewing.heuristic, viewing.weight
        self._job.drop()
        self._request = _Request(self._solver, self._any_win, *knobs, grid, earlier)
        self._is_done, self._earlier_passes, self.report, self._error = False, None, None, ""
        viewing.aspect = "why"

    def _dismiss(self) -> None:
        self._job.drop()
        self._request = self.report = None

    def _toggle_any_win(self) -> None:
        self._any_win = not self._any_win
        self._start()

    def update(self) -> None:
        if not (request := self._request):
            return
        viewing, knobs = self._context.viewing, request.solver.knobs
        retuned = any(getattr(request, knob) != getattr(viewing, knob) for knob in knobs)
        if request.solver.name != self._solver.name or retuned:
            self._dismiss()
        elif request.solver != self._solver:  # The script has been saved.
            found = self.report and self.report.found
            self._start((*found.conditions.before, found.trial.grid) if found else request.earlier)
        elif not self._is_done:
            self._earlier_passes, self.report = self._job.want(_search, request) or (None, None)
            self._is_done, self._error = bool(self.report or self._job.error), self._job.error or ""
            if self.report and self.report.found:
                self._open(self.report)

    def _open(self, report: Report) -> None:
        """Shows the level in a tab, which replaces the last one's unless the user has kept that."""
        assert report.found
        context, before, seen = self._context, self._tab, report.found.trial.seen
        level = replace(report.found.level(self._solver.title), notes="")
        if not (before and before.grid == level.grid and before.level.foreign == level.foreign):
            self._tab = Document(level)
        assert self._tab
        context.session.add(self._tab)
        if before and before is not self._tab and not (before.modified or before.path):
            context.session.close(before)
        view = "code" if has_code(self._solver) else "search" if seen.calls else "route"
        context.viewing.view, context.viewing.compared = view, None
        context.viewing.cued_pause = FIRST_FAULT

    @property
    def tells_the_outcome(self) -> bool:
        found = self.report and self.report.found
        return bool(found and found.trial.grid == self._context.document.grid)

    def draw(self, column: Column, has_failed: bool) -> None:
        """Draws what was found or, for a script or a solver that failed here, the button."""
        controls, theme, report = column.controls, column.theme, self.report
        found = report.found if report else None
        if not self._request or (found and self._context.document.grid != found.trial.grid):
            before = Conditions.of(self._context.document.level).before
            if before and self._context.viewing.view == "code":
                column.note(f"In the same process, it has first solved {_series_text(before)}")
            if self._is_script or (has_failed and self._solver.name in BY_NAME):
                look: Look = "primary" if self._is_script else "solid"
                controls.command(
                    "solver.break", column.take(ROW, 8), "Find a counterexample", look=look
                )
            return
        row = column.heading("Counterexample")
        controls.button(
            "break.close", cut_right(row, 20), self._dismiss, "", "cross", "flat", tip="Close"
        )
        if self._earlier_passes:
            column.text("It now passes the last one.", Type.STRONG, theme.good)
        elif self._earlier_passes is False:
            column.text("It still fails.", Type.STRONG, theme.bad)
        if self._error:
            column.text(self._error, Type.SMALL, theme.bad)
        elif not report:
            share = waiting_share(self._job.seconds)
            draw_progress(column, "break.stop", "Trying levels", share, self._dismiss)
        elif found and found.cause:
            column.text(found.cause.finding, Type.STRONG)
            column.text(found.failure_text, Type.SMALL)
            column.note(" ".join([found.cause.evidence, *found.caveats]))
        elif found and (before := found.conditions.before):
            finding, control = found.cause_sentences
            column.text(finding, Type.STRONG)
            column.text(found.failure_text, Type.SMALL)
            if before != (found.trial.grid,):
                column.text(f"First: {_series_text(before)}", Type.SMALL)
            column.note(" ".join([control, *found.caveats]))
        else:
            first, *rest = report.sentences
            column.text(first, Type.STRONG)
            for sentence in rest:
                column.note(sentence)
        if self._any_win or (found and found.trial.failure is Failure.LONGER):
            tip = "For a solver that doesn't aim at the shortest win"
            toggle = self._toggle_any_win
            column.choice("break.any", "Any win will do", self._any_win, toggle, tip, several=True)
        column.rule()

"""Edit's right-hand panel: the design rules beside the benchmark's score."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from pygame import Rect

from editor.analysis.benchmark_score import BenchmarkScore
from editor.analysis.explain import disagreement
from editor.analysis.rule_check import RuleCheck
from editor.drawing.theme import Type
from editor.game.grid import Cell
from editor.game.level import Targets
from editor.ui.common.context import Context
from editor.ui.edit import benchmark_panel, checklist
from editor.ui.edit.targets_panel import draw_targets
from editor.ui.kit.column import Column
from editor.ui.kit.progress import SHOWN_AFTER_SECONDS, draw_progress
from editor.workspace.job import Job
from editor.workspace.live_verdicts import RULE_CHECK_SECONDS

_FADE_AFTER_SECONDS = 0.06  # Most results are back by then, and fading sooner would flicker.


def visibly_outdated(job: Job[Any]) -> bool:
    return not job.fresh and (job.seconds > job.delay + _FADE_AFTER_SECONDS or not job.running)


@contextmanager
def _section(column: Column, title: str, job: Job[Any], note: str = "") -> Iterator[None]:
    if job.fresh:
        column.heading(title, note)
    else:
        column.heading(title, "outdated" if job.latest else "working…", column.theme.accent)
    if job.error:
        column.text(job.excuse, Type.SMALL, column.theme.bad)
    top = column.y
    yield
    if visibly_outdated(job):
        faded = Rect(column.left - 4, top, column.width + 8, column.y - top)
        column.painter.veil(faded, column.theme.panel, 150)


class VerdictsPanel:
    def __init__(self, context: Context) -> None:
        self._context = context

    def draw(self, column: Column) -> tuple[Cell, ...]:
        """Returns the tiles that the pointer's line is about."""
        scoring, checking = self._context.verdicts.score, self._context.verdicts.rule_check
        score, rule_check = scoring.latest, checking.latest
        lit: tuple[Cell, ...] = ()
        with _section(
            column,
            "Design rules",
            checking,
            checklist.rules_passed(rule_check) if rule_check else "",
        ):
            if rule_check:
                lit += checklist.draw_checklist(column, rule_check, checking.running)
        if rule_check and score and (rule_check.passes is False or not score.passes):
            column.gap(4)
            column.controls.command("level.fix", column.take(26), "Fix all")
        if checking.running and checking.seconds > SHOWN_AFTER_SECONDS:
            share = checking.seconds / RULE_CHECK_SECONDS
            draw_progress(column, "rules.stop", "Searching exactly", share, checking.stop)
        column.rule()
        with _section(column, "Benchmark quality", scoring):
            if score:
                lit += benchmark_panel.draw_quality(column, score)
                if rule_check and rule_check.proof.grid == score.grid:
                    self._draw_disagreement(column, score, rule_check)
                column.rule()
                targets = self._context.document.level.targets
                draw_targets(column, score, targets, self._retarget, self._context.shell.notify)
                column.rule()
                if notes := self._context.document.level.notes:
                    column.heading("Notes")
                    column.text(notes, Type.SMALL)
                    column.rule()
                column.heading("Benchmark info")
                lit += benchmark_panel.draw_info(column, score)
        return lit

    def _draw_disagreement(
        self, column: Column, score: BenchmarkScore, rule_check: RuleCheck
    ) -> None:
        if not (reason := disagreement(score, rule_check)):
            return
        column.gap(6)
        area = column.text(reason, Type.SMALL, indent=10, spare=60)
        column.painter.box(Rect(area.topleft, (2, area.height)), column.theme.accent)
        button = Rect(area.right - 54, area.top, 54, 26)
        column.controls.button(
            "why", button, lambda: self._show_why(score), "Why?", tip="See it in Solve"
        )

    def _show_why(self, score: BenchmarkScore) -> None:
        viewing = self._context.viewing
        viewing.solver, viewing.view = "benchmark", "route" if score.route else "search"
        viewing.compared = "shortest" if score.route else None
        self._context.shell.switch("solve")

    def _retarget(self, targets: Targets | None) -> None:
        document = self._context.document
        document.commit(replace(document.level, targets=targets), "change of targets")

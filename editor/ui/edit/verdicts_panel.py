"""Edit's right-hand panel: both verdicts, the level's depth, and folded details."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import Rect

from editor.analysis.benchmark_score import BenchmarkScore
from editor.analysis.depth import Depth
from editor.analysis.design_rules import Rule
from editor.analysis.explain import disagreement
from editor.analysis.rule_check import RuleCheck
from editor.drawing.theme import Type
from editor.game.grid import Cell
from editor.game.level import Targets
from editor.game.words import score_text
from editor.ui.common.context import Context
from editor.ui.common.folds import fold, toggle_fold
from editor.ui.edit import benchmark_panel, checklist, depth_panel, idea_panel
from editor.ui.edit.difficulty_panel import difficulty_summary, draw_difficulty
from editor.ui.edit.gauge import draw_gauge
from editor.ui.edit.intending import Intending
from editor.ui.edit.spotlight import Spotlight
from editor.ui.edit.targets_panel import draw_targets
from editor.ui.kit.column import PAD, Column
from editor.ui.kit.controls import Spot
from editor.ui.kit.progress import SHOWN_AFTER_SECONDS, draw_progress, waiting_share
from editor.workspace.editing.live_gauge import LiveGauge
from editor.workspace.jobs.job import Job

_WHY_TWO = (
    "The design rules say what is true of the level, by exact search. Benchmark quality is the "
    "score that researchers publish. Its solver can give up or take a longer way, so the two can "
    "differ."
)


@contextmanager
def _fading(column: Column, job: Job[Any], *others: Job[Any]) -> Iterator[None]:
    if job.error:
        column.text(job.status_text, Type.SMALL, column.theme.bad)
    top = column.y
    yield
    if any(each.outdated for each in (job, *others)):
        faded = Rect(column.left - 4, top, column.width + 8, column.y - top)
        column.painter.veil(faded, column.theme.panel, 150)


def _draw_caption(column: Column, name: str, text: str) -> None:
    """Says under a verdict's heading what it is, with the reason for having two as a tooltip."""
    column.controls.spot(Spot(f"caption.{name}", column.note(text, indent=18), tip=_WHY_TWO))
    column.gap(2)


def _note(job: Job[Any], summary: str) -> str:
    if job.latest is None:
        return "working…"
    return "outdated" if job.outdated else summary


class VerdictsPanel:
    """Draws the two verdicts beside the board.

    Each part returns what the pointer's line is about.
    """

    def __init__(self, context: Context, gauge: LiveGauge, intending: Intending) -> None:
        self._context, self._gauge, self._intending = context, gauge, intending

    def _fold(
        self,
        column: Column,
        title: str,
        note: str = "",
        starts_open: bool = False,
        passes: bool | None = None,
        all_is_well: bool = False,
    ) -> bool:
        tone = None if passes is None else column.theme.verdict(passes)
        return fold(column, self._context.settings, title, note, starts_open, tone, all_is_well)

    def state(self, depth: Job[Depth]) -> object:
        """Returns everything that `draw` reads, so that it is skipped while that is unchanged."""
        context, level = self._context, self._context.document.level
        check = context.verdicts.rule_check
        jobs = [
            (job.latest, job.fresh, job.outdated, job.running, job.error)
            for job in (context.verdicts.score, self._gauge.now, check, depth, self._intending.job)
        ]
        progress = max(check.seconds, SHOWN_AFTER_SECONDS) if check.running else 0
        sections = context.settings.toggled_sections, context.settings.research
        return jobs, self._gauge.after.value, progress, level.targets, level.notes, sections

    def draw(self, column: Column, depth: Job[Depth]) -> Spotlight | None:
        cells = self._draw_rules(column)
        column.gap(2)
        cells += self._draw_quality(column)
        column.gap(4)
        column.painter.box(column.take(1, 3).inflate(2 * PAD, 0), column.theme.line)
        spotlight = self._draw_intentions(column)
        spotlight = self._draw_puzzle(column, depth) or spotlight
        self._draw_difficulty(column, depth)
        cells += self._draw_details(column)
        return spotlight or Spotlight(cells)

    @property
    def _offers_fix_all(self) -> bool:
        """Returns whether a verdict fails, which puts the button under the design rules."""
        check, score = self._context.verdicts.rule_check.latest, self._context.verdicts.score.latest
        return bool(check and score and (check.passes is False or not score.passes))

    def _draw_rules(self, column: Column) -> tuple[Cell, ...]:
        job = self._context.verdicts.rule_check
        check, cells = job.latest, tuple[Cell, ...]()
        summary = checklist.summary(check) if check else ""
        passes = check.passes if check and not job.outdated else None
        searching = job.running or not job.fresh
        well = not (job.error or (check and checklist.needs_attention(check, searching)))
        is_open = self._fold(column, "Design rules", _note(job, summary), True, passes, well)
        with _fading(column, job):
            regions = f" {check[Rule.REGION].text}." if check and not is_open else ""
            _draw_caption(column, "rules", f"Checked exactly.{regions}")
            if check and is_open:
                cells = checklist.draw_checklist(column, check, job.running)
        if self._offers_fix_all:
            column.gap(4)
            column.controls.command("level.fix", column.take(26), "Fix all")
        if job.running and job.seconds > SHOWN_AFTER_SECONDS:
            share = waiting_share(job.seconds)
            draw_progress(column, "rules.stop", "Searching exactly", share, job.stop)
        return cells

    def _draw_quality(self, column: Column) -> tuple[Cell, ...]:
        job, check = self._context.verdicts.score, self._context.verdicts.rule_check.latest
        score, cells = job.latest, tuple[Cell, ...]()
        verdict = "passes" if score and score.passes else "fails"
        summary = f"{score_text(score.quality)}, {verdict}" if score else ""
        passes = score.passes if score and not job.outdated else None
        well = not job.error and (not score or score.passes)
        is_open = self._fold(column, "Benchmark quality", _note(job, summary), True, passes, well)
        if score and score.solution:
            with _fading(column, self._gauge.now):
                solver = self._context.document.level.variant.solver
                draw_gauge(column, self._gauge, solver, lambda: self._show_why(score))
        else:
            _draw_caption(column, "quality", "A second opinion, used by researchers.")
        if is_open:
            with _fading(column, job):
                if score:
                    cells = benchmark_panel.draw_quality(column, score)
        # Where the solver has no route, the gauge says why the verdicts differ.
        if score and score.route and check and check.proof.grid == score.grid:
            with _fading(column, job, self._context.verdicts.rule_check):
                self._draw_disagreement(column, score, check)
        return cells

    def _draw_intentions(self, column: Column) -> Spotlight | None:
        job = self._intending.job
        if not ((insight := job.latest) and insight.intentions):
            return None
        summary, kept = idea_panel.intentions_summary(insight)
        passes = None if job.outdated else kept
        if not self._fold(column, "Intentions", _note(job, summary), True, passes, bool(kept)):
            return None
        with _fading(column, job):
            spotlight = idea_panel.draw_intentions(column, insight, self._intending.toggle)
        if kept is False and not self._offers_fix_all:
            column.controls.command("level.fix", column.take(26), "Fix all")
        column.gap(4)
        return spotlight if job.fresh else None

    def _draw_puzzle(self, column: Column, job: Job[Depth]) -> Spotlight | None:
        """Draws the traps, the order and the ways. Warnings and the first traps always show."""
        insights = self._intending.job
        depth, insight, of_ways, of_idea = job.latest, insights.latest, None, None
        notes = idea_panel.idea_summary(insight), depth_panel.choices_summary(depth)
        note, top = _note(insights, ", ".join(filter(None, notes))), column.y
        well = not depth or bool(depth.choices.winnable)
        is_open = self._fold(column, "Puzzle", note, True, all_is_well=well)
        if insight:
            if insight.idea:
                column.controls.command("order_chart", Rect(column.left + 72, top, 50, 22), "Chart")
            toggle = partial(toggle_fold, self._context.settings, "Puzzle", well)
            unfold = None if is_open else toggle
            with _fading(column, insights):
                of_idea = idea_panel.draw_idea(column, insight, self._intending.toggle, unfold)
        if depth:
            with _fading(column, job):
                draw = depth_panel.draw_choices if is_open else depth_panel.draw_warnings
                of_ways = draw(column, depth)
        return (of_idea if insights.fresh else None) or (of_ways if job.fresh else None)

    def _draw_difficulty(self, column: Column, job: Job[Depth]) -> None:
        depth = job.latest
        if self._fold(column, "Difficulty", _note(job, difficulty_summary(depth))) and depth:
            with _fading(column, job):
                draw_difficulty(column, depth.estimate)
            column.gap()

    def _draw_details(self, column: Column) -> tuple[Cell, ...]:
        """Draws the notes and the research sections. A level's own targets always show."""
        job, level = self._context.verdicts.score, self._context.document.level
        score, targets, cells = job.latest, level.targets, tuple[Cell, ...]()
        hit = (
            f"controlability {score_text(score.controlability(targets))}"
            if score and targets
            else ""
        )
        if level.notes and self._fold(column, "Notes"):
            column.text(level.notes, Type.SMALL)
            column.gap()
        research = self._context.settings.research
        if (
            (research or targets)
            and self._fold(column, "Targets", hit and _note(job, hit))
            and score
        ):
            with _fading(column, job):
                draw_targets(column, score, targets, self._retarget, self._context.shell.notify)
            column.gap()
        if research and self._fold(column, "Benchmark info") and score:
            with _fading(column, job):
                cells = benchmark_panel.draw_info(column, score)
            column.gap()
        return cells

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

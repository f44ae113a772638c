"""Keeps the benchmark score and the rule check of the current level up to date."""

from collections.abc import Callable

from editor.analysis.benchmark_score import BenchmarkScore, score_level
from editor.analysis.rule_check import RuleCheck, rule_checks
from editor.workspace.editing.document import Document
from editor.workspace.jobs.job import Job, Subject
from editor.workspace.jobs.scheduler import Scheduler

_RULE_CHECK_SECONDS = 10
STROKE_PAUSE = 0.04  # This leaves the cores to the window and the score during a fast stroke.


class LiveVerdicts:
    def __init__(self, scheduler: Scheduler, tab: Callable[[], Subject]) -> None:
        self.score: Job[BenchmarkScore] = scheduler.new_job(urgent=True, about=tab)
        self.rule_check: Job[RuleCheck] = scheduler.new_job(urgent=True, about=tab)

    def follow(self, document: Document) -> None:
        grid, variant = document.grid, document.level.variant
        self.score.want(score_level, grid, variant)
        self.rule_check.delay = STROKE_PAUSE if document.draft else 0
        self.rule_check.want(rule_checks, grid, variant.enemies, _RULE_CHECK_SECONDS)

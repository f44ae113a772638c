"""Both verdicts on the level on screen, kept up to date."""

from editor.analysis.findings import Review, reviews
from editor.analysis.score import Score, score_level
from editor.workspace.document import Document
from editor.workspace.job import Job
from editor.workspace.scheduler import Scheduler

RULE_CHECK_SECONDS = 10
_STROKE_PAUSE = 0.04  # In a fast stroke, leave the cores to the window and the score.


class LiveVerdicts:
    def __init__(self, scheduler: Scheduler) -> None:
        self.score: Job[Score] = scheduler.new_job(urgent=True)
        self.review: Job[Review] = scheduler.new_job()

    def follow(self, document: Document) -> None:
        grid, variant = document.grid, document.level.variant
        self.score.want(score_level, grid, variant)
        self.review.delay = _STROKE_PAUSE if document.draft else 0
        self.review.want(reviews, grid, variant.enemies, RULE_CHECK_SECONDS)

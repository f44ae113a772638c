"""What every screen is handed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from editor.analysis.findings import Review, reviews
from editor.analysis.score import Score, score_level
from editor.ui.board_view import BoardView
from editor.ui.shell import Shell
from editor.workspace.document import Document
from editor.workspace.job import Job
from editor.workspace.jobs import Jobs
from editor.workspace.session import Session
from editor.workspace.viewing import Viewing
from editor.workspace.worker import Worker

REVIEW_SECONDS = 10


@dataclass(frozen=True, slots=True)
class Context:
    session: Session
    shell: Shell
    board: BoardView
    jobs: Jobs
    score: Job[Score]
    review: Job[Review]
    lanes: tuple[Job[Any], Job[Any]]
    """Two more workers, which belong to whichever mode is on screen."""
    viewing: Viewing

    @property
    def document(self) -> Document:
        return self.session.document

    def keep_scoring(self) -> None:
        grid, variant = self.document.grid, self.document.level.variant
        self.score.want(score_level, grid, variant)
        self.review.want(reviews, grid, variant.enemies, REVIEW_SECONDS)


def new_context(session: Session, new_worker: Callable[[bool], Worker]) -> Context:
    jobs = Jobs(new_worker)
    return Context(
        session,
        Shell(),
        BoardView(session),
        jobs,
        score=jobs.new(background=False),
        review=jobs.new(),
        lanes=(jobs.new(), jobs.new()),
        viewing=Viewing(),
    )

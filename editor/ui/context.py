"""What every screen is handed."""

from dataclasses import dataclass

from editor.analysis.score import Score
from editor.ui.board_view import BoardView
from editor.ui.shell import Shell
from editor.workspace.document import Document
from editor.workspace.job import Job
from editor.workspace.jobs import Jobs
from editor.workspace.session import Session


@dataclass(frozen=True, slots=True)
class Context:
    session: Session
    shell: Shell
    board: BoardView
    jobs: Jobs
    score: Job[Score]

    @property
    def document(self) -> Document:
        return self.session.document

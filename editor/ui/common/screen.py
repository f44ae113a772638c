"""Defines the base class of the modes, which gives each the context and its own jobs."""

from typing import Any

from editor.ui.common.context import Context
from editor.ui.common.mode import Mode
from editor.workspace.jobs.job import Job, Subject


class Screen(Mode):
    def __init__(self, context: Context) -> None:
        self.context = context
        self._jobs: list[Job[Any]] = []

    def new_job(self) -> Job[Any]:
        """Returns a job that is dropped whenever the user leaves this mode."""
        about = self.context.tab_on_show if self.about == "tab" else Subject
        self._jobs.append(self.context.scheduler.new_job(about=about))
        return self._jobs[-1]

    def leave(self) -> None:
        for job in self._jobs:
            job.drop()

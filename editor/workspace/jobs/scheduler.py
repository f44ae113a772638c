"""Creates and updates all of a window's jobs."""

from collections.abc import Callable
from functools import partial
from typing import Any
from weakref import WeakSet

from editor.workspace.jobs.job import Job, Subject
from editor.workspace.jobs.worker import Worker
from editor.workspace.jobs.worker_pool import WorkerPool


class Scheduler:
    def __init__(self, new_worker: Callable[[bool], Worker]) -> None:
        """Passes `new_worker` True for a background worker, and False for an urgent one."""
        self._urgent = WorkerPool(partial(new_worker, False))
        self._background = WorkerPool(partial(new_worker, True))
        self._jobs: WeakSet[Job[Any]] = WeakSet()

    @property
    def busy(self) -> bool:
        return any(job.running for job in self._jobs)

    def new_job(self, urgent: bool = False, about: Callable[[], Subject] = Subject) -> Job[Any]:
        job: Job[Any] = Job(self._urgent if urgent else self._background, about)
        self._jobs.add(job)
        return job

    def update(self, elapsed: float) -> None:
        for job in list(self._jobs):
            job.update(elapsed)

    def close(self) -> None:
        self._urgent.close()
        self._background.close()

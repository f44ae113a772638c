"""All of a window's workers."""

from collections.abc import Callable
from typing import Any

from editor.workspace.job import Job
from editor.workspace.worker import Worker


class Jobs:
    """Each job has a worker to itself, so that no search can delay another."""

    def __init__(self, new_worker: Callable[[bool], Worker]) -> None:
        self._new_worker = new_worker
        self._jobs: list[tuple[Job[Any], Worker]] = []

    @property
    def busy(self) -> bool:
        return any(job.running for job, _ in self._jobs)

    def new(self, background: bool = True) -> Job[Any]:
        worker = self._new_worker(background)
        self._jobs.append((Job(worker), worker))
        return self._jobs[-1][0]

    def update(self, elapsed: float) -> None:
        for job, _ in self._jobs:
            job.update(elapsed)

    def close(self) -> None:
        for _, worker in self._jobs:
            worker.close()

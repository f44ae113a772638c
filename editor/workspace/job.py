"""A result that is kept up to date by a worker."""

from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar

from editor.workspace.worker import Task, Worker

T = TypeVar("T")


class Job(Generic[T]):
    """Say each frame what is wanted. The newest wish wins; the last result stays meanwhile."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._wanted: Task | None = None
        self.latest: T | None = None
        """The last result, even if it answers an older wish."""
        self.fresh = False
        self.running = False
        self.error: str | None = None
        self.seconds = 0.0
        """Spent on the present wish."""

    @property
    def value(self) -> T | None:
        return self.latest if self.fresh else None

    def want(self, function: Callable[..., T | Iterator[T]], *arguments: Any) -> None:
        task = Task(function, arguments)
        if task != self._wanted:
            self._begin(task)

    def drop(self) -> None:
        """Want nothing."""
        if self._wanted:
            self._begin(None)

    def stop(self) -> None:
        """Keep what has arrived, and work no further on this wish."""
        self._worker.submit(None)
        self.running = False

    def wait(self, seconds: float) -> None:
        self._worker.wait(seconds)

    def update(self, elapsed: float) -> None:
        if self.running:
            self.seconds += elapsed
        for reply in self._worker.poll():
            if reply.value is not None:
                self.latest, self.fresh = reply.value, True
            if reply.finished:
                self.running, self.error = False, reply.error

    def _begin(self, task: Task | None) -> None:
        self._wanted, self.running = task, task is not None
        self.fresh, self.error, self.seconds = False, None, 0.0
        self._worker.submit(task)

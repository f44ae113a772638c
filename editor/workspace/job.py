"""A result that is kept up to date by a worker."""

from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar, overload

from editor.workspace.worker import Task, Worker

T = TypeVar("T")
R = TypeVar("R")


class Job(Generic[T]):
    """Say each frame what is wanted. The newest wish wins; the last result stays meanwhile."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._wanted: Task | None = None
        self.latest: T | None = None
        """The last result, even if it answers an older wish."""
        self.fresh = False
        self.running = False
        self.stopped = False
        self.error: str | None = None
        self.delay = 0.0
        """How long a wish must stand before work on it begins."""
        self._submitted = True
        self.seconds = 0.0
        """Spent on the present wish."""

    @property
    def value(self) -> T | None:
        return self.latest if self.fresh else None

    @property
    def excuse(self) -> str:
        """Why there is no result."""
        if self.error:
            return f"The search failed: {self.error}."
        return "The search was stopped." if self.stopped else "Searching…"

    @overload
    def want(self, function: Callable[..., Iterator[R]], *arguments: Any) -> R | None: ...

    @overload
    def want(self, function: Callable[..., R], *arguments: Any) -> R | None: ...

    def want(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """Returns the result for exactly this wish, as far as it has arrived."""
        task = Task(function, arguments)
        if task != self._wanted:
            self._begin(task)
        return self.value

    def drop(self) -> None:
        """Want nothing."""
        if self._wanted:
            self._begin(None)

    def release(self) -> None:
        """Want nothing, and give back the worker's memory until the next wish."""
        self.drop()
        self._worker.close()

    def stop(self) -> None:
        """Keep what has arrived, and work no further on this wish."""
        self._worker.submit(None)
        self.running, self.stopped = False, True

    def wait(self, seconds: float) -> None:
        self._worker.wait(seconds)

    def update(self, elapsed: float) -> None:
        if self.running:
            self.seconds += elapsed
            if not self._submitted and self.seconds >= self.delay:
                self._submitted = True
                self._worker.submit(self._wanted)
        for reply in self._worker.poll():
            if reply.value is not None:
                self.latest, self.fresh = reply.value, True
            if reply.finished:
                self.running, self.error = False, reply.error

    def _begin(self, task: Task | None) -> None:
        self._wanted, self.running = task, task is not None
        self.fresh, self.stopped, self.error, self.seconds = False, False, None, 0.0
        self._submitted = not self.delay
        self._worker.submit(task if self._submitted else None)

"""Keeps a result up to date by computing it in a worker."""

import time
from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar, overload

from editor.workspace.jobs.worker import Task, Worker
from editor.workspace.jobs.worker_pool import WorkerPool

T = TypeVar("T")
R = TypeVar("R")
_FLICKER_SECONDS = 0.06  # Most results arrive within this time.


class Job(Generic[T]):
    """Callers call `want` every frame. A new request cancels the one before it."""

    def __init__(self, pool: WorkerPool) -> None:
        self._pool = pool
        self._worker: Worker | None = None
        self._wanted: Task | None = None
        self.latest: T | None = None
        """This is the last result, even if it answers an older request."""
        self.fresh = False
        self.running = False
        self.stopped = False
        self.error: str | None = None
        self.delay = 0.0
        """Work begins once a request has been unchanged for this many seconds."""
        self.seconds = 0.0
        """This is the age of the current request. It stops growing when the work ends."""

    @property
    def value(self) -> T | None:
        return self.latest if self.fresh else None

    @property
    def outdated(self) -> bool:
        """Returns True once the result has been stale long enough to say so on screen."""
        return not self.fresh and (self.seconds > self.delay + _FLICKER_SECONDS or not self.running)

    @property
    def status_text(self) -> str:
        """Returns a sentence that says why there is no result."""
        if self.error:
            return f"The search failed: {self.error}."
        return "The search was stopped." if self.stopped else "Searching…"

    @overload
    def want(self, function: Callable[..., Iterator[R]], *arguments: Any) -> R | None: ...

    @overload
    def want(self, function: Callable[..., R], *arguments: Any) -> R | None: ...

    def want(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """Requests this call, and returns its newest result, or None if none has arrived."""
        task = Task(function, arguments)
        if task != self._wanted:
            self._begin(task)
        return self.value

    def drop(self) -> None:
        """Cancels the current request."""
        if self._wanted:
            self._begin(None)

    def release(self) -> None:
        """Cancels the current request, and frees the memory that the work took."""
        self.drop()
        self._pool.shrink()

    def stop(self) -> None:
        """Stops work on the current request, but keeps what has arrived."""
        self._end()
        self.stopped = True

    def wait(self, seconds: float) -> None:
        """Sleeps this long, or until a reply arrives."""
        if self._worker:
            self._worker.wait(seconds)
        else:
            time.sleep(seconds)

    def update(self, elapsed: float) -> None:
        if not self.running:
            return
        self.seconds += elapsed
        self._submit_if_due()
        for reply in self._worker.poll() if self._worker else ():
            if reply.value is not None:
                self.latest, self.fresh = reply.value, True
            if reply.finished:
                self.error = reply.error
                self._end()

    def _begin(self, task: Task | None) -> None:
        self._end()
        self._wanted, self.running = task, task is not None
        self.fresh, self.stopped, self.error, self.seconds = False, False, None, 0.0
        self._submit_if_due()

    def _submit_if_due(self) -> None:
        if self.running and not self._worker and self.seconds >= self.delay:
            self._worker = self._pool.borrow()
            self._worker.submit(self._wanted)

    def _end(self) -> None:
        if self._worker:
            self._pool.give_back(self._worker)
        self._worker, self.running = None, False

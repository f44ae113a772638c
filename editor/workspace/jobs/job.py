"""Keeps a result up to date by computing it in a worker."""

import time
from collections.abc import Callable, Iterator
from typing import Any, Generic, NamedTuple, TypeVar, overload

from editor.workspace.jobs.worker import Task, Worker
from editor.workspace.jobs.worker_pool import WorkerPool

T = TypeVar("T")
R = TypeVar("R")
_FLICKER_SECONDS = 0.06  # Most results arrive within this time of the work's start.


class Subject(NamedTuple):
    """Says what a job's answers are about. Its parts are only ever compared."""

    level: object = None
    """This stays the same while one level is edited."""
    draft: object = None
    """This changes with every edit."""


class Job(Generic[T]):
    """Callers call `want` every frame. A new request cancels the one before it.

    `on_show` returns the subject on screen. Every reading checks it, so an answer about another
    level can't be had, even before the next `want`.
    """

    def __init__(self, pool: WorkerPool, on_show: Callable[[], Subject] = Subject) -> None:
        self._pool, self._on_show = pool, on_show
        self._worker: Worker | None = None
        self._wanted: Task | None = None
        self._subject = Subject()
        self._result: T | None = None
        self._answered: Task | None = None
        """The result came from this request."""
        self._has_arrived = False
        self._seconds_behind = 0.0
        """The result has been older than the request for this long, over any number of requests."""
        self.running = False
        self.stopped = False
        self.error: str | None = None
        self.delay = 0.0
        """Work begins once a request has been unchanged for this many seconds."""
        self.is_large: Callable[[T], bool] = lambda result: False
        """After such a result its worker is ended, since a process seldom gives memory back."""
        self.seconds = 0.0
        """This is the age of the current request. It stops growing when the work ends."""

    @property
    def fresh(self) -> bool:
        return self._has_arrived and self._on_show().draft == self._subject.draft

    @property
    def value(self) -> T | None:
        """Returns the answer to the current request, if that is about the draft on show."""
        return self._result if self.fresh else None

    @property
    def latest(self) -> T | None:
        """Returns `value`, or else an older answer about this level, to be marked `outdated`."""
        return self._result if self.fresh or self._on_show().level == self._subject.level else None

    @property
    def outdated(self) -> bool:
        """Returns whether to say that `latest` is old. A moment's lag would only flicker."""
        if self.fresh or self.latest is None:
            return False
        if self._has_arrived or not self.running:
            return True
        is_late = self._seconds_behind > self.delay + _FLICKER_SECONDS
        return is_late and self._answered != self._wanted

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
        task, subject = Task(function, arguments), self._on_show()
        if task != self._wanted:
            self._begin(task)
        if subject.level != self._subject.level and task != self._answered:
            self._result = self._answered = None
        self._subject = subject
        return self.value

    def drop(self) -> None:
        """Cancels the current request."""
        if self._wanted:
            self._begin(None)

    def forget(self) -> None:
        """Cancels the current request, and discards the last result."""
        self.drop()
        self._result = self._answered = None

    def release(self) -> None:
        """Cancels the current request, and frees the memory that the work took."""
        self.forget()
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
        if not self._has_arrived:
            self._seconds_behind += elapsed
        if not self.running:
            return
        self.seconds += elapsed
        self._submit_if_due()
        for reply in self._worker.poll() if self._worker else ():
            if reply.value is not None:
                self._result, self._answered = reply.value, self._wanted
                self._has_arrived, self._seconds_behind = True, 0.0
            if reply.finished:
                self.error = reply.error
                self._end()
                if reply.value is not None and self.is_large(reply.value):
                    self._pool.shrink()

    def _begin(self, task: Task | None) -> None:
        self._end()
        self._wanted, self.running = task, task is not None
        self._has_arrived, self.stopped, self.error, self.seconds = False, False, None, 0.0
        self._submit_if_due()

    def _submit_if_due(self) -> None:
        if self.running and not self._worker and self.seconds >= self.delay:
            self._worker = self._pool.borrow()
            self._worker.submit(self._wanted)

    def _end(self) -> None:
        if self._worker:
            self._pool.give_back(self._worker)
        self._worker, self.running = None, False

"""Lends worker processes to jobs for as long as they run."""

from collections.abc import Callable

from editor.workspace.jobs.worker import Worker


class WorkerPool:
    """The pool grows on demand, so no search waits for another, and idle jobs cost no memory."""

    def __init__(self, new_worker: Callable[[], Worker]) -> None:
        self._new_worker = new_worker
        self._all: list[Worker] = []
        self._idle: list[Worker] = []

    def borrow(self) -> Worker:
        if self._idle:
            return self._idle.pop()
        self._all.append(self._new_worker())
        return self._all[-1]

    def give_back(self, worker: Worker) -> None:
        worker.submit(None)
        self._idle.append(worker)

    def shrink(self) -> None:
        """Ends the idle worker that was used last, to free what a large task left in it."""
        if self._idle:
            self._all.remove(worker := self._idle.pop())
            worker.close()

    def close(self) -> None:
        for worker in self._all:
            worker.close()

"""Runs a task on all cores, in workers that never outlive the command.

The standard pools can't do this. `ProcessPoolExecutor` finishes its running tasks after Ctrl+C,
`multiprocessing.Pool` waits for ever if a worker is killed, and both leave their workers running
if the command is killed. So a standard thread pool hands the work to our own `Child` processes.
"""

import os
import queue
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from typing import Any, Protocol, TypeVar

from editor.game.errors import InputError
from editor.processes import Channel, Child, ProcessEnded

Item = TypeVar("Item")
Result = TypeVar("Result")

_WORTH_STARTING_PROCESSES = 8


class ShareOut(Protocol):
    def __call__(
        self, task: Callable[[Item], Result], items: Sequence[Item]
    ) -> Iterator[Result]: ...


def worker_count(items: int, slow: bool = False) -> int:
    """A slow task may wait on a user's script that is blocked, so a spare worker uses its core."""
    return min((os.cpu_count() or 1) + (1 if slow else 0), items)


@contextmanager
def in_parallel(
    task: Callable[[Item], Result], items: Sequence[Item], slow: bool = False
) -> Iterator[Iterator[Result]]:
    """Yields the results in order. Leaving the block kills the workers, whatever they are doing.

    A `slow` task may take seconds, so even two items are worth sharing out, one at a time.
    """
    with workers(slow) as share_out:
        yield share_out(task, items)


@contextmanager
def workers(slow: bool = False) -> Iterator[ShareOut]:
    """Yields a `map` like that of `in_parallel`, whose workers serve one task after another."""
    idle: queue.SimpleQueue[Child] = queue.SimpleQueue()
    tasks: dict[Child, object] = {}  # A task may be large, so each worker is sent it only once.

    def run(task: Callable[[Item], Result], chunk: Sequence[Item]) -> list[Result]:
        worker = idle.get()
        try:
            worker.send((None if tasks[worker] is task else task, chunk))
            tasks[worker] = task
            results: list[Result] | Exception = worker.receive()
        except ProcessEnded:
            raise InputError("a worker process was killed, perhaps for lack of memory") from None
        finally:
            idle.put(worker)
        if isinstance(results, Exception):
            raise results
        return results

    def share_out(task: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
        if len(items) < (2 if slow else _WORTH_STARTING_PROCESSES):
            return map(task, items)
        for _ in range(worker_count(len(items), slow) - len(tasks)):
            idle.put(worker := Child(__name__))
            tasks[worker] = None
            closing.callback(worker.close)
        size = 1 if slow else 1 + min(7, len(items) // 200)
        chunks = (items[start : start + size] for start in range(0, len(items), size))
        return _in_order([threads.submit(run, task, chunk) for chunk in chunks])

    with ThreadPoolExecutor(worker_count(sys.maxsize, slow)) as threads, ExitStack() as closing:
        try:
            yield share_out
        finally:
            threads.shutdown(wait=False, cancel_futures=True)


def _in_order(chunks: list[Future[list[Result]]]) -> Iterator[Result]:
    """Yields each chunk's results in turn, as `Executor.map` would, but open to Ctrl+C."""
    while chunks:
        if wait(chunks[:1], 0.1).done:  # On Windows, Ctrl+C doesn't interrupt a wait.
            yield from chunks.pop(0).result()


def serve(parent: Channel) -> None:
    """Runs the latest task on each chunk that the parent sends. This is a worker's main loop."""
    task: Any = None
    while True:
        new_task, chunk = parent.receive()
        task = new_task or task
        try:
            parent.send(list(map(task, chunk)))
        except Exception as error:
            parent.send(error)

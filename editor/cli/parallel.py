"""Runs a task on all cores, in workers that never outlive the command.

The standard pools can't do this. `ProcessPoolExecutor` finishes its running tasks after Ctrl+C,
`multiprocessing.Pool` waits for ever if a worker is killed, and both leave their workers running
if the command is killed. So a standard thread pool hands the work to our own `Child` processes.
"""

import os
import queue
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

from editor.game.errors import InputError
from editor.processes import Channel, Child, ProcessEnded

Item = TypeVar("Item")
Result = TypeVar("Result")

_WORTH_STARTING_PROCESSES = 8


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
    if len(items) < (2 if slow else _WORTH_STARTING_PROCESSES):
        yield map(task, items)
        return
    idle: queue.SimpleQueue[Child] = queue.SimpleQueue()

    def run(chunk: Sequence[Item]) -> list[Result]:
        worker = idle.get()
        try:
            worker.send(chunk)
            results: list[Result] | Exception = worker.receive()
        except ProcessEnded:
            raise InputError("a worker process was killed, perhaps for lack of memory") from None
        finally:
            idle.put(worker)
        if isinstance(results, Exception):
            raise results
        return results

    count, size = worker_count(len(items), slow), 1 if slow else 1 + min(7, len(items) // 200)
    with ThreadPoolExecutor(count) as threads, ExitStack() as stack:
        for _ in range(count):
            idle.put(worker := Child(__name__, task))
            stack.callback(worker.close)
        stack.callback(threads.shutdown, wait=False, cancel_futures=True)
        starts = range(0, len(items), size)
        yield _in_order([threads.submit(run, items[start : start + size]) for start in starts])


def _in_order(chunks: list[Future[list[Result]]]) -> Iterator[Result]:
    """Yields each chunk's results in turn, as `Executor.map` would, but open to Ctrl+C."""
    while chunks:
        if wait(chunks[:1], 0.1).done:  # On Windows, Ctrl+C doesn't interrupt a wait.
            yield from chunks.pop(0).result()


def serve(parent: Channel, task: Callable[[Any], Any]) -> None:
    """Runs the task on each chunk that the parent sends. This is a worker's main loop."""
    while True:
        chunk = parent.receive()
        try:
            parent.send(list(map(task, chunk)))
        except Exception as error:
            parent.send(error)

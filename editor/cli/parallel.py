"""Using all cores. The standard pools can't be stopped in the middle of a task."""

import multiprocessing
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.connection import wait
from threading import Thread
from typing import Any, TypeVar

from editor.game.errors import InputError
from editor.workspace.shielding import shielded

Item = TypeVar("Item")
Result = TypeVar("Result")
Pipe = Any
"""Its class differs between systems."""

_WORTH_STARTING_PROCESSES = 8
_MOST_WORKERS = 61  # Windows can't wait for more at once.


def worker_count(items: int) -> int:
    return min(os.cpu_count() or 1, items, _MOST_WORKERS)


@contextmanager
def in_parallel(
    task: Callable[[Item], Result], items: Sequence[Item]
) -> Iterator[Iterator[Result]]:
    """The results in order. Leaving the block kills the workers, whatever they are doing."""
    if len(items) < _WORTH_STARTING_PROCESSES:
        yield map(task, items)
        return
    context = multiprocessing.get_context("spawn")
    workers, pipes = [], []
    try:
        for _ in range(worker_count(len(items))):
            ours, theirs = context.Pipe()
            pipes.append(ours)
            with theirs, shielded():
                worker = context.Process(target=_serve, args=(task, theirs), daemon=True)
                worker.start()
                workers.append(worker)
        yield _results(pipes, items)
    finally:
        for worker in workers:
            worker.kill()
        for worker in workers:
            worker.join()
        for pipe in pipes:
            pipe.close()


def _results(pipes: list[Pipe], items: Sequence[Any]) -> Iterator[Any]:
    size = 1 + min(7, len(items) // 200)
    starts = range(0, len(items), size)
    waiting = iter(starts)
    busy: dict[Pipe, int] = {}
    done: dict[int, list[Any] | Exception] = {}

    def employ(pipe: Pipe) -> None:
        if (start := next(waiting, None)) is not None:
            pipe.send(items[start : start + size])
            busy[pipe] = start

    try:
        for pipe in pipes:
            employ(pipe)
        for start in starts:
            while start not in done:
                ready: list[Pipe] = wait(list(busy))
                for pipe in ready:
                    done[busy.pop(pipe)] = pipe.recv()
                    employ(pipe)
            if isinstance(results := done.pop(start), Exception):
                raise results
            yield from results
    except (EOFError, OSError):
        raise InputError("a worker process was killed, perhaps for lack of memory") from None


def _serve(task: Callable[[Any], Any], pipe: Pipe) -> None:
    Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            chunk = pipe.recv()
            try:
                reply: list[Any] | Exception = list(map(task, chunk))
            except Exception as error:
                reply = error
            pipe.send(reply)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)

"""Using all cores. The standard pools can't be stopped in the middle of a task."""

import multiprocessing
import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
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
    task: Callable[[Item], Result], items: Sequence[Item], slow: bool = False
) -> Iterator[Iterator[Result]]:
    """The results in order. Leaving the block kills the workers, whatever they are doing.

    A `slow` task may take seconds, start processes and make temporary files. None is left behind.
    """
    if len(items) < (2 if slow else _WORTH_STARTING_PROCESSES):
        yield map(task, items)
        return
    context = multiprocessing.get_context("spawn")
    workers, pipes, scratch = [], [], None
    with ExitStack() as stack:
        if slow:
            scratch = stack.enter_context(
                tempfile.TemporaryDirectory(prefix="minidungeons-", ignore_cleanup_errors=True)
            )
        try:
            for _ in range(worker_count(len(items))):
                ours, theirs = context.Pipe()
                pipes.append(ours)
                with theirs, shielded():
                    arguments = task, theirs, scratch
                    worker = context.Process(target=_serve, args=arguments, daemon=True)
                    worker.start()
                    workers.append(worker)
            yield _results(pipes, items, 1 if slow else 1 + min(7, len(items) // 200))
        finally:
            if slow:
                _kill_offspring(workers)
            for worker in workers:
                worker.kill()
            for worker in workers:
                worker.join()
            for pipe in pipes:
                pipe.close()


def _kill_offspring(workers: Sequence[BaseProcess]) -> None:
    """A script that is stuck inside one call into C can't notice that its worker has gone."""
    import psutil

    pids = {worker.pid for worker in workers}
    for process in psutil.Process().children():
        if process.pid in pids:
            with suppress(psutil.Error):
                process.suspend()  # So that it starts no other meanwhile.
                for child in process.children(recursive=True):
                    with suppress(psutil.Error):
                        child.kill()


def _results(pipes: list[Pipe], items: Sequence[Any], size: int) -> Iterator[Any]:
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


def _serve(task: Callable[[Any], Any], pipe: Pipe, scratch: str | None) -> None:
    tempfile.tempdir = scratch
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

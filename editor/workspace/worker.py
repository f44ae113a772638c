"""Searching in another process. A thread would halve the window's frame rate."""

import contextlib
import multiprocessing
import os
import queue
import signal
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, Protocol

from editor.game.errors import InputError
from editor.game.pulse import Pulse

_ATTEMPTS = 2
_NICENESS = {False: 5, True: 15}


@dataclass(frozen=True, slots=True)
class Task:
    """`function(*arguments, pulse=...)` returns a result, or yields ever better ones."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]


@dataclass(frozen=True, slots=True)
class Reply:
    value: Any = None
    finished: bool = False
    error: str | None = None


class Worker(Protocol):
    def submit(self, task: Task | None) -> None:
        """Drop whatever is running, and run this instead."""

    def poll(self) -> list[Reply]:
        """What has arrived for the newest task. Never waits."""

    def wait(self, seconds: float) -> None:
        """Sleep this long, or until something arrives."""

    def close(self) -> None: ...


def perform(task: Task, pulse: Pulse) -> Iterator[Reply]:
    result = task.function(*task.arguments, pulse=pulse)
    if isinstance(result, Iterator):
        yield from map(Reply, result)
        yield Reply(finished=True)
    else:
        yield Reply(result, finished=True)


class ProcessWorker:
    """Starts with its first task, and starts again if it is killed."""

    def __init__(self, background: bool = False) -> None:
        self._background = background
        self._child: tuple[BaseProcess, Connection] | None = None
        self._task: Task | None = None
        self._ticket = 0
        self._attempts = 0

    @property
    def pid(self) -> int | None:
        return self._child[0].pid if self._child else None

    def submit(self, task: Task | None) -> None:
        if not task and not self._task:
            return
        self._task, self._attempts = task, 0
        self._ticket += 1
        if self._child and not self._child[0].is_alive():
            self.close()
        if task or self._child:
            self._send()

    def poll(self) -> list[Reply]:
        replies = []
        try:
            while self._task and self._child and self._child[1].poll():
                ticket, reply = self._child[1].recv()
                if ticket == self._ticket:
                    replies.append(reply)
                    self._task = None if reply.finished else self._task
        except (EOFError, OSError):
            self.close()
        if self._task and not self._child:
            if self._attempts < _ATTEMPTS:
                self._send()
            else:
                self._task = None
                replies.append(Reply(finished=True, error="its process stopped twice"))
        return replies

    def wait(self, seconds: float) -> None:
        if not (self._task and self._child):
            time.sleep(seconds)
            return
        with contextlib.suppress(OSError):
            self._child[1].poll(seconds)

    def close(self) -> None:
        if self._child:
            process, connection = self._child
            self._child = None
            connection.close()
            process.kill()
            process.join()

    def _send(self) -> None:
        self._attempts += 1
        try:
            if not self._child:
                context = multiprocessing.get_context("spawn")
                ours, theirs = context.Pipe()
                process = context.Process(target=_serve, args=(theirs, self._background))
                process.daemon = True
                process.start()
                theirs.close()
                self._child = process, ours
            self._child[1].send((self._ticket, self._task))
        except OSError:
            self.close()


class _Superseded(Exception):
    pass


def _step_back(background: bool) -> None:
    """On few cores, a worker that wakes would otherwise take the window's core mid-frame."""
    with contextlib.suppress(OSError, AttributeError):  # Not every system has these.
        os.nice(_NICENESS[background])
        os.sched_setscheduler(0, os.SCHED_IDLE if background else os.SCHED_BATCH, os.sched_param(0))


def _serve(connection: Connection, background: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the window's to handle.
    _step_back(background)
    inbox: queue.SimpleQueue[tuple[int, Task | None]] = queue.SimpleQueue()

    def listen() -> None:
        # The pipe closes however the window ends, even by kill -9.
        with contextlib.suppress(EOFError, OSError):
            while True:
                inbox.put(connection.recv())
        os._exit(0)

    def pulse() -> None:
        if not inbox.empty():
            raise _Superseded

    def send(ticket: int, reply: Reply) -> None:
        with contextlib.suppress(OSError):
            connection.send((ticket, reply))

    threading.Thread(target=listen, daemon=True).start()
    while True:
        ticket, task = inbox.get()
        try:
            pulse()
            for reply in perform(task, pulse) if task else ():
                send(ticket, reply)
                pulse()
        except _Superseded:
            pass
        except Exception as error:
            if not isinstance(error, InputError):
                traceback.print_exc()
            send(ticket, Reply(finished=True, error=str(error) or type(error).__name__))

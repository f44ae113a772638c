"""Searching in another process. A thread would halve the window's frame rate."""

import contextlib
import multiprocessing
import os
import pickle
import queue
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any, Protocol

from editor.game.errors import InputError
from editor.game.pulse import Pulse
from editor.workspace.shielding import shielded

_ATTEMPTS = 2
_NICENESS = {False: 5, True: 15}
_WINDOWS_PRIORITY_CLASSES = {False: 0x4000, True: 0x40}  # Below normal, and idle.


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


class _Child:
    """A thread does the sending: on Windows a pipe holds 8 kB, and more waits for the reader."""

    def __init__(self, background: bool) -> None:
        context = multiprocessing.get_context("spawn")
        self.connection, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs, background), daemon=True)
        with shielded():
            self.process.start()
        theirs.close()
        self._outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._sender = threading.Thread(target=self._keep_sending, daemon=True)
        self._sender.start()

    def send(self, message: object) -> None:
        self._outbox.put(pickle.dumps(message))

    def _keep_sending(self) -> None:
        with contextlib.suppress(OSError):  # Its death is noticed by whoever reads.
            while data := self._outbox.get():
                self.connection.send_bytes(data)

    def close(self) -> None:
        self.process.kill()
        self.process.join()
        self._outbox.put(b"")
        self._sender.join()
        self.connection.close()


class ProcessWorker:
    """Starts with its first task, and starts again if it is killed."""

    def __init__(self, background: bool = False) -> None:
        self._background = background
        self._child: _Child | None = None
        self._task: Task | None = None
        self._ticket = 0
        self._attempts = 0

    @property
    def pid(self) -> int | None:
        return self._child.process.pid if self._child else None

    def submit(self, task: Task | None) -> None:
        if not task and not self._task:
            return
        self._task, self._attempts = task, 0
        self._ticket += 1
        if self._child and not self._child.process.is_alive():
            self.close()
        if task or self._child:
            self._send()

    def poll(self) -> list[Reply]:
        replies = []
        try:
            while self._task and self._child and self._child.connection.poll():
                ticket, reply = self._child.connection.recv()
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
            self._child.connection.poll(seconds)

    def close(self) -> None:
        if self._child:
            self._child.close()
            self._child = None

    def _send(self) -> None:
        self._attempts += 1
        try:
            self._child = self._child or _Child(self._background)
            self._child.send((self._ticket, self._task))
        except OSError:
            self.close()


class _Superseded(Exception):
    pass


def _step_back(background: bool) -> None:
    """On few cores, a worker that wakes would otherwise take the window's core mid-frame."""
    if sys.platform == "win32":
        import ctypes

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _WINDOWS_PRIORITY_CLASSES[background])
    else:
        with contextlib.suppress(OSError):
            os.nice(_NICENESS[background])
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            policy = os.SCHED_IDLE if background else os.SCHED_BATCH
            os.sched_setscheduler(0, policy, os.sched_param(0))


def _serve(connection: Connection, background: bool) -> None:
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

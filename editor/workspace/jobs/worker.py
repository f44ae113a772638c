"""Runs tasks in another process, since a thread would halve the window's frame rate."""

import contextlib
import os
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Protocol

from editor.game.errors import InputError
from editor.game.pulse import Pulse
from editor.processes import Channel, Child, ProcessEnded

_ATTEMPTS = 2
_BACKGROUND_NICENESS = 3
"""This gives half the share of an ordinary process, so that the two verdicts come first."""


@dataclass(frozen=True, slots=True)
class Task:
    """Names a function for a worker to call, with its arguments.

    `function(*arguments, pulse=...)` returns a result, or yields ever better ones.
    """

    function: Callable[..., Any]
    arguments: tuple[Any, ...]


@dataclass(frozen=True, slots=True)
class TaskReply:
    value: Any = None
    finished: bool = False
    error: str | None = None


class Worker(Protocol):
    def submit(self, task: Task | None) -> None:
        """Cancels whatever is running, and runs this task instead."""

    def poll(self) -> list[TaskReply]:
        """Returns the replies that have arrived for the newest task, without waiting."""

    def wait(self, seconds: float) -> None:
        """Sleeps this long, or until a reply arrives."""

    def close(self) -> None: ...


def perform(task: Task, pulse: Pulse) -> Iterator[TaskReply]:
    result = task.function(*task.arguments, pulse=pulse)
    if isinstance(result, Iterator):
        yield from map(TaskReply, result)
        yield TaskReply(finished=True)
    else:
        yield TaskReply(result, finished=True)


class InlineWorker:
    """Runs its task to the end when it is polled, for a caller with no window to keep smooth."""

    def __init__(self, pulse: Pulse) -> None:
        self._pulse = pulse
        self._task: Task | None = None

    def submit(self, task: Task | None) -> None:
        self._task = task

    def poll(self) -> list[TaskReply]:
        task, self._task = self._task, None
        try:
            return list(perform(task, self._pulse)) if task else []
        except InputError as error:
            return [TaskReply(finished=True, error=str(error))]

    def wait(self, seconds: float) -> None:
        pass

    def close(self) -> None:
        pass


class ProcessWorker:
    """Starts its process with the first task, and starts it again if it is killed."""

    def __init__(self, background: bool = False) -> None:
        self._background = background
        self._child: Child | None = None
        self._task: Task | None = None
        self._ticket = 0
        self._attempts = 0

    def submit(self, task: Task | None) -> None:
        if not task and not self._task:
            return
        self._task, self._attempts = task, 0
        self._ticket += 1
        if self._child and self._child.process.poll() is not None:
            self.close()
        if task or self._child:
            self._send()

    def poll(self) -> list[TaskReply]:
        replies = []
        try:
            while self._task and self._child and self._child.wait(0):
                ticket, reply = self._child.receive()
                if ticket == self._ticket:
                    replies.append(reply)
                    self._task = None if reply.finished else self._task
        except ProcessEnded:
            self.close()
        if self._task and not self._child:
            if self._attempts < _ATTEMPTS:
                self._send()
            else:
                self._task = None
                replies.append(TaskReply(finished=True, error="its process stopped twice"))
        return replies

    def wait(self, seconds: float) -> None:
        if self._task and self._child:
            self._child.wait(seconds)
        else:
            time.sleep(seconds)

    def close(self) -> None:
        if self._child:
            self._child.close()
            self._child = None

    def _send(self) -> None:
        self._attempts += 1
        try:
            self._child = self._child or Child(__name__, self._background)
            self._child.send((self._ticket, self._task))
        except OSError:
            self.close()


class _Superseded(Exception):
    pass


def _make_way_for_the_window(background: bool) -> None:
    """Keeps this process from cutting into a frame, without letting a busy machine starve it.

    Windows is left alone. It favours the active window already, and a process of a lower class
    hardly runs while any ordinary one is busy.
    """
    with contextlib.suppress(OSError):
        if sys.platform != "win32" and background:
            os.nice(_BACKGROUND_NICENESS)
        if sys.platform == "linux":
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def serve(window: Channel, background: bool) -> None:
    """Runs in the worker's process. A task is dropped as soon as a newer one has arrived."""
    _make_way_for_the_window(background)

    def pulse() -> None:
        if window.has_message:
            raise _Superseded

    while True:
        ticket, task = window.receive()
        try:
            pulse()
            for reply in perform(task, pulse) if task else ():
                window.send((ticket, reply))
                pulse()
        except _Superseded:
            pass
        except Exception as error:
            if not isinstance(error, InputError):
                traceback.print_exc()
            window.send(
                (ticket, TaskReply(finished=True, error=str(error) or type(error).__name__))
            )

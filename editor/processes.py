"""Starts the editor's other processes, exchanges messages with them, and ends them.

A child is a new interpreter that reads pickled messages on its standard input. That pipe closes
however the parent ends, even by `kill -9`, and the child then ends too. `multiprocessing` isn't
used, since its children receive Ctrl+C and import the main script again.
"""

import contextlib
import gc
import importlib
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Mapping
from typing import IO, Any

_BOOTSTRAP = (
    "import sys; sys.path[:] = sys.argv[2:]; import editor.processes as p; p.serve_parent()"
)
_LENGTH_BYTES = 8
_SECONDS_TO_TIDY_UP = 3
_SECONDS_BETWEEN_CHECKS = 0.1  # On Windows, Ctrl+C doesn't interrupt a wait.


class ProcessEnded(Exception):
    """The process at the other end has gone, and all of its messages have been read."""


def unpickled(data: bytes) -> Any:
    """Pauses the collector meanwhile, which would take most of the time and find nothing."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        return pickle.loads(data)
    finally:
        if was_collecting:
            gc.enable()


class Channel:
    """One end of the connection between two processes. A thread collects what arrives."""

    def __init__(
        self, incoming: IO[bytes], outgoing: IO[bytes], on_end: Callable[[], None] | None = None
    ) -> None:
        self._outgoing = outgoing
        self._inbox: deque[bytes] = deque()
        self._arrival = threading.Condition()
        self.has_ended = False
        _in_background(self._collect, incoming, on_end)

    @property
    def has_message(self) -> bool:
        return bool(self._inbox)

    def wait(self, seconds: float) -> bool:
        """Waits until `receive` would not block, and returns whether that happened in time."""
        with self._arrival:
            return self._arrival.wait_for(lambda: self.has_message or self.has_ended, seconds)

    def receive(self) -> Any:
        """Returns the next message, waiting for it if need be. Raises ProcessEnded."""
        while not self.wait(_SECONDS_BETWEEN_CHECKS):
            pass
        if not self._inbox:
            raise ProcessEnded
        return unpickled(self._inbox.popleft())

    def send(self, message: object) -> None:
        self._write(pickle.dumps(message))

    def _write(self, data: bytes) -> None:
        with contextlib.suppress(OSError):  # The next `receive` reports a process that has gone.
            self._outgoing.write(len(data).to_bytes(_LENGTH_BYTES) + data)
            self._outgoing.flush()

    def _collect(self, incoming: IO[bytes], on_end: Callable[[], None] | None) -> None:
        with incoming, contextlib.suppress(OSError):
            while length := int.from_bytes(incoming.read(_LENGTH_BYTES)):
                if len(data := incoming.read(length)) < length:
                    break
                with self._arrival:
                    self._inbox.append(data)
                    self._arrival.notify_all()
        if on_end:
            on_end()
        with self._arrival:
            self.has_ended = True
            self._arrival.notify_all()


def _show(output: bytes) -> None:
    if sys.stderr:
        sys.stderr.write(output.decode(errors="replace"))


def import_paths() -> list[str]:
    """Returns where this process finds its modules, in a form that holds in any folder."""
    return [os.path.realpath(path) for path in sys.path]


class Child(Channel):
    """A process that runs `serve(parent, *arguments)` of the named module.

    What it prints goes to `on_output`. One that `tidies_up` is never killed at once: it is trusted
    to return from `serve` when its parent's channel ends.
    """

    def __init__(
        self,
        module: str,
        *arguments: object,
        tidies_up: bool = False,
        on_output: Callable[[bytes], None] = _show,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self._tidies_up = tidies_up
        self.process = process = subprocess.Popen(
            [sys.executable, "-P", "-u", "-c", _BOOTSTRAP, str(tidies_up), *import_paths()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env={**os.environ, "PYTHONIOENCODING": "utf-8:backslashreplace", **(environment or {})},
            # Its own group, or its own hidden console, keeps the terminal's Ctrl+C from it.
            process_group=None if sys.platform == "win32" else 0,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        assert process.stdin and process.stdout
        super().__init__(process.stdout, process.stdin)
        self._outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        _in_background(self._keep_sending)
        self._output_reader = _in_background(_read_output, process.stderr, on_output)
        self.send((module, arguments))

    def send(self, message: object) -> None:
        """Queues a message and returns at once, although a pipe holds only 8 kB on Windows."""
        self._outbox.put(pickle.dumps(message))

    def close(self) -> None:
        """Ends the process, whatever it is doing, and waits until it has gone."""
        self._outbox.put(b"")
        if self._tidies_up:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(_SECONDS_TO_TIDY_UP)
        self.process.kill()
        self.process.wait()
        self._output_reader.join(_SECONDS_TO_TIDY_UP)

    def _keep_sending(self) -> None:
        with contextlib.suppress(OSError), self._outgoing:
            while data := self._outbox.get():
                self._write(data)


def _in_background(function: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=function, args=arguments, daemon=True)
    thread.start()
    return thread


def _read_output(stream: IO[bytes], on_output: Callable[[bytes], None]) -> None:
    with stream, contextlib.suppress(OSError):
        while chunk := os.read(stream.fileno(), 65536):
            on_output(chunk)


def serve_parent() -> None:
    """Runs in the child. It moves the pipes aside, so that `input` and `print` can't reach them."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    tidies_up = sys.argv[1] == "True"
    parent = Channel(incoming, outgoing, None if tidies_up else lambda: os._exit(0))
    with contextlib.suppress(ProcessEnded):
        module, arguments = parent.receive()
        importlib.import_module(module).serve(parent, *arguments)
    os._exit(0)

"""The editor's handle on a running script. One process can be asked about many levels."""

import atexit
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from editor.game.pulse import Pulse
from editor.processes import Child, ProcessEnded, import_paths
from editor.solvers.scripts.messages import End, Host, Printed, Reply, Request, Start
from editor.solvers.traces.call_log import LOG_FILE, CallLog, shared_log

MOST_BYTES = 2_000_000_000
_SECONDS_BETWEEN_PULSES = 0.01


class _Supervisor(Child):
    def __init__(self) -> None:
        self.errors = Printed()
        super().__init__(f"{__package__}.supervisor", tidies_up=True, on_output=self.errors.add)


_idle: list[_Supervisor] = []
"""Supervisors that are free again. Starting one takes as long as starting a script's process."""
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)


@atexit.register
def _end_idle_supervisors() -> None:
    for supervisor in _idle:
        supervisor.process.kill()
        supervisor.close()


def _free_supervisor() -> _Supervisor:
    with suppress(IndexError):
        while (supervisor := _idle.pop()).process.poll() is not None:
            supervisor.close()
        return supervisor
    return _Supervisor()


class ScriptProcess:
    def __init__(self, host: Host) -> None:
        self.printed = ""
        """The last lines that the script printed, once the process is closed."""
        self._folder: Path | None = None
        self._has_replied = self._is_closed = False
        self._supervisor = _free_supervisor()
        self._supervisor.send(Start(host, MOST_BYTES, dict(os.environ), import_paths()))

    @contextmanager
    def ask(self, request: Request, pulse: Pulse) -> Iterator[tuple[Reply, CallLog]]:
        """Yields the host's reply and the log of the script's calls.

        The process can be asked again unless the reply says that it has ended.
        """
        self._has_replied = False
        self._supervisor.send(request)
        with ExitStack() as stack:
            log = None
            try:
                self._folder = self._folder or self._receive(pulse)
                reply, self._has_replied = self._receive(pulse), True
                if (self._folder / LOG_FILE).exists():
                    log = stack.enter_context(shared_log(self._folder / LOG_FILE))
            except ProcessEnded:
                reply = self._not_run()
            yield reply, log or CallLog.empty()

    def close(self) -> None:
        if self._is_closed:
            return
        self._is_closed = True
        if self._has_replied:
            self._supervisor.send(None)
            with suppress(ProcessEnded):
                self.printed = self._supervisor.receive()
                _idle.append(self._supervisor)
                return
        self._supervisor.close()
        if self._folder and self._folder.exists():  # Then the supervisor itself was killed.
            from editor.solvers.scripts.family import kill_strays

            kill_strays(self._folder)
            shutil.rmtree(self._folder, ignore_errors=True)

    def _not_run(self) -> Reply:
        """Explains a supervisor that has gone. If it raised, its last line gives the cause."""
        self._supervisor.close()
        errors = self._supervisor.errors.text
        has_raised = self._supervisor.process.returncode == 1 and errors
        cause = errors.splitlines()[-1] if has_raised else "it was ended from outside"
        return Reply(End.NOT_RUN, f"the editor's process that runs scripts failed: {cause}")

    def _receive(self, pulse: Pulse) -> Any:
        while not self._supervisor.wait(_SECONDS_BETWEEN_PULSES):
            pulse()
        return self._supervisor.receive()

"""The editor's handle on a running script. One process can be asked about many levels."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from editor.game.pulse import Pulse
from editor.processes import Child, ProcessEnded
from editor.solvers.scripts.messages import End, Host, Reply, Request
from editor.solvers.traces.call_log import LOG_FILE, CallLog, shared_log

MOST_BYTES = 2_000_000_000
_SECONDS_BETWEEN_PULSES = 0.01
_PRINTED_BYTES, _PRINTED_LINES = 4000, 20


class ScriptProcess:
    def __init__(self, host: Host) -> None:
        self._printed = b""
        self._folder: Path | None = None
        self._supervisor = Child(
            f"{__package__}.supervisor",
            host,
            MOST_BYTES,
            tidies_up=True,
            on_output=self._keep,
        )

    @property
    def printed(self) -> str:
        """The last lines that the script printed. They are complete once the process is closed."""
        return "\n".join(self._printed.decode(errors="replace").splitlines()[-_PRINTED_LINES:])

    @contextmanager
    def ask(self, request: Request, pulse: Pulse) -> Iterator[tuple[Reply, CallLog]]:
        """Yields the host's reply and the log of the script's calls.

        The process can be asked again unless the reply says that it has ended.
        """
        self._supervisor.send(request)
        with ExitStack() as stack:
            log = None
            try:
                self._folder = self._folder or self._receive(pulse)
                reply = self._receive(pulse)
                if (self._folder / LOG_FILE).exists():
                    log = stack.enter_context(shared_log(self._folder / LOG_FILE))
            except ProcessEnded:
                reply = self._not_run()
            yield reply, log or CallLog.empty()

    def close(self) -> None:
        self._supervisor.close()
        if self._folder and self._folder.exists():  # Then the supervisor itself was killed.
            from editor.solvers.scripts.family import kill_strays

            kill_strays(self._folder)
            shutil.rmtree(self._folder, ignore_errors=True)

    def _not_run(self) -> Reply:
        """Explains a supervisor that has gone. If it raised, its last line gives the cause."""
        self._supervisor.close()
        has_raised = self._supervisor.process.returncode == 1 and self.printed
        cause = self.printed.splitlines()[-1] if has_raised else "it was ended from outside"
        return Reply(End.NOT_RUN, f"the editor's process that runs scripts failed: {cause}")

    def _receive(self, pulse: Pulse) -> Any:
        while not self._supervisor.wait(_SECONDS_BETWEEN_PULSES):
            pulse()
        return self._supervisor.receive()

    def _keep(self, output: bytes) -> None:
        self._printed = (self._printed + output)[-_PRINTED_BYTES:]

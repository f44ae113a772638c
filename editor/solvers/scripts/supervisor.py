"""The process that keeps a user's script within its limits, and clears up after it.

It is a process of its own for two reasons. A script inside one long call into C lets no thread
of its interpreter run, and the editor may be killed before it can clear up anything itself.
"""

import contextlib
import math
import os
import shutil
import signal
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from editor.processes import Channel, Child, ProcessEnded
from editor.solvers.scripts import family
from editor.solvers.scripts.messages import TIME_IS_UP, End, Printed, Reply, Start
from editor.solvers.traces import call_log

_SECONDS_TO_OWN_UP = 0.5
"""The host gets this long to say in which line time ran out. One that is stuck in C can't."""


def serve(editor: Channel) -> None:
    """Looks after one script after another, until the editor leaves."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    os.chdir(os.sep)  # On Windows, a folder in which a process waits can't be removed.
    while True:
        start: Start = editor.receive()
        os.environ.clear()
        os.environ.update(start.environment)
        sys.path[:], tempfile.tempdir = start.import_paths, None
        _run_script(editor, start, printed := Printed())
        editor.send(printed.text)


def _run_script(editor: Channel, start: Start, printed: Printed) -> None:
    # The name is short because a process pool keeps a socket in here, whose path is limited.
    folder = Path(tempfile.mkdtemp(prefix="md-"))
    try:
        editor.send(folder)
        # A write to the log's memory map would otherwise kill the script, with no word of why.
        if (free := shutil.disk_usage(folder).free) < call_log.SIZE:
            raise OSError(f"only {free // 1000:,} kB are free for temporary files")
        environment = dict.fromkeys((family.OWNER, "TMPDIR", "TEMP", "TMP"), str(folder))
        environment["PYTHONHASHSEED"] = "0"  # A set of states then has one order in every run.
        module, code = start.host.module, start.host.code
        host = Child(module, folder, code, on_output=printed.add, environment=environment)
        try:
            last_reply = _supervise(editor, host, start.most_bytes)
        finally:
            _kill_script(host, folder)
        if last_reply:
            editor.send(last_reply)
            editor.receive()  # The folder has to stay until the editor has read the log in it.
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _supervise(editor: Channel, host: Child, most_bytes: int) -> Reply | None:
    """Passes requests to the host, and its replies back, but returns a reply that ends it."""
    # The host's first reply says that Python has started, which isn't the script's time.
    if _await_reply(editor, host, math.inf, most_bytes).ends_the_process:
        raise OSError("Python didn't start")
    while request := editor.receive():
        host.send(request)
        reply = _await_reply(editor, host, request.seconds, most_bytes)
        if reply.ends_the_process:
            return reply
        editor.send(reply)
    return None


def _await_reply(editor: Channel, host: Child, seconds: float, most_bytes: int) -> Reply:
    meter, is_asked_to_stop = family.Meter(), False
    reply: Reply | None = None
    while not reply:
        has_ended = host.wait(family.SECONDS_BETWEEN_LOOKS) or host.process.poll() is not None
        if host.has_message:
            reply = host.receive()
        elif has_ended:
            reply = Reply(End.EXITED, str(host.process.wait()))
        elif editor.has_ended:
            raise ProcessEnded
        else:
            meter.look()
            if meter.exceeds(most_bytes):
                reply = Reply(End.OUT_OF_MEMORY, f"{most_bytes / 1e9:g} GB")
            elif meter.seconds > seconds + _SECONDS_TO_OWN_UP:
                reply = Reply(End.OUT_OF_TIME)
            elif meter.seconds > seconds and not is_asked_to_stop:
                host.send(TIME_IS_UP)
                is_asked_to_stop = True
    # The host's own figure is finer than ours, but leaves out its other processes.
    busy = max(reply.seconds, meter.processor_seconds)
    return replace(reply, seconds=busy + meter.seconds_for_sleep)


def _kill_script(host: Child, folder: Path) -> None:
    descendants = family.members()
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.killpg(host.process.pid, signal.SIGKILL)
    family.kill(descendants)
    host.process.kill()
    host.process.wait()  # It would otherwise be found among the strays, and waited for.
    family.kill_strays(folder)
    host.close()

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
import time
from pathlib import Path

import psutil

from editor.processes import Channel, Child, ProcessEnded
from editor.solvers.scripts.messages import End, Reply

_OWNER = "MINIDUNGEONS_SCRIPT"
"""A variable that the script's processes inherit, by which even a detached one can be found."""
_SECONDS_BETWEEN_LOOKS, _LOOKS_BETWEEN_RECOUNTS = 0.01, 20
_SECONDS_TO_DIE = 2


def serve(editor: Channel, script: Path, most_bytes: int, unattended: bool) -> None:
    """Passes each request on to the script's host, and the reply back, until the editor leaves."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    # The name is short because a process pool keeps a socket in here, whose path is limited.
    folder = Path(tempfile.mkdtemp(prefix="md-"))
    try:
        editor.send(folder)
        environment = dict.fromkeys((_OWNER, "TMPDIR", "TEMP", "TMP"), str(folder))
        environment["PYTHONHASHSEED"] = "0"  # A set of states then has one order in every run.
        host = Child(
            f"{__package__}.script_host",
            script,
            folder,
            unattended,
            on_output=_relay,
            environment=environment,
        )
        try:
            _supervise(editor, host, folder, most_bytes)
        finally:
            _kill_script(host, folder)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _relay(printed: bytes) -> None:
    with contextlib.suppress(OSError):
        os.write(2, printed)


def _supervise(editor: Channel, host: Child, folder: Path, most_bytes: int) -> None:
    while True:
        request, seconds = editor.receive()
        host.send(request)
        deadline, busy_limit = time.monotonic() + seconds, math.inf
        if request.processor_seconds:
            busy_limit = _processor_time(host) + 2 * request.processor_seconds
        reply = _await_reply(editor, host, deadline, busy_limit, most_bytes)
        if reply.ends_the_process:
            break
        editor.send(reply)
    _kill_script(host, folder)
    editor.send(reply)
    editor.receive()  # The folder has to stay until the editor has read the log in it.


def _processor_time(host: Child) -> float:
    try:
        return sum(psutil.Process(host.process.pid).cpu_times()[:2])
    except psutil.Error:
        return 0


def _await_reply(
    editor: Channel, host: Child, deadline: float, busy_limit: float, most_bytes: int
) -> Reply:
    looks, family = 0, []
    while not host.wait(_SECONDS_BETWEEN_LOOKS) and host.process.poll() is None:
        if editor.has_ended:
            raise ProcessEnded
        if time.monotonic() > deadline:
            return Reply(End.OUT_OF_TIME)
        if not looks % _LOOKS_BETWEEN_RECOUNTS:
            family = psutil.Process().children(recursive=True)
            if _processor_time(host) > busy_limit:
                return Reply(End.OUT_OF_TIME)
        if _exceeds(family, most_bytes):
            return Reply(End.OUT_OF_MEMORY, f"{most_bytes / 1e9:g} GB")
        looks += 1
    if host.wait(0.2) and host.has_message:
        reply: Reply = host.receive()
        return reply
    return Reply(End.EXITED, str(host.process.wait()))


def _exceeds(family: list[psutil.Process], most_bytes: int) -> bool:
    """Counts all memory of the largest process, and of the others only what they don't share."""
    resident: dict[psutil.Process, int] = {}
    for member in family:
        with contextlib.suppress(psutil.Error):
            resident[member] = member.memory_info().rss
    if sum(resident.values()) <= most_bytes:
        return False  # Telling shared pages from private ones is slow, so it is done only now.
    for member in sorted(resident, key=resident.__getitem__)[:-1]:
        try:
            resident[member] = member.memory_full_info().uss
        except psutil.NoSuchProcess:
            resident[member] = 0
        except psutil.AccessDenied:  # macOS may refuse, and then the upper bound stands.
            pass
    return sum(resident.values()) > most_bytes


def _kill_script(host: Child, folder: Path) -> None:
    descendants = psutil.Process().children(recursive=True)
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.killpg(host.process.pid, signal.SIGKILL)
    _kill(descendants)
    kill_strays(folder)
    host.close()


def kill_strays(folder: Path) -> None:
    """Kills whatever the script of this folder has started, until nothing of it is left."""
    deadline = time.monotonic() + _SECONDS_TO_DIE
    while time.monotonic() < deadline:
        strays = [
            process
            for process in psutil.process_iter(["environ"])
            if (process.info["environ"] or {}).get(_OWNER) == str(folder)
        ]
        if not strays:
            return
        _kill(strays)
        time.sleep(_SECONDS_BETWEEN_LOOKS)


def _kill(processes: list[psutil.Process]) -> None:
    for process in processes:
        with contextlib.suppress(psutil.Error):
            process.kill()

"""Remembers what each command wrote, since a table or a picture can't say who last changed it.

The record is a digest a line. Losing it only makes a command ask for --force.
"""

import contextlib
import hashlib
import os
from pathlib import Path

from editor.workspace.storage.folders import recovery_folder


class WrittenFiles:
    def __init__(self, command: str) -> None:
        self._command, self._file = command, recovery_folder().with_name("written.txt")
        self._digests: set[bytes] = set()
        with contextlib.suppress(OSError):
            self._digests = set(self._file.read_bytes().split())

    def has_bytes(self, data: bytes) -> bool:
        """Tells whether this command has written exactly these bytes, under any name."""
        return self._digest(data) in self._digests

    def has_path(self, path: Path) -> bool:
        return self.has_bytes(_spelled(path))

    def note(self, path: Path, data: bytes) -> None:
        if new := {self._digest(data), self._digest(_spelled(path))} - self._digests:
            self._digests |= new
            with contextlib.suppress(OSError):
                self._file.parent.mkdir(parents=True, exist_ok=True)
                with self._file.open("ab") as file:
                    file.write(b"\n" + b"\n".join(new))

    def _digest(self, data: bytes) -> bytes:
        return hashlib.sha256(self._command.encode() + b"\0" + data).hexdigest()[:32].encode()


def _spelled(path: Path) -> bytes:
    return os.fsencode(os.path.realpath(path))

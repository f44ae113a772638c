"""Writes a file so that a failure leaves the old one whole."""

import contextlib
import errno
import os
import secrets
import shutil
import time
from pathlib import Path

_PAUSES = (0.01, 0.03, 0.06, 0.1, 0.2, 0)


def write_atomically(path: Path, data: bytes, flush: bool = True) -> None:
    """Writes a temporary file beside `path`, then renames it. Raises OSError if either fails.

    Without `flush` it doesn't wait for the disk, so it survives a crash but not a power cut.
    """
    target = Path(os.path.realpath(path))  # Keep a link, and replace what it points to.
    if target.exists():
        if not target.is_file():
            raise OSError(errno.EINVAL, "It is not a regular file")
        # Replacing needs no permission on the file itself, so the system wouldn't refuse.
        if not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "The file is read-only")
    draft = target.with_name(f".minidungeons-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            if flush:
                file.flush()
                os.fsync(file.fileno())
        with contextlib.suppress(OSError):
            shutil.copymode(target, draft)
        _replace_with_retries(draft, target)
        if flush:
            _flush_folder(target.parent)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _flush_folder(folder: Path) -> None:
    """Makes a rename outlast a power cut. Windows and some drives can't be asked to."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _replace_with_retries(draft: Path, target: Path) -> None:
    """Retries, since Windows refuses while a program such as a virus scanner has the file open."""
    for pause in _PAUSES:
        with contextlib.suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    reason = "It can't be replaced; if another program has it open, close it there"
    raise PermissionError(errno.EACCES, reason)


def cause(error: Exception) -> str:
    """Returns why a file couldn't be read or written, worded to follow its name in a message."""
    if not isinstance(error, OSError):
        return str(error)
    text = error.strerror or str(error)
    return text[:1].lower() + text[1:]

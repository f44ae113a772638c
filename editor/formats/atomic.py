"""Writing a file so that a failure leaves the old one whole."""

import contextlib
import errno
import os
import secrets
import shutil
from pathlib import Path


def write_atomically(path: Path, data: bytes, flush: bool = True) -> None:
    """Write beside the file, then swap it in. Raises OSError.

    Without `flush` it doesn't wait for the disk: safe from a crash, but not from a power cut.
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
        draft.replace(target)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def cause(error: Exception) -> str:
    """Why a file couldn't be read or written, to follow its name in a message."""
    text = (error.strerror if isinstance(error, OSError) else None) or str(error)
    return text[:1].lower() + text[1:] if isinstance(error, OSError) else text

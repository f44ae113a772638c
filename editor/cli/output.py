"""All that the commands print, to streams that may be full, closed or unable to spell it."""

import errno
import io
import os
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, NoReturn, TextIO

from editor.formats.atomic import cause
from editor.game.errors import InputError
from editor.game.words import displayable

if TYPE_CHECKING:
    from tqdm import tqdm


class ReaderLeft(Exception):
    """The output was piped into something like `head`, which has seen enough."""


def escape_what_cannot_be_encoded() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def say(text: str, end: str = "\n") -> None:
    if sys.stdout is None:
        raise InputError("can't write the output: it is closed")
    try:
        _write(sys.stdout, text + end)
    except OSError as error:
        if error.errno in (errno.EPIPE, errno.EINVAL):  # The second is Windows's closed pipe.
            raise ReaderLeft from None
        raise InputError(f"can't write the output: {cause(error)}") from None


def warn(message: str) -> None:
    """Where stderr can't be written either, the exit status is all that is left."""
    if sys.stderr is not None:
        with suppress(OSError):
            _write(sys.stderr, f"minidungeons: {displayable(message)}\n")


def relay(printed: str) -> None:
    """To stderr, as what a script printed does, so that stdout holds only the results."""
    if sys.stderr is not None:
        with suppress(OSError):
            _write(sys.stderr, "".join(f"{displayable(line)}\n" for line in printed.splitlines()))


def _write(stream: TextIO, text: str) -> None:
    try:
        stream.write(text)
        stream.flush()
    except (OSError, KeyboardInterrupt):
        # Python would try the rest again as it exits, and complain or wait.
        with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), stream.fileno())
        raise


def progress_bar(total: int, unit: str = "level") -> "tqdm[NoReturn]":
    """On stderr, and only if that is a terminal."""
    from tqdm import tqdm

    watched = total > 1 and sys.stderr is not None and sys.stderr.isatty()
    return tqdm(total=total, unit=unit, leave=False, disable=not watched)


def say_above(bar: "tqdm[NoReturn]", text: str) -> None:
    """One more is done."""
    bar.clear()
    say(text)
    bar.update()
    bar.refresh()

"""Prints for the commands, to streams that may be full, closed or unable to encode the text."""

import errno
import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TextIO, TypeVar

from editor.formats.atomic import cause
from editor.game.errors import InputError
from editor.game.words import displayable

T = TypeVar("T")


class PipeClosed(Exception):
    """The output was piped into something like `head`, which has seen enough."""


def escape_what_cannot_be_encoded() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def say(*lines: str) -> None:
    """Prints lines to stdout, with any control characters in them escaped."""
    if sys.stdout is None:
        raise InputError("can't write the output: it is closed")
    try:
        _write(sys.stdout, lines)
    except OSError as error:
        if error.errno in (errno.EPIPE, errno.EINVAL):  # The second is Windows's closed pipe.
            raise PipeClosed from None
        raise InputError(f"can't write the output: {cause(error)}") from None


def warn(message: str) -> None:
    relay(f"minidungeons: {displayable(message)}")


def relay(printed: str) -> None:
    """Prints to stderr, so that stdout holds only results. A failure has nowhere to be reported."""
    if sys.stderr is not None:
        with suppress(OSError):
            _write(sys.stderr, printed.splitlines())


def _write(stream: TextIO, lines: Iterable[str]) -> None:
    try:
        stream.write("".join(f"{displayable(line)}\n" for line in lines))
        stream.flush()
    except (OSError, KeyboardInterrupt):
        # Python would try the rest again as it exits, and complain or wait.
        with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), stream.fileno())
        raise


def with_progress(items: Iterable[T], total: int, unit: str = "level") -> Iterator[T]:
    """Yields the items. While it waits for one, it shows a progress bar if stderr is a terminal."""
    from tqdm import tqdm

    watched = total > 1 and sys.stderr is not None and sys.stderr.isatty()
    with tqdm(total=total, unit=unit, leave=False, disable=not watched) as bar:
        for item in items:
            bar.clear()  # The caller may print.
            yield item
            bar.update()
            bar.refresh()

"""Prepares the process of a script that nobody is watching, as when homework is marked."""

import builtins
import io
import os
import sys
import time
from typing import Any


class _Discard(io.RawIOBase):
    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        return len(data)


def silence() -> set[str]:
    """Makes printing, prompts, pauses and plots cost nothing, and wait for nobody.

    Returns a set that gains each prompt of `input`.
    """
    prompts: set[str] = set()
    sys.stdout = sys.stderr = io.TextIOWrapper(io.BufferedWriter(_Discard()), "utf-8", "ignore")
    real_print = builtins.print

    def print_only_to_files(*values: object, file: Any = None, **options: Any) -> None:
        # Formatting a whole frontier at each expansion would take longer than the search.
        if (file or sys.stdout) is not sys.stderr:
            real_print(*values, file=file, **options)

    def nothing(*_: object, **__: object) -> str:
        return ""

    def unanswered(prompt: object = "") -> str:
        prompts.add(str(prompt))
        return ""

    vars(builtins).update(print=print_only_to_files, input=unanswered, breakpoint=nothing)
    vars(time).update(sleep=nothing)
    os.environ.update(MPLBACKEND="Agg", SDL_VIDEODRIVER="dummy", OPENBLAS_NUM_THREADS="1")
    return prompts

"""Quotes a minidungeons command so that the user can paste it into this system's shell.

`shlex` quotes for POSIX shells. The standard library has nothing for cmd or PowerShell:
`subprocess.list2cmdline` quotes for a program, and leaves `&`, `;` and `$` to the shell.
"""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

_NAME = "minidungeons"
_PLAIN_ON_WINDOWS = re.compile(r"[\w.:\\/-]+")


def command(arguments: Sequence[str]) -> str:
    """Returns the line that runs this program with these arguments."""
    words = [*_program(), *arguments]
    return for_windows(words, _in_powershell()) if os.name == "nt" else shlex.join(words)


def as_argument(path: str) -> str:
    """Returns the path in a form that is taken for neither an option nor a subcommand."""
    if path.startswith("-") or path.isalpha():
        return f"{os.curdir}{os.sep}{path}"
    return path


def _program() -> list[str]:
    """Returns the words that started this run, since a virtualenv needn't be on the PATH."""
    started = Path(sys.argv[0])
    if started.stem == _NAME:
        found = shutil.which(_NAME)
        on_path = found and Path(found).resolve().parent == started.resolve().parent
        return [_NAME if on_path else str(started.absolute())]
    if started.name == "main.py":
        return [sys.executable, str(started)]
    return [sys.executable, "-m", "editor"]


@cache
def _in_powershell() -> bool:
    """Tells whether the nearest shell among the parent processes is PowerShell and not cmd."""
    import psutil

    with suppress(psutil.Error, OSError):
        for parent in psutil.Process().parents():
            if (name := parent.name().lower()).startswith(("cmd.", "powershell", "pwsh")):
                return name != "cmd.exe"
    return False


def for_windows(words: Sequence[str], powershell: bool) -> str:
    """Joins the words into a line for PowerShell, or else for cmd."""

    def quoted(word: str) -> str:
        if _PLAIN_ON_WINDOWS.fullmatch(word):
            return word
        if powershell:  # It takes a typographic apostrophe for a quote too.
            return "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", word) + "'"
        return f'"{word}"'

    line = " ".join(map(quoted, words))
    # To PowerShell, a line that starts with a quote is a string and no command.
    return f"& {line}" if line.startswith("'") else line

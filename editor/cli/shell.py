"""Commands of ours, spelled for the user to paste into this system's shell."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath

_NAME = "minidungeons"
_PLAIN_ON_WINDOWS = re.compile(r"[\w.:\\/-]+")


def command(arguments: Sequence[str]) -> str:
    words = [*_program(), *arguments]
    return for_windows(words) if os.name == "nt" else shlex.join(words)


def as_argument(path: str) -> str:
    """So that it is taken for neither an option nor a subcommand."""
    if path.startswith("-") or path.isalpha():
        return f"{os.curdir}{os.sep}{path}"
    return path


def _program() -> list[str]:
    """As this run was started, since a virtual environment needn't be on the PATH."""
    started = Path(sys.argv[0])
    if started.stem == _NAME:
        found = shutil.which(_NAME)
        on_path = found and Path(found).resolve().parent == started.resolve().parent
        return [_NAME if on_path else str(started.absolute())]
    if started.name == "main.py":
        return [sys.executable, str(started)]
    return [sys.executable, "-m", "editor"]


def for_windows(words: Sequence[str]) -> str:
    """For both cmd and PowerShell."""
    program, *arguments = words
    # To PowerShell, a line that starts with a quote is a string and no command.
    drive = PureWindowsPath(program).anchor
    return " ".join([drive + _quoted(program[len(drive) :]), *map(_quoted, arguments)])


def _quoted(word: str) -> str:
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    if set(word) & set("$`"):
        # PowerShell would expand these in double quotes. cmd leaves single ones for us to drop.
        return "'" + word.replace("'", "''") + "'"
    return f'"{word}"'

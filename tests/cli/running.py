"""The command as a process of its own."""

import os
import subprocess
import sys

import pytest

from tests.corpus import DATA, ROOT

GOOD = str(DATA / "starter.json")
COMMAND = [sys.executable, str(ROOT / "main.py")]


def posix_only(what):
    return pytest.mark.skipif(os.name != "posix", reason=f"Windows has no {what}")


def launch(*arguments, **options):
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*COMMAND, *arguments], **streams | options)

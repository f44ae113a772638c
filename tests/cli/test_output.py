"""Streams that are full, closed, or in a narrow code page."""

import errno
import io
import os
import shutil
import sys
from pathlib import Path

import pytest

from tests.cli.running import GOOD, launch, posix_only

PRINTING = [
    ["--help"],
    ["--version"],
    ["render", "--help"],
    ["check", GOOD],
    ["check", GOOD, "--json", "--summary"],
    ["solve", GOOD],
    ["repair", GOOD, "out.json"],
    ["generate", "--seed", "1", "--out", "made"],
]


class Failing(io.StringIO):
    def __init__(self, number):
        super().__init__()
        self.number = number

    def write(self, text):
        raise OSError(self.number, os.strerror(self.number))


@pytest.mark.parametrize("arguments", PRINTING, ids=lambda arguments: arguments[0])
@pytest.mark.parametrize(
    ("number", "status", "said"),
    [
        (errno.ENOSPC, 2, "minidungeons: can't write the output: no space left on device\n"),
        (None, 2, "minidungeons: can't write the output: it is closed\n"),
        (errno.EPIPE, 1, ""),
        (errno.EINVAL, 1, ""),
    ],
    ids=["full", "closed", "pipe", "windows-pipe"],
)
def test_output_that_cannot_be_written(cli, monkeypatch, arguments, number, status, said):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", number and Failing(number))
        assert cli(*arguments) == (status, "", said)


def test_a_command_that_prints_nothing_needs_no_stdout(cli, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", None)
        assert cli("convert", GOOD, "out.csv") == (0, "", "")


@pytest.mark.parametrize("stderr", [None, Failing(errno.ENOSPC)])
def test_without_stderr_the_rest_is_unchanged(cli, monkeypatch, stderr):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", stderr)
        status, out, _ = cli("check", "gone.json", GOOD, GOOD, "--json")
    assert (status, len(out.splitlines())) == (2, 2)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")
def test_a_really_full_device_leaves_nothing_to_fail_at_exit():
    with Path("/dev/full").open("w") as full:
        process = launch("--help", stdout=full)
    assert (process.communicate(timeout=60)[1].count(b"\n"), process.returncode) == (1, 2)


@posix_only("preexec_fn")
def test_a_really_closed_stdout():
    process = launch("check", *[GOOD] * 8, preexec_fn=lambda: os.close(1))
    assert process.communicate(timeout=60)[1].endswith(b"it is closed\n")
    assert process.returncode == 2


def test_a_really_closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    process = launch("check", GOOD, stdout=writing)
    os.close(writing)
    assert (process.communicate(timeout=60)[1], process.returncode) == (b"", 1)


@pytest.mark.parametrize("encoding", ["cp1252", "cp437", "ascii"])
def test_what_a_code_page_lacks_is_spelled_out(cli, monkeypatch, encoding):
    shutil.copy(GOOD, "洞.json")
    stream = io.TextIOWrapper(io.BytesIO(), encoding)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", stream)
        assert cli("check", "洞.json")[0] == 0
    assert stream.buffer.getvalue().startswith(rb"\u6d1e.json: PASS")

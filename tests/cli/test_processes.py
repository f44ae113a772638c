"""Workers, and Ctrl+C. The busy commands here would run for minutes if not stopped."""

import contextlib
import json
import math
import os
import random
import signal
import sys
from pathlib import Path

import psutil
import pytest

from editor.cli.parallel import in_parallel, worker_count
from editor.game.errors import InputError
from tests.cli.running import GOOD, launch, posix_only
from tests.corpus import random_grid
from tests.waiting import processes_in, until

BUSY_CHECK = ["check", *["hard.json"] * 8, "--seconds", "600"]


def test_results_come_in_order_and_an_error_in_its_turn():
    before = set(psutil.Process().children())
    with in_parallel(math.isqrt, [*range(600), -1]) as results:
        assert [next(results) for _ in range(600)] == list(map(math.isqrt, range(600)))
        with pytest.raises(ValueError, match="nonnegative"):
            next(results)
    assert set(psutil.Process().children()) <= before


def test_a_worker_that_dies_is_reported():
    with pytest.raises(InputError, match="was killed"), in_parallel(os._exit, [1] * 8) as results:
        next(results)


@pytest.mark.parametrize(("cores", "items", "workers"), [(128, 500, 128), (16, 9, 9), (None, 9, 1)])
def test_the_number_of_workers(monkeypatch, cores, items, workers):
    monkeypatch.setattr(os, "cpu_count", lambda: cores)
    assert worker_count(items) == workers
    assert worker_count(items, slow=True) == min(workers + 1, items)


@pytest.fixture
def job():
    """Starts a command as a terminal does, in a process group of its own."""
    grid = random_grid(random.Random(1), 100, 100, (0, 4, 0, 0, 2, 1, 3, 2))
    Path("hard.json").write_text(json.dumps(grid.rows()))
    started = []

    def start(*arguments):
        started.append(launch(*arguments, process_group=0))
        return started[-1]

    yield start
    for process in started:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)


def family(process):
    parent = psutil.Process(process.pid)
    return [parent, *parent.children()]


def work_done(process):
    return max(member.cpu_times().user for member in family(process))


def assert_ends_quietly(process):
    assert (process.communicate(timeout=20)[1], process.returncode) == (b"", 130)
    until(lambda: not processes_in(Path.cwd()))


@posix_only("process groups")
@pytest.mark.parametrize(
    ("arguments", "send"),
    [
        (BUSY_CHECK, "killpg"),
        (BUSY_CHECK, "kill"),
        (["solve", "hard.json", "--solver", "treasure-collector", "--seconds", "600"], "killpg"),
        (["generate", "--count", "9000", "--out", "made"], "killpg"),
    ],
    ids=["check-group", "check-parent", "solve", "generate"],
)
def test_ctrl_c_twice_on_a_busy_command(job, arguments, send):
    process = job(*arguments)
    until(lambda: work_done(process) > 0.7)
    for _ in range(2):
        with contextlib.suppress(ProcessLookupError, PermissionError):
            getattr(os, send)(process.pid, signal.SIGINT)
    assert_ends_quietly(process)


@posix_only("process groups")
def test_ctrl_c_while_the_workers_start(job):
    process = job(*BUSY_CHECK)
    until(lambda: len(family(process)) > 1)
    os.killpg(process.pid, signal.SIGINT)
    assert_ends_quietly(process)


@posix_only("process groups")
def test_ctrl_c_while_the_reader_has_paused(job):
    process = job("check", "--json", *[GOOD] * 60)  # That is over twice what a pipe holds.
    process.stdout.peek()
    until(lambda: all(member.status() == psutil.STATUS_SLEEPING for member in family(process)))
    os.killpg(process.pid, signal.SIGINT)
    assert process.wait(20) == 130
    assert_ends_quietly(process)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a signal name a thread")
def test_ctrl_c_that_the_system_hands_to_another_thread(job):
    process = job("solve", "hard.json", "--solver", "treasure-collector", "--seconds", "600")
    until(lambda: work_done(process) > 1.5)
    os.kill(max(thread.id for thread in psutil.Process(process.pid).threads()), signal.SIGINT)
    assert_ends_quietly(process)

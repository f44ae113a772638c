"""A busy machine may delay an answer and never changes it, and running out of time is said."""

import json
import os
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import psutil
import pytest

import editor
from editor.analysis.rule_check import check_rules
from editor.cli import main
from editor.features.debugger.counterexamples import causes, search
from editor.solvers.builtin.algorithms import breadth_first
from editor.solvers.scripts import family
from tests.cli.running import posix_only
from tests.corpus import DATA, drawn_level

CORRIDOR = [[2, 1, 6, 1, 3]]


def script(text):
    Path("mine.py").write_text(textwrap.dedent(text))
    return "mine.py"


@pytest.fixture
def held_up(monkeypatch):
    """Each look at the wall clock finds that an hour has gone, while the processor's is real."""
    hours = iter(range(0, 10**12, 3600))
    monkeypatch.setattr("editor.search.budget.time", time)
    monkeypatch.setattr(time, "monotonic", lambda: next(hours))


@pytest.mark.usefixtures("held_up")
def test_our_own_searches_ignore_the_wall_clock():
    level = drawn_level("*@gooH")
    assert check_rules(level.grid, 3, seconds=60).passes is False
    assert editor.prove(level.grid.rows(), seconds=60)["shortest_moves"] == 8
    rows = editor.load(DATA / "starter.json")
    assert editor.solve(rows, "textbook-bfs", seconds=60)["outcome"] == "win"
    assert editor.counterexample("once-a-tile", seconds=60)["causes"] == ["visited-set"]


@pytest.mark.skipif(sys.platform != "linux", reason="it pins processes to a core")
def test_a_script_that_waits_for_a_core_is_not_stopped():
    pin = f"import os; os.sched_setaffinity(0, {{{min(os.sched_getaffinity(0))}}})"
    starved = script(f"""
        {pin}
        import time
        def solve(game):
            os.nice(19)
            end = time.monotonic() + 1.5
            while time.monotonic() < end:
                pass
            return "RRRR"
    """)
    load = [sys.executable, "-c", f"{pin}; print(flush=True)\nwhile True: pass"]
    with subprocess.Popen(load, stdout=subprocess.PIPE) as busy:
        try:
            busy.stdout.readline()
            assert editor.solve(CORRIDOR, starved, seconds=0.3)["outcome"] == "win"
        finally:
            busy.kill()


@pytest.mark.parametrize(
    "line",
    [
        "import time; time.sleep(1000)",
        "while True: import time; time.sleep(0.01)",
        "import queue; queue.Queue().get()",
        # The time is all used by a child, as under the launcher of a venv on Windows.
        "import subprocess, sys; subprocess.run([sys.executable, '-c', 'while True: pass'])",
    ],
)
def test_a_script_that_waits_for_ever_is_stopped_at_its_line(line):
    seconds = 1 if "subprocess" in line else 0.1  # Windows can't name a line while it starts one.
    result = editor.solve(CORRIDOR, script(f"def solve(game):\n    {line}"), seconds=seconds)
    assert result["outcome"] == "undecided"
    assert result["remark"].startswith("It was stopped in mine.py, line 2")


def test_a_function_that_sleeps_between_its_calls_is_stopped():
    def dozing(game):
        while True:
            time.sleep(0.001)
            game.successors(game.start)

    assert editor.solve(CORRIDOR, dozing, seconds=0.01)["outcome"] == "undecided"


@pytest.mark.parametrize("error", [SystemError, OSError])
def test_a_process_that_cannot_be_read_does_not_hide_a_stray(monkeypatch, error):
    folder, real = Path.cwd(), psutil.Process.environ
    waiting = [sys.executable, "-c", "print(flush=True); input()"]
    owned = {**os.environ, family.OWNER: str(folder)}

    def environ(process):
        if process.pid == os.getpid():
            raise error
        return real(process)

    monkeypatch.setattr(psutil.Process, "environ", environ)
    pipes = dict.fromkeys(["stdin", "stdout"], subprocess.PIPE)
    with subprocess.Popen(waiting, env=owned, **pipes) as stray:
        stray.stdout.readline()
        family.kill_strays(folder)
        assert stray.wait(60)


@posix_only("signals")
def test_a_supervisor_that_fails_is_not_blamed_on_the_script():
    ends_it = script("import os\ndef solve(game):\n    os.kill(os.getppid(), 9)\n    while 1: pass")
    with pytest.raises(ValueError, match="the editor's process that runs scripts failed"):
        editor.counterexample(ends_it)


def test_a_hunt_without_time_is_undecided():
    result = editor.counterexample(breadth_first, seconds=0)
    assert (result["found"], result["undecided"]) == (False, ["found"])
    assert result["explanation"] == "Time ran out before any level was decided."


def test_experiments_without_time_are_undecided(monkeypatch):
    def with_no_time_left(bench, *rest):
        bench.deadline = bench.now
        return causes.with_cause(bench, *rest)

    assert editor.counterexample("once-a-tile", seconds=60)["undecided"] == []
    monkeypatch.setattr(search, "with_cause", with_no_time_left)
    result = editor.counterexample("once-a-tile", seconds=60)
    assert (result["found"], result["causes"], result["undecided"]) == (True, [], ["causes"])
    assert "Time ran out before the experiments" in result["explanation"]


def test_a_failure_that_there_was_no_time_to_repeat_is_not_called_intermittent(monkeypatch):
    calls = []

    def fails_and_then_hangs(game):
        calls.append(Path("ran").exists())
        Path("ran").touch()
        while calls[-1]:
            game.successors(game.start)

    monkeypatch.setattr(search, "_SECONDS_FOR_A_STAGE", 0.5)
    result = editor.counterexample(fails_and_then_hangs, start=CORRIDOR, seconds=0.2)
    assert (result["undecided"], "intermittent" in result["explanation"]) == (["found"], False)


def test_check_and_compare_call_a_lack_of_time_undecided(capfd):
    level = str(DATA / "starter.json")
    assert main(["check", level, "--seconds", "0", "--require", "rules"]) == 1
    assert capfd.readouterr().out.startswith(f"{level}: UNDECIDED")
    assert main(["compare", level, "--solver", "textbook-bfs", "--seconds", "0"]) == 1
    assert f"{level}: UNDECIDED" in capfd.readouterr().out


def test_a_claim_of_no_win_that_could_not_be_checked_is_undecided(monkeypatch, capfd):
    monkeypatch.setattr("editor.solvers.answers.verification._SECONDS_TO_CHECK", 0)
    Path("level.json").write_text(json.dumps(CORRIDOR))
    main(["compare", "level.json", "--script", script("def solve(game): pass"), "--json"])
    row = json.loads(capfd.readouterr().out)
    assert (row["outcome"], row["passed"]) == ("undecided", None)

import csv
import json
import os
import shlex
import signal
import zipfile
from pathlib import Path

import psutil
import pytest

from editor.cli import shell
from editor.cli.submissions import submissions
from editor.solvers.answers.logged import run_here
from editor.solvers.marking.judging import judge_answer
from editor.solvers.solver import Question, Solver
from editor.solvers.table import solver_named
from tests.cli.running import GOOD, launch, posix_only
from tests.corpus import ROOT
from tests.formats.samples import read
from tests.waiting import until

CORRIDOR = [[1, 2, 1, 3]]
SO_NEAR = str(ROOT / "assets" / "assignment" / "levels" / "3-so-near.json")


def put(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text if isinstance(text, str) else json.dumps(text))
    return str(Path(name))


def script(name, body):
    return put(name, f"def solve(game):\n    {body}\n")


def test_every_script_gets_its_row_whatever_the_others_do(cli):
    bodies = {
        "=1": "print('noise'); return 'RR'",
        "s2": "return 'LRRR'",
        "s3": "return 1 / 0",
        "s10": "while True: pass",
    }
    names = [script(f"{folder}/solver.py", body) for folder, body in bodies.items()]
    levels = put("a.json", CORRIDOR), put("bad.json", "{")
    scripts = "--script", "*/solver.py", "gone.py"
    status, out, err = cli("compare", *levels, *scripts, "--seconds=0.2", "--json", "--csv=m.csv")
    rows = [json.loads(line) for line in out.splitlines()]
    assert [row["solver"] for row in rows] == [*names, "gone.py"]
    assert [
        (row["outcome"], row["passed"], row["moves"], bool(row["command"])) for row in rows
    ] == [
        ("win", True, 2, False),
        ("win", False, 4, True),
        ("error", False, None, True),
        ("undecided", None, None, True),
        ("error", False, None, False),
    ]
    assert {(row["level"], row["shortest_moves"]) for row in rows} == {("a.json", 2)}
    assert "Move 1 goes left" in rows[1]["reason"]
    assert "line 2: ZeroDivisionError" in rows[2]["reason"]
    assert (status, "bad.json: " in err) == (2, True)
    assert [*names[1:2], "0", "of", "1", "1", "0", "0", "0", "0", "-"] in map(
        str.split, err.splitlines()
    )
    table = list(csv.DictReader(Path("m.csv").read_text("utf-8-sig").splitlines()))
    assert [row["solver"] for row in table] == [f"'{names[0]}", *names[1:], "gone.py"]


def test_a_table_is_replaced_and_never_read_as_a_level(cli):
    put("here/a.json", CORRIDOR)
    for _ in range(2):
        status, out, err = cli("compare", "here", "--solver", "shortest", "--csv", "here/m.csv")
        assert (status, err, "1 of 1" in out) == (0, "", True)
    assert cli("compare", "here", "--solver", "shortest", "--csv", "here/a.json")[0] == 2
    assert "--script or --solver" in cli("compare", "here")[2]


def test_a_win_is_not_passed_while_the_shortest_is_unknown():
    level = read(json.dumps(CORRIDOR)).level
    result = judge_answer(
        solver_named("textbook-dfs"), Question(level.grid, level.variant, 1), None
    )
    assert (result.outcome, result.passed) == ("win", None)


def test_the_scripts_of_a_folder():
    put("in/ann/solver.py", "import heapq, tools, guess\ndef solve(game): pass")
    put("in/ann/tools.py", "def distance(a, b): return 0")
    put("in/ann/guess.py", "def heuristic(game, state): return 0")
    put("in/ann/env/pyvenv.cfg", "")
    put("in/ann/env/site.py", "")
    put("in/bob/solver.ipynb", "{}")
    put("in/cy/src/misnamed.py", "def Solve(game): pass")
    put("in/__MACOSX/._solver.py", "")
    found = submissions(["in", "in/ann/solver.py"], ["greedy", "greedy"])
    assert [(Path(each.name).as_posix(), bool(each.solver)) for each in found] == [
        ("in/ann/guess.py", True),
        ("in/ann/solver.py", True),
        ("in/bob", False),
        ("in/cy/src/misnamed.py", True),
        ("greedy", True),
    ]


@pytest.fixture
def debugger(cli, monkeypatch):
    """Runs the first command that a comparison gives, up to the window's loop."""
    opened = []
    monkeypatch.setattr("editor.ui.window.loop.run", lambda *given: opened.append(given) or 0)
    monkeypatch.setattr(shell, "command", shlex.join)

    def open_failure(*arguments):
        status, out, _ = cli("compare", *arguments, "--json")
        command = next(filter(None, (json.loads(line)["command"] for line in out.splitlines())))
        assert (status, cli(*shlex.split(command))[0]) == (1, 0)
        session, _, _, viewing = opened.pop()
        return session.document, viewing

    return open_failure


def test_the_command_opens_that_level_of_a_set_with_that_script(debugger):
    def walled(exit_x):
        rows = [[1] * 8 for _ in range(12)]
        rows[0][:4] = [2, 0, 0, 0]
        rows[0][exit_x] = 3
        return rows

    levels, name = put("it's a set.json", [walled(1), walled(2)]), script("a $b/s.py", "return 'R'")
    variant = "mdungeons-enemies-v0"
    document, viewing = debugger(levels, "--swap-01", "--variant", variant, "--script", name)
    assert document.grid.rows()[0] == [2, 1, 3, 1, 0, 0, 0, 0]
    assert (document.index, document.level.variant.name, document.path) == (1, variant, None)
    assert Path(viewing.lineup(document).chosen.name) == Path(name).resolve()


def test_the_command_keeps_the_heuristic_and_weight(debugger):
    knobs = "--heuristic", "benchmark", "--weight", "3"
    document, viewing = debugger(SO_NEAR, "--solver", "textbook-astar", *knobs)
    assert (document.title, viewing.solver) == ("So Near", "textbook-astar")
    assert (viewing.heuristic, viewing.weight, viewing.view) == ("benchmark", 3, "search")


def test_quoting_for_cmd_and_powershell():
    words = [r"C:\My Tools\python.exe", r"a\b.json", "Ann & O'Neil.py", "a $b.py", "x,y"]
    assert shell.for_windows(words, powershell=False) == (
        r'''"C:\My Tools\python.exe" a\b.json "Ann & O'Neil.py" "a $b.py" "x,y"'''
    )
    assert shell.for_windows(words, powershell=True) == (
        r"& 'C:\My Tools\python.exe' a\b.json 'Ann & O''Neil.py' 'a $b.py' 'x,y'"
    )


@posix_only("process groups")
def test_ctrl_c_leaves_no_script_and_no_temporary_file():
    # A sum in C lets no other thread of the script run.
    name = script("s.py", "import os; open(f'{os.getpid()}.pid', 'w'); sum(range(10**14))")
    Path("temp").mkdir()
    process = launch(
        *("compare", GOOD, SO_NEAR, "--script", name, "--seconds", "20"),
        env=os.environ | {"TMPDIR": str(Path("temp").absolute())},
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    until(lambda: list(Path().glob("*.pid")))
    family = psutil.Process(process.pid).children(recursive=True)
    os.killpg(process.pid, signal.SIGINT)
    assert (process.communicate(timeout=20)[1], process.returncode) == (b"", 130)

    def ended(member):
        try:
            return member.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    until(lambda: all(map(ended, family)))
    until(lambda: not list(Path("temp").iterdir()))


@pytest.mark.parametrize("typed", ["in", "in/*"])
def test_an_archive_is_never_run(typed):
    script("in/ann.py", "return 'RR'")
    with zipfile.ZipFile("in/bob.zip", "w") as archive:
        archive.writestr("bob.py", "\ndef solve(game): pass")
    ann, bob = submissions([typed], [])
    assert (bool(ann.solver), bob.solver) == (True, None)
    assert bob.problem.endswith("it is an archive; unpack it first")


def test_a_document_is_never_run():
    (report,) = submissions([put("report.md", "# My solver")], [])
    assert report.problem == "report.md: it is not a Python script"


def test_a_solver_written_by_the_recipe_is_not_asked_about_a_level_with_no_exit():
    def search(question, pulse):
        yield run_here(lambda game: "R", "Mine", question, pulse)

    level = read("[[2, 1, 1]]").level
    result = judge_answer(
        Solver("mine", "Mine", "", search), Question(level.grid, level.variant, 1), None
    )
    assert result.outcome == "undecided"
    assert result.reason.endswith("A route needs one player and one exit.")

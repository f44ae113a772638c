import csv
import json
import os
import shlex
import signal
from contextlib import nullcontext
from pathlib import Path

import psutil
import pytest

from editor.cli import shell
from editor.features.debugger.cli import compare
from editor.features.debugger.judging import judge_answer
from editor.solvers.answers.logged import run_here
from editor.solvers.solver import Question, Solver
from editor.solvers.table import solver_named
from tests.cli.running import GOOD, launch, posix_only
from tests.corpus import DATA, ROOT
from tests.features.homework.samples import zipped
from tests.formats.samples import read
from tests.waiting import until

CORRIDOR = [[1, 2, 1, 3]]
SO_NEAR = str(ROOT / "assets" / "assignment" / "levels" / "3-so-near.json")


@pytest.fixture(autouse=True)
def _no_workers(request, monkeypatch):
    """Starting them takes longer than judging, so only a test that asks has them."""
    if "with_workers" not in request.fixturenames:
        monkeypatch.setattr(compare, "workers", lambda slow: nullcontext(map))


@pytest.fixture
def with_workers():
    pass


def put(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text if isinstance(text, str) else json.dumps(text))
    return str(Path(name))


def script(name, body):
    return put(name, f"def solve(game):\n    {body}\n")


def test_every_script_gets_its_row_whatever_the_others_do(cli, with_workers):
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
    assert [*names[1:2], "0", "of", "1", "1", "0", "0", "0", "0", "-"] in (
        line.split()[:-2] for line in err.splitlines()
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


def outcomes(cli, *scripts):
    out = cli("compare", put("a.json", CORRIDOR), "--json", "--script", *scripts)[1]
    return {Path(row["solver"]).as_posix(): row for row in map(json.loads, out.splitlines())}


def test_effort_counts_steps_and_private_games_and_the_table_gives_medians(cli):
    private = "import editor; g = editor.Game(game.content); g.successors(g.start)"
    mine = script("mine.py", f"{private}; game.step(game.start, 'U'); return 'RR'")
    macro = DATA / "subtle-solvers" / "right_macro_moves.py"
    levels = put("a.json", CORRIDOR), put("b.json", [[2, 3]]), put("c.json", [[2, *[1] * 9, 3]])
    solvers = "--script", mine, str(macro), "--solver", "textbook-bfs", "shortest"
    _, out, err = cli("compare", *levels, *solvers, "--json")
    rows = list(map(json.loads, out.splitlines()))
    assert [row["effort"] for row in rows[::3]] == [1.25, 3, rows[6]["expansions"], None]
    assert all(row["seconds"] >= 0 for row in rows)
    (line,) = (line for line in err.splitlines() if line.startswith("textbook-bfs"))
    assert float(line.split()[-3]) == sorted(row["effort"] for row in rows[6:9])[1]


@pytest.mark.parametrize("name", ["kept.py", "in.zip"])
def test_a_script_that_fails_after_an_earlier_call_does_not_pass(cli, name):
    source = (DATA / "subtle-solvers" / "mutable_default.py").read_text()
    put("kept.py", source)
    Path("in.zip").write_bytes(zipped({"ann_1_900_solver.py": source}))
    status, out, _ = cli("compare", put("a.json", CORRIDOR), "--script", name, "--json")
    row = json.loads(out)
    assert (status, row["passed"], row["before"]) == (1, False, ["a.json"])
    assert name == "in.zip" or "counterexample --from a.json" in row["command"]


def test_a_script_that_hangs_after_an_earlier_call_does_not_pass(cli):
    name = script("s.py", "while hasattr(solve, 'used'): pass\n    solve.used = 1; return 'RR'")
    status, out, _ = cli("compare", put("a.json", CORRIDOR), "--script", name, "--seconds=0.5")
    assert (status, "when run after earlier calls" in out) == (1, True)


def test_scripts_race(cli):
    source = "from editor.solvers.builtin.algorithms import breadth_first as solve"
    racers = put("ann/solver.py", source), put("bob/solver.py", source), "greedy"
    assert cli("render", put("a.json", CORRIDOR), "race.gif", "--race", *racers)[0] == 0
    assert Path("race.gif").read_bytes().startswith(b"GIF")
    status, _, err = cli("render", "a.json", "other.gif", "--race", "gone.py", "greedy")
    assert (status, "gone.py: there is no such script" in err) == (2, True)


def test_a_folder_gives_each_students_solver(cli):
    put("in/ann/solver.py", "import tools\ndef solve(game): return tools.ROUTE")
    put("in/ann/tools.py", "ROUTE = 'RR'")
    put("in/bob/report.pdf", "")
    script("in/.cy/src/mine.py", "return 'R'")
    rows = outcomes(cli, "in", "in/ann/solver.py")
    assert {name: (row["outcome"], bool(row["command"])) for name, row in rows.items()} == {
        "in/ann/solver.py": ("win", False),
        "in/bob": ("error", False),
        "in/.cy/src/mine.py": ("failed", True),
    }


def test_a_download_is_read_as_for_marking(cli, with_workers):
    files = {
        "ann_1_900_solver-1.py": "from util import ROUTE\ndef solve(game): return ROUTE",
        "ann_1_901_util-1.py": "ROUTE = 'RR'",
        "bob_2_902_solver.py": "def solve(game): return 'R'",
    }
    Path("in.zip").write_bytes(zipped(files))
    rows = outcomes(cli, "in.zip")
    assert {name: (row["outcome"], row["command"]) for name, row in rows.items()} == {
        "in.zip/ann_1/solver.py": ("win", None),
        "in.zip/bob_2/solver.py": ("failed", None),
    }


def test_loose_scripts_run_only_once_they_are_said_to_be_students(cli):
    names = [script(f"in/{name}.py", "return 'RR'") for name in ("ann", "bob")]
    status, out, err = cli("compare", GOOD, "--script", "in")
    assert (status, out, "--students files" in err) == (2, "", True)
    assert list(map(Path, outcomes(cli, "in", "--students", "files"))) == list(map(Path, names))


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
        *("compare", GOOD, SO_NEAR, "--script", name, "--seconds", "600"),
        env=os.environ | {"TMPDIR": str(Path("temp").absolute())},
        process_group=0,
    )
    until(lambda: list(Path().glob("*.pid")))
    family = psutil.Process(process.pid).children(recursive=True)
    os.killpg(process.pid, signal.SIGINT)
    assert (process.communicate(timeout=120)[1], process.returncode) == (b"", 130)

    def ended(member):
        try:
            return member.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    until(lambda: all(map(ended, family)))
    until(lambda: not list(Path("temp").iterdir()))


def test_a_document_or_an_unknown_archive_is_never_run(cli):
    rows = outcomes(cli, put("report.md", "# My solver"), put("a.tar", "\ndef solve(game): pass"))
    assert [row["reason"] for row in rows.values()] == [
        "report.md: it is not a Python script",
        "a.tar: it is an archive; unpack it first",
    ]


def test_a_solver_written_by_the_recipe_is_not_asked_about_a_level_with_no_exit():
    def search(question, pulse):
        yield run_here(lambda game: "R", "Mine", question, pulse)

    level = read("[[2, 1, 1]]").level
    result = judge_answer(
        Solver("mine", "Mine", "", search), Question(level.grid, level.variant, 1), None
    )
    assert result.outcome == "undecided"
    assert result.reason.endswith("A route needs one player and one exit.")

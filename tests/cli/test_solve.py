"""`solve` and `render` with a user's route, script or trace. Scripts run in real processes."""

import json
import textwrap
from pathlib import Path

import psutil
import pytest
from PIL import Image

from editor.cli import main
from editor.resources import resource_folder
from editor.solvers.scripts import script, script_process
from editor.solvers.solver import Question, best_answer
from tests.corpus import ROOT, drawn_level

HEALING = str(ROOT / "levels" / "lesson-3-going-back-to-heal.json")
EXAMPLES = resource_folder("assets") / "solvers"


@pytest.fixture
def solve(capfd):
    def solve(*arguments, level=HEALING):
        status = main(["solve", level, "--json", *map(str, arguments)])
        out, err = capfd.readouterr()
        return status, json.loads(out) if out else None, err

    return solve


def written(body, head="def solve(game):\n"):
    Path("mine.py").write_text(head + textwrap.indent(body, "    "))
    return "mine.py"


def test_a_route_is_given_as_moves_or_as_a_file_of_our_own_json(solve):
    _, first, _ = solve()
    Path("saved.json").write_text(json.dumps(first), "utf-16")
    status, again, _ = solve("--route", "saved.json")
    assert (status, again["route"], again["first_wasted"]) == (0, first["route"], None)
    status, lost, _ = solve("--route", "r u r r r")
    assert (status, lost["outcome"], lost["status"]) == (1, "failed", "lose")
    assert (lost["bumps"], lost["first_wasted"], lost["first_losing"]) == ([1], 1, 4)
    assert "no file of that name" in solve("--route", "gone.txt")[2]


@pytest.mark.parametrize(
    ("name", "outcome", "said"),
    [
        ("astar", "win", "It finds a shortest win, of 17 moves"),
        ("cautious_heuristic", "win", "The heuristic overestimates"),
        ("buggy_search", "failed", "was generated and never expanded"),
        ("random_walks", "win", "the shortest win takes 17 moves"),
    ],
)
def test_the_examples(solve, name, outcome, said):
    status, result, _ = solve("--script", EXAMPLES / f"{name}.py")
    assert (status, result["outcome"]) == (int(outcome != "win"), outcome)
    assert said in result["diagnosis"]


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("print('a')\nreturn {}[1]", "mine.py, line 3: KeyError: 1"),
        ("return (", "mine.py, line 2: SyntaxError: '(' was never closed"),
        ("import helper\nhelper.fail()", "helper.py, line 2: ZeroDivisionError: division by zero"),
        ("game.step(game.start, 'X')", "mine.py, line 2: ValueError: 'X' is not a move"),
        ("raise SystemExit(0)", "mine.py, line 2: SystemExit: 0"),
        ("input()", "mine.py, line 2: EOFError"),
        ("return 5", "mine.py, line 1: solve returned neither None nor a usable route"),
        ("import os\nos._exit(0)", "mine.py: it ended its own process, with status 0"),
    ],
)
def test_a_broken_script_is_one_line_and_status_2(solve, body, line):
    Path("helper.py").write_text("def fail():\n    1 / 0\n")
    status, result, err = solve("--script", written(body))
    assert (status, result, len(err.splitlines())) == (2, None, 1)
    assert line in err


def test_an_endless_loop_with_a_flood_of_prints_is_undecided_and_leaves_no_process(solve):
    body = "import os\nopen('pid', 'w').write(str(os.getpid()))\nwhile True: print('x' * 999)"
    status, result, err = solve("--script", written(body), "--seconds", 0.3)
    assert (status, result["outcome"], len(err) < 5000) == (1, "undecided", True)
    assert not psutil.pid_exists(int(Path("pid").read_text()))


def test_a_claimed_win_is_replayed_before_it_is_believed(solve):
    status, result, _ = solve("--script", written("return ['right'] * 9"))
    assert (status, result["outcome"], result["status"]) == (1, "failed", "lose")


@pytest.mark.parametrize(
    ("end", "said"),
    [
        ("import os; os._exit(3)", "status 3"),
        ("raise KeyError", "KeyError"),
        ("held = b'x' * 400_000_000\nwhile True: pass", "limit of 0.3 GB"),
    ],
)
def test_what_was_recorded_before_the_end_can_be_watched(monkeypatch, end, said):
    monkeypatch.setattr(script_process, "MOST_BYTES", 300_000_000)
    body = (
        "(_, after), = game.successors(game.start)\ngame.note(after, h=7)\ngame.successors(after)"
    )
    level, solver = drawn_level("@..H"), script.script_solver(Path(written(f"{body}\n{end}")))
    answer = best_answer(solver, Question(level.grid, level.variant, 60, traced=True))
    (trace,) = answer.traces
    assert (trace.visited.tolist(), trace.figure("h", 1), answer.expansions) == ([0, 1], 7, 2)
    assert said in answer.remark


def event(kind, name, parent, x, y=0, **figures):
    return {"type": kind, "id": name, "pId": parent, "x": x, "y": y, **figures}


EVENTS = [
    event("source", "a", None, 0, g=0, f=2),
    event("destination", "c", None, 2),
    {"type": "expanding", "id": "a"},
    event("generating", "b", "a", 1, g=1, f=9),
    event("closing", "a", None, 0),
    event("expanding", "b", "a", 1, g=1, f=9),
    event("generating", "c", "b", 2, g=2, f=2),
    event("end", "c", "b", 2),
]
BORDERED = [e | {"x": e["x"] + 1, "y": 1} if "x" in e else e for e in EVENTS]


@pytest.mark.parametrize(
    "text",
    [
        "\r\n".join(map(json.dumps, EVENTS)) + "\r\n\r\n",
        json.dumps({"version": "1.4.0", "events": EVENTS}, indent=2),
        json.dumps(BORDERED),
        json.dumps([each for each in EVENTS if each["type"] != "expanding"]),
    ],
    ids=["lines", "events", "bordered", "only generated"],
)
def test_a_trace_from_another_program(solve, text):
    Path("level.json").write_text("[[2, 1, 3]]")
    Path("trace.json").write_bytes(text.encode())
    status, result, _ = solve("--trace", "trace.json", level="level.json")
    assert (status, result["route"], result["expansions"]) == (0, "RR", 2)
    assert (result["overestimate"]["h"], result["overestimate"]["left"]) == (8, 1)


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        (json.dumps(event("generate", 2, "a", 2)), "line 2: no move leads to 2, 0 from its parent"),
        (json.dumps(event("generate", 2, 9, 1)), "line 2: its pId, 9, is no earlier event's id"),
        ('{"type": "gen', "line 2 is not JSON"),
    ],
)
def test_a_faulty_trace_is_refused_with_its_line(solve, second, cause):
    Path("level.json").write_text("[[2, 1, 3]]")
    Path("trace.jsonl").write_text(f"{json.dumps(EVENTS[0])}\n{second}")
    status, _, err = solve("--trace", "trace.jsonl", level="level.json")
    assert (status, cause in err) == (2, True)


def test_a_setting_that_the_solver_would_ignore_is_refused(solve):
    assert (
        "--heuristic is for textbook-greedy" in solve("--solver", "astar", "--heuristic", "zero")[2]
    )


def test_render_draws_a_route_a_script_and_its_race():
    astar = ["--script", str(EXAMPLES / "astar.py")]
    assert main(["render", HEALING, "plain.png"]) == main(["render", HEALING, "a.png", *astar]) == 0
    assert Path("plain.png").read_bytes() != Path("a.png").read_bytes()
    for options in ["--route", "RURRR"], [*astar, "--search"], [*astar, "--race", "greedy"]:
        assert main(["render", HEALING, "out.gif", "--tile", "8", *options]) == 0
        with Image.open("out.gif") as animation:
            assert animation.n_frames > 4

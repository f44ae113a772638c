"""What counts as a failure, and the command. These scripts run in real processes."""

import json
import random
import textwrap
from pathlib import Path

import pytest

import editor
from editor.cli import main
from editor.features.debugger.conditions import Conditions
from editor.features.debugger.counterexamples import levels, search
from editor.features.debugger.counterexamples.report import Counterexample
from editor.features.debugger.counterexamples.runners import Behaviour
from editor.features.debugger.counterexamples.small_levels import level_from
from editor.features.debugger.counterexamples.trials import Failure, Trial, small_puzzle
from editor.features.debugger.lines.code_run import record_lines
from editor.formats import files
from editor.solvers.builtin.algorithms import breadth_first
from editor.solvers.scripts.messages import End, Reply
from editor.solvers.scripts.script import script_solver
from editor.solvers.solver import Question
from tests.corpus import DATA, ROOT

RIGHT = "from editor.solvers.builtin.algorithms import breadth_first\n"
HEALING = ROOT / "levels" / "lesson-3-going-back-to-heal.json"


@pytest.fixture
def run(capfd):
    def run(script, *options):
        if isinstance(script, str):
            Path("mine.py").write_text(RIGHT + textwrap.dedent(script))
            script = "mine.py"
        status = main(["counterexample", "--script", str(script), "--json", *map(str, options)])
        out, err = capfd.readouterr()
        return status, json.loads(out) if out else err

    return run


def test_the_command_saves_the_level_and_a_seed_gives_it_again(run):
    script = DATA / "solvers" / "fearful.py"
    status, result = run(script, "--seed", 4, "--out", "small.json", "--seconds", 120)
    assert (status, result["causes"], editor.load("small.json")) == (
        1,
        ["heuristic"],
        result["content"],
    )
    assert editor.counterexample(script, seed=4, seconds=120) == result
    assert editor.solve(result["content"], script)["route"] == result["route"]
    assert run(script, "--any-win", "--seconds", 0.5)[0] == 0


def test_folders_and_packs_are_tried_level_by_level(run):
    Path("mine").mkdir()
    Path("mine/a.json").write_text("[[[2, 3]], [[2, 1]], [[3, 2]]]")
    Path("mine/b.json").write_text("[[2, 1, 1], [1, 1, 3]]")
    status, result = run("solve = breadth_first", "--from", "mine", "--seconds", 120)
    assert (status, result["levels_tried"], result["before"], result["history"]) == (0, 3, [], [])
    assert "3 levels from 2×1 to 3×2, up to 3 wide and 2 tall." in result["explanation"]
    status, result = run("def solve(game): return 'R'", "--from", "mine/a.json", "--seconds", 120)
    assert (status, result["content"]) == (1, [[3, 2]])


def test_a_route_that_would_win_if_read_otherwise_says_how_it_was_read():
    def solve(game):
        return [(1, 1), (1, 0)] if game.content == level else breadth_first(game)

    level = [[0, 1], [3, 2]]
    result = editor.counterexample(solve, level, seconds=120)
    assert "read as (x, y). As (row, column) they would win, with L." in result["explanation"]


@pytest.mark.parametrize("level", [[[0, 3, 2]], [[0, 0], [3, 2]]])
def test_the_exits_cell_is_not_taken_for_a_step(level):
    result = editor.solve(level, lambda game: [game.exit])
    assert (result["route"], "not as a step" in result["remark"]) == ("L", True)


def test_a_step_that_ends_as_the_benchmarks_do_is_not_taken_for_the_exits_cell():
    assert editor.solve([[0, 3, 2]], lambda game: [(1, 0), (0, 0)])["route"] != "L"


def test_running_out_of_memory_is_said_plainly():
    seen = Behaviour(Reply(End.OUT_OF_MEMORY))
    found = Counterexample(Trial(small_puzzle(level_from("@.#H")), seen, Failure.ENDLESS))
    assert found.failure_text == "It used up its memory, on a level that has only 2 states."


@pytest.mark.parametrize(
    ("top", "chance"),
    [
        ("import random", "random.random()"),
        ("import numpy as np", "np.random.random()"),
        ("from numpy.random import random\nAT_LOAD = random()", "(AT_LOAD + random()) / 2"),
    ],
)
def test_a_random_scripts_saved_level_runs_as_it_was_found(run, top, chance):
    script = f"{top}\ndef solve(game): return 'L' * int(1 + 30 * {chance}) + 'RR'"
    Path("tiny.json").write_text("[[2, 3]]")
    _, result = run(script, "--from", "tiny.json", "--out", "small.json", "--seconds", 120)
    level = files.load(Path("small.json")).level
    question = Question(level.grid, level.variant, 60)
    again = record_lines(script_solver(Path("mine.py")), question, Conditions.of(level))
    assert result["explanation"].startswith(again.remark)
    assert again.lead_lines == result["history"] != []


def test_a_given_level_is_the_only_one_tried(run):
    status, result = run(DATA / "solvers" / "by_position.py", "--from", HEALING, "--seconds", 120)
    assert (status, result["failure"], len(result["content"])) == (1, "no-route", 1)
    status, result = run("solve = breadth_first", "--from", HEALING, "--seconds", 120)
    assert (status, result["levels_tried"]) == (0, 1)


@pytest.mark.parametrize(
    ("script", "said"),
    [("def solve(:", "SyntaxError"), ("import gone", "gone"), ("x = 1", "defines neither")],
)
def test_a_script_that_cannot_be_loaded(run, script, said):
    status, message = run(script)
    assert (status, said in message) == (2, True)


@pytest.mark.parametrize(
    "home", ["KEPT = []", "from neighbour import KEPT", "import sys\nKEPT = sys.path"]
)
def test_what_a_script_keeps_between_calls_breaks_it(run, home):
    Path("neighbour.py").write_text("KEPT = []")
    script = (
        "\ndef solve(game):\n    KEPT.append('used')\n"
        "    return breadth_first(game) if KEPT.count('used') == 1 else None"
    )
    Path("tiny.json").write_text("[[2, 3]]")
    # Each trial of what outlives loading needs a new process, so that one has nothing to shrink.
    start = ("--from", "tiny.json") if "sys" in home else ()
    status, result = run(home + script, *start, "--seconds", 120)
    assert (status, result["before"], result["content"]) == (1, [[[2, 3]]], [[2, 3]])


@pytest.mark.parametrize("start", [None, [[[2, 1, 3]], [[3, 2]], [[2, 6, 3]]]])
def test_a_function_is_broken_by_the_shortest_series(start):
    calls = []

    def solve(game):
        calls.append(game.start)
        return breadth_first(game) if len(calls) <= 3 else None

    result = editor.counterexample(solve, start, seconds=120)
    assert (result["before"], result["causes"]) == ([[[2, 3]]] * 3, [])
    assert "return breadth_first" in result["history"][-1]


def test_a_series_keeps_the_one_level_that_spoils_the_next():
    ogres = []

    def solve(game):
        route = None if ogres else breadth_first(game)
        ogres.extend(row for row in game.content if 7 in row)
        return route

    result = editor.counterexample(solve, seconds=120)
    ((*rows,),) = result["before"]
    assert sorted(tile for row in rows for tile in row) == [2, 3, 7]


def test_levels_that_must_match_are_shrunk_together():
    routes = {}

    def solve(game):
        return routes.setdefault((game.start.position, game.exit), breadth_first(game))

    result = editor.counterexample(solve, [[[2, 1, 1, 1, 3]], [[2, 1, 0, 1, 3]]], seconds=120)
    assert (result["before"], result["content"]) == ([[[2, 1, 3]]], [[2, 0, 3]])


def test_a_search_that_is_endless_only_after_an_earlier_call(monkeypatch):
    calls = []

    def solve(game):
        while calls:
            game.successors(game.start)
        calls.append(game.start)
        return breadth_first(game)

    monkeypatch.setattr(search, "_ENDLESS_CALLS", 5000)
    result = editor.counterexample(solve, seconds=120)
    assert (result["failure"], result["before"]) == ("endless", [[[2, 3]]])


def test_chance_that_no_seed_controls_is_not_taken_for_an_earlier_call():
    def solve(game):
        return breadth_first(game) if random.SystemRandom().random() < 0.7 else None

    assert editor.counterexample(solve, seconds=120)["before"] == []


def test_a_failure_by_chance_is_called_intermittent():
    state = random.getstate()
    result = editor.counterexample(
        lambda game: breadth_first(game) if random.random() < 0.6 else None, seconds=120
    )
    assert (result["failure"], "intermittent" in result["explanation"]) == ("no-route", True)
    assert random.getstate() == state


@pytest.mark.parametrize(
    ("body", "said"),
    [("return {}[len(game.content)]", "line 3: KeyError"), ("import os; os._exit(3)", "status 3")],
)
def test_an_error_is_shown_with_no_cause(run, monkeypatch, body, said):
    monkeypatch.setattr(search, "_RERUNS", 2)
    Path("tiny.json").write_text("[[2, 3]]")
    _, result = run(f"def solve(game):\n    {body}", "--from", "tiny.json", "--seconds", 120)
    assert (result["failure"], result["causes"], said in result["explanation"]) == (
        "error",
        [],
        True,
    )


def test_a_slow_search_is_not_endless_and_one_in_circles_is(monkeypatch):
    def slow(game):
        for _ in range(4000):
            game.successors(game.start)
        return breadth_first(game)

    def without_a_visited_set(game):
        queue = [(game.start, "")]
        for state, route in queue:
            if game.is_goal(state):
                return route
            queue += [(after, (route + move)[:99]) for move, after in game.successors(state)]
        return None

    monkeypatch.setattr(search, "_ENDLESS_CALLS", 20_000)
    assert not editor.counterexample(slow, seconds=0.5)["found"]
    result = editor.counterexample(without_a_visited_set, seconds=120)
    assert (result["failure"], result["shortest_route"]) == ("endless", None)


def test_a_script_that_hangs_after_it_has_reached_the_exit_is_endless(monkeypatch):
    Path("hangs.py").write_text(
        "def solve(game):\n"
        "    for move, state in game.successors(game.start):\n"
        "        if game.is_goal(state):\n"
        "            return move\n"
        "    game.is_goal(game.step(game.step(game.start, 'R'), 'R'))\n"
        "    while True:\n"
        "        pass\n"
    )
    monkeypatch.setattr(search, "_SECONDS_FOR_A_STAGE", 1.2)
    monkeypatch.setattr(search, "_ENDLESS_SECONDS", 0.3)
    monkeypatch.setattr(search, "_ENDLESS_TIMES_ITS_SLOWEST", 1)
    monkeypatch.setattr(search, "with_cause", lambda bench, found, others: found)
    result = editor.counterexample("hangs.py", start=[[2, 1, 3]], seconds=0.3)
    assert result["failure"] == "endless"


@pytest.mark.parametrize("start", [[], [level_from("@.H")]])
def test_a_loop_on_the_first_level_is_not_given_the_whole_budget(monkeypatch, start):
    asked, real = [], search.Bench.run

    def run(bench, puzzle, **conditions):
        asked.append(conditions.get("seconds", bench.seconds_left))
        return real(bench, puzzle, **conditions)

    monkeypatch.setattr(search.Bench, "run", run)
    monkeypatch.setattr(levels, "_LEAST_SECONDS_AT_FIRST", 0.25)
    monkeypatch.setattr(search._Search, "_endless", lambda _, trial: Counterexample(trial))
    assert search.find_counterexample(
        script_solver(DATA / "subtle-solvers/parent_loop.py"), start, seconds=1
    ).found
    assert asked == [0.25]

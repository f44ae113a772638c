"""The shipped homework: a right solution gets full marks, and each bug is caught by its level."""

import shlex
from pathlib import Path

import pytest

from editor.features.debugger.judging import judge_answer, shortest_moves
from editor.formats.gathering import gather
from editor.solvers.builtin.textbook import from_function
from editor.solvers.solver import Question
from tests.features.homework.samples import ACROSS, DOWN, MANHATTAN, SHIPPED, solution


def marks(**changes):
    exec(solution(**changes), names := {})
    levels = [found.level for found in gather([str(SHIPPED / "levels")])]
    solver = from_function(names["solve"])
    return [
        judge_answer(
            solver,
            Question(level.grid, level.variant, 10, most_expansions=5000),
            shortest_moves(level.grid, 10),
        )
        for level in levels
    ]


def test_a_right_solution_gets_full_marks_by_the_handouts_command(cli, monkeypatch):
    assert cli("assignment", "home work")[0] == 0
    monkeypatch.chdir("home work")
    Path("solver.py").write_text(solution())
    line = next(x for x in Path("README.md").read_text().splitlines() if x.startswith("minid"))
    status, out, _ = cli(*shlex.split(line)[1:])
    assert (status, out.split()[:4]) == (0, ["100", "/", "100", "solver"])
    assert Path("check/feedback/solver.html").exists()


def test_copying_replaces_nobodys_work(cli):
    Path("solver.py").write_text("mine")
    status, _, err = cli("assignment", ".")
    assert (status, "solver.py: it " in err and "--force" in err) == (2, True)
    assert (Path("solver.py").read_text(), Path("levels").exists()) == ("mine", False)


@pytest.mark.parametrize(
    ("bug", "caught_by", "words"),
    [
        ({"key": "state.position"}, [1, 2], "never expanded"),
        ({"key": "state.position, state.health"}, [2], "finds no route, but"),
        ({"h": f"1.5 * {MANHATTAN}"}, [3], "The heuristic overestimates"),
        ({"h": f"2 * {MANHATTAN}"}, [3], "The heuristic overestimates"),
        ({"h": f"{ACROSS} ** 2 + {DOWN} ** 2"}, [3], "The heuristic overestimates"),
        ({"h": f"{MANHATTAN} + 3 * (5 - state.health)"}, [3], "overestimates"),
        ({"worth_it": "key(after) not in fewest_moves"}, [4], "the shortest win takes 8"),
    ],
)
def test_each_bug_is_caught_by_its_level(bug, caught_by, words):
    failed = {n: each for n, each in enumerate(marks(**bug), 1) if not each.passed}
    assert list(failed) == caught_by
    assert words in failed[caught_by[0]].reason


def test_without_a_visited_set_the_last_level_never_ends():
    assert marks(worth_it="True")[-1].outcome == "undecided"


def test_a_goal_test_at_generation_does_no_harm_here():
    assert all(each.passed for each in marks(goal="game.is_goal(after)"))


def test_a_heuristic_of_zero_shows_in_the_expansions():
    blind, informed = (sum(each.expansions for each in marks(h=h)) for h in ("0", MANHATTAN))
    assert blind > 1.2 * informed

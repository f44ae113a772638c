"""Giving up is never called impossible, and a route is called the best only if it is."""

import json
from pathlib import Path

import pytest

from editor.cli import main
from editor.formats import files
from editor.game.level import Level
from editor.game.rules import replay
from editor.game.variants import Variant
from editor.search import budget
from editor.search.budget import NoWin, Won
from editor.solvers.race import run_race
from editor.solvers.solver import Question
from editor.solvers.table import solver_named
from tests.corpus import answer_of, drawn

WINNABLE = drawn("@.g..o.*.g.H", ".#.##.###.#.", "$.g.*.o.$.g.")
DEADLY = drawn("@*ooo.H")
BENCHMARKS = ["benchmark", "astar", "weighted-astar", "greedy", "breadth-first"]
MERITS = {
    "shortest": lambda run: -len(run.moves),
    "fewest-kills": lambda run: -run.kills,
    "monster-killer": lambda run: run.kills,
    "treasure-collector": lambda run: run.treasures,
    "survivalist": lambda run: run.lowest_health,
}


def variant_of(grid, pops):
    return Variant(*grid.size, 1, solver=pops)


@pytest.fixture
def solve(capsys):
    def solve(name, grid, pops, seconds):
        files.save(Level(grid, variant_of(grid, pops)), Path("level.json"))
        main(["solve", "level.json", "--solver", name, "--seconds", str(seconds), "--json"])
        return json.loads(capsys.readouterr().out)

    return solve


@pytest.mark.parametrize("name", [*BENCHMARKS, *MERITS])
def test_only_a_search_that_tried_everything_says_impossible(solve, name):
    starved = {"pops": 3, "seconds": 60} if name in BENCHMARKS else {"pops": 5000, "seconds": 0}
    for grid, truth in (WINNABLE, "win"), (DEADLY, "impossible"):
        assert solve(name, grid, 5000, 60)["outcome"] == truth
        gave_up = solve(name, grid, **starved)
        assert (gave_up["outcome"], gave_up["proven_best"]) == ("undecided", False)
        assert "possible" not in gave_up["remark"]


@pytest.mark.parametrize("name", BENCHMARKS)
def test_a_level_that_the_benchmark_does_not_search_is_not_called_impossible(solve, name):
    assert solve(name, drawn("@.H#."), 5000, 60)["outcome"] == "undecided"


@pytest.mark.parametrize("name", BENCHMARKS)
def test_the_benchmarks_route_is_never_called_proven(solve, name):
    assert solve(name, WINNABLE, 5000, 60)["proven_best"] is False


@pytest.mark.parametrize("name", MERITS)
def test_wherever_time_runs_out_only_the_best_route_is_called_proven(monkeypatch, solve, name):
    monkeypatch.setattr(budget, "_STEPS_PER_LOOK", 0)  # So that time can run out at any step.
    # Here the greedy styles improve their route more than once.
    grid, merit = drawn("#oH$g#*", "*o#oggo", "$o@*##$"), MERITS[name]
    variant, unproven = variant_of(grid, 5000), []
    best = merit(replay(grid, answer_of(name, grid, variant, 600).route))
    for seconds in (round(0.001 * 1.1**power, 4) for power in range(130)):
        answer = answer_of(name, grid, variant, seconds)
        assert answer.outcome is not NoWin.IMPOSSIBLE
        assert answer.proven_best == ("Proven" in answer.remark)
        if answer.proven_best:
            assert merit(replay(grid, answer.route)) == best
            break
        if answer.route:
            assert replay(grid, answer.route).won
            unproven.append(seconds)
    assert answer.proven_best
    printed = solve(name, grid, 5000, unproven[0])
    assert (printed["outcome"], printed["proven_best"]) == ("win", False)


def race(grid, pops, seconds=60):
    solvers = tuple(map(solver_named, ["astar", "greedy", "breadth-first", "shortest"]))
    question = Question(grid, variant_of(grid, pops), seconds, traced=True)
    return [answer.outcome for answer in run_race(solvers, question).answers]


def test_a_racer_that_gives_up_has_not_shown_the_level_impossible():
    assert all(isinstance(outcome, Won) for outcome in race(WINNABLE, 5000))
    assert race(DEADLY, 5000) == [NoWin.IMPOSSIBLE] * 4
    *stages, exact = race(WINNABLE, 3)
    assert stages == [NoWin.UNDECIDED] * 3
    assert exact is not NoWin.IMPOSSIBLE


def test_an_exact_racer_that_runs_out_of_memory_is_undecided(monkeypatch):
    monkeypatch.setattr(budget, "_MEMORY_BYTES", 2000)
    assert race(drawn("@" + "." * 60 + "H"), 5000)[-1] is NoWin.UNDECIDED

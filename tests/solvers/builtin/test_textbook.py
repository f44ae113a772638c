import copy
import random
from dataclasses import replace

import numpy as np
import pytest

import editor
from editor.features.debugger.counterexamples.search import find_counterexample
from editor.game.grid import Grid
from editor.game.rules import replay
from editor.solvers.builtin.textbook import from_function
from editor.solvers.diagnosis.recording import record_search
from editor.solvers.race import run_race
from editor.solvers.solver import Question
from editor.solvers.table import solver_named
from editor.solvers.traces.snapshots import Timeline
from editor.solvers.traces.tree import Trunk
from tests.corpus import PUBLISHED, ROOT, drawn, drawn_level, level_of, random_grid

LURED = editor.load(ROOT / "levels" / "lesson-6-lured-by-treasure.json")
HEALING = editor.load(ROOT / "levels" / "lesson-3-going-back-to-heal.json")


@pytest.mark.parametrize(
    ("solver", "heuristic", "optimal"),
    [
        ("textbook-bfs", "zero", True),
        ("textbook-astar", "zero", True),
        ("textbook-astar", "manhattan", True),
        ("textbook-astar", "distance", True),
        ("textbook-dfs", "zero", False),
        ("textbook-greedy", "benchmark", False),
        ("mcts", "manhattan", False),
    ],
)
def test_each_wins_whatever_can_be_won(solver, heuristic, optimal):
    chance = random.Random(1)
    for _ in range(25):
        content = random_grid(chance, 4, 3, (2, 3, 0, 0, 2, 1, 2, 4)).rows()
        proof, result = editor.prove(content), editor.solve(content, solver, heuristic=heuristic)
        assert result["outcome"] == ("win" if proof["winnable"] else "impossible")
        if optimal:
            assert (result["moves"], result["overestimate"]) == (proof["shortest_moves"], None)


def test_an_expansion_is_one_call_of_successors():
    def solve(game):
        for _ in range(3):
            game.successors(copy.deepcopy(game.start))
        game.step(game.start, "R")
        return "RR"

    result = editor.solve([[2, 1, 3]], solve)
    assert (result["outcome"], result["expansions"]) == ("win", 3)
    assert result["diagnosis"] == "It finds a shortest win, of 2 moves, in 3 expansions and 1 step."


def test_an_overestimate_is_a_state_with_a_win_left_and_h_above_it():
    content = drawn("*.@.ooo.H").rows()
    hopeless = editor.solve(content, lambda game, state: 99 if state.taken == {(0, 0)} else 0)
    assert (hopeless["overestimate"], hopeless["undecided"]) == (None, [])
    left = editor.prove(content)["shortest_moves"] - 1
    for h, expected in (left, None), (left + 0.5, [3, 0]):
        found = editor.solve(
            content, lambda game, s, h=h: h if (s.position, s.taken) == ((3, 0), set()) else 0
        )
        assert (found["overestimate"] or {}).get("position") == expected
    assert (found["overestimate"]["h"], found["overestimate"]["left"]) == (h, left)


def fears_the_bottom(game, state):
    return 50 if state.position[1] == 4 else 0


def skips_wounded_states(game):
    frontier, seen = [game.start], {game.start}
    for state in frontier:
        frontier += [s for _, s in game.successors(state) if s not in seen and s.health == 5]
        seen.update(frontier)


@pytest.mark.parametrize(
    ("content", "solver", "said", "unsaid"),
    [
        (LURED, "astar", "and the longer win's was −", "overestimates"),
        (LURED, fears_the_bottom, "The heuristic overestimates", "cause"),
        (LURED, "textbook-astar", "It finds a shortest win", "never expanded"),
        (LURED, "textbook-dfs", "never expanded", "heuristic"),
        (HEALING, skips_wounded_states, "never expanded", "heuristic"),
    ],
)
def test_the_diagnosis_says_what_was_seen(content, solver, said, unsaid):
    diagnosis = editor.solve(content, solver)["diagnosis"]
    assert (said in diagnosis, unsaid in diagnosis) == (True, False)


def test_a_weight_is_blamed_where_h_itself_is_safe():
    content = drawn("@....#H", ".###.#.", ".#...#.", ".#.###.", ".......").rows()
    result = editor.solve(content, "textbook-astar", weight=5)
    assert result["moves"] > editor.prove(content)["shortest_moves"]
    assert result["overestimate"] is None
    report = find_counterexample(
        solver_named("textbook-astar"), [Grid.from_rows(content)], weight=5
    )
    assert "Its weight makes its heuristic overestimate." in report.explanation


def test_everyone_in_a_race_has_one_budget_of_expansions():
    def only_steps(game):
        while True:
            game.step(game.step(game.start, "R"), "L")

    level = level_of(PUBLISHED)
    field = (*map(solver_named, ("astar", "textbook-bfs", "shortest")), from_function(only_steps))
    race = run_race(field, Question(level.grid, replace(level.variant, solver=300), 60))
    assert list(map(len, race.tiles)) == [300] * 4


@pytest.mark.parametrize("name", ["astar", "textbook-dfs", "mcts", "shortest"])
def test_every_node_replays_and_a_trunk_accounts_for_the_whole_tree(name):
    level = drawn_level("*.@g.o", "$##.#o", "g.*..H")
    recording = record_search(solver_named(name), Question(level.grid, level.variant, 60))
    timeline = Timeline(recording.chapters)
    snapshot = timeline.at(timeline.length - 2)
    trace, chapter = snapshot.trace, snapshot.chapter
    for node in range(len(trace.parent)):
        state = replay(level.grid, trace.moves_to(node)).end
        assert (state.position, state.health) == (trace.cell(node), trace.health[node])
    trunk = Trunk(chapter.tree, snapshot.node, snapshot.visit)
    forks = [trunk.fork(row) for row in range(len(trunk))]
    counted = 1 + sum(fork.corridor + sum(size for _, size in fork.branches) for fork in forks)
    visits = chapter.main_visits[chapter.main_visits <= snapshot.visit]
    assert counted == len(np.unique(trace.visited[visits]))

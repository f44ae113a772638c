"""What a cause's evidence says of a state is true of the route that is shown."""

import random

import editor
from editor.features.debugger.counterexamples.state_space import StateSpace
from editor.game.rules import replay
from tests.features.homework.samples import solution
from tests.search.agreement import CASES, tiny_levels


def test_a_missing_state_is_the_first_one_of_the_win_that_is_shown():
    chance, named = random.Random(0), 0
    for grid in tiny_levels(7, CASES, 8):
        space = StateSpace(grid, 10_000)
        present = {each for each in space.depth if chance.random() < 0.7}
        states = replay(grid, space.shortest or "").states
        shown = [space.situation(s.position, s.health, s.taken) for s in states]
        for shortest in False, True:
            if missing := space.first_missing(present, shortest):
                assert missing == next(each for each in shown if each not in present)
                named += 1
    assert named > 10


def report_on(source):
    exec(source, names := {})
    return editor.counterexample(names["solve"])


def test_keeping_the_first_way_to_a_state_is_named():
    report = report_on(solution(worth_it="key(after) not in fewest_moves"))
    assert report["causes"] == ["queue-order"]
    assert "keeps the first way" in report["explanation"]


def test_pruning_by_health_alone_is_described():
    worth_it = "all(s.position != after.position or s.health < after.health for s in fewest_moves)"
    report = report_on(solution(worth_it=worth_it))
    assert report["causes"] == ["dropped-states"]
    assert "at least as much health" in report["explanation"]

"""A cause is withheld where its control shows that something else could explain the failure."""

import random

import pytest

import editor
from editor.features.debugger.counterexamples import forgetting
from editor.features.debugger.counterexamples.small_levels import level_from
from tests.features.debugger.counterexamples.test_causes import KEYS, search

BY_POSITION = search(KEYS[forgetting.BOTH])


def report_on(solve, level):
    return editor.counterexample(solve, level_from(level).rows(), seconds=120)


@pytest.mark.parametrize(("level", "is_blamed"), [("*@gooH", True), ("@H", False)])
def test_a_faulty_visited_set_is_blamed_only_on_a_level_where_it_can_matter(level, is_blamed):
    def also_gives_up_beside_the_exit(game):
        return None if game.content == [[2, 3]] else BY_POSITION(game)

    report = report_on(also_gives_up_beside_the_exit, level)
    assert report["found"]
    assert ("visited-set" in report["causes"]) == is_blamed


@pytest.mark.parametrize(("most_extra_calls", "causes"), [(0, ["visited-set"]), (50, [])])
def test_no_experiment_is_trusted_on_a_search_that_runs_differently_each_time(
    most_extra_calls, causes
):
    def solve(game):
        for _ in range(random.randint(0, most_extra_calls)):
            game.successors(game.start)
        return BY_POSITION(game)

    report = report_on(solve, "*@gooH")
    assert (report["failure"], report["causes"]) == ("no-route", causes)

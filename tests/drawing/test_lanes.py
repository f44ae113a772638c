from collections import defaultdict

import pytest

from editor.drawing.lanes import MOST_LANES, passes
from editor.game.rules import replay
from tests.analysis.test_itinerary import random_runs
from tests.corpus import drawn


def test_passes_between_the_same_tiles_have_different_lanes():
    for run in random_runs():
        lanes = defaultdict(list)
        for route in passes((run.path, run.path[:15])):
            for each in route:
                lanes[frozenset((each.start, each.end))].append(each.lane)
        assert all(len(set(used)) == min(len(used), MOST_LANES) for used in lanes.values())


@pytest.mark.parametrize("moves", ["RDRUDLUL", "DRURLDLU", "RRDLRULL"])
def test_a_way_back_keeps_to_one_side_round_corners(moves):
    (route,) = passes((replay(drawn("@..", "..."), moves).path,))
    assert [each.returning for each in route] == [False] * 4 + [True] * 4
    assert len({each.lane * (each.heading[0] - each.heading[1]) for each in route}) == 1

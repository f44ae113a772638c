"""What a cause's evidence says of a state is true of the route that is shown."""

import random

from editor.features.debugger.counterexamples.state_space import StateSpace
from editor.game.rules import replay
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

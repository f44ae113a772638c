import random
from functools import cache, partial

import editor
from editor.game.rules import replay, step
from editor.search.budget import Budget
from editor.search.moves_left import MovesLeft
from tests.brute_force import all_states, moves_to_win
from tests.corpus import PUBLISHED, content_of, drawn, random_grid


def test_reviews_of_random_routes_agree_with_brute_force():
    chance, slips = random.Random(0), set()
    for _ in range(150):
        grid = random_grid(chance, 4, 3, (2, 3, 0, 0, 2, 1, 2, 4))
        left = cache(partial(moves_to_win, grid))
        good = (editor.prove(grid.rows())["route"] or "")[: chance.randrange(6)]
        run = replay(grid, good + "".join(chance.choices("LRUD", k=chance.randrange(9))))
        lefts = [left(state) for state in run.states[: run.moves_played + 1]]
        moves = range(len(lefts) - 1) if lefts[0] is not None else ()
        expected = {
            "first_wasted": next((i for i in moves if lefts[i + 1] != lefts[i] - 1), None),
            "first_losing": next((i for i in moves if lefts[i + 1] is None), None),
        }
        review = editor.review(grid.rows(), run.moves, 60)
        assert {name: review[name] for name in expected} == expected
        assert (review["status"], review["undecided"]) == (run.end.status, [])
        for name, move in review["instead"].items():
            before = run.states[review[name]]
            assert left(step(grid, before, move)[0]) == left(before) - 1
        slips.add(tuple(review["instead"]))
    assert len(slips) == 3


def test_the_moves_left_are_the_same_from_the_table_as_from_a_search():
    grid = drawn("*$@.o", "g.#oo", "*.#.H")
    moves_left, states = MovesLeft(grid, Budget()), all_states(grid)
    assert len(states) > 100
    assert [moves_left.of(state) for state in states] == [moves_to_win(grid, s) for s in states]


def test_bumps_count_and_moves_after_the_end_do_not():
    review = editor.review(drawn("@.H").rows(), "URRUU")
    assert (review["status"], review["bumps"], review["first_wasted"]) == ("win", [0], 0)
    assert "2 moves after the win" in review["remark"]


def test_what_time_did_not_allow_is_null_and_named():
    review = editor.review(content_of(PUBLISHED), "RRR", seconds=0)
    assert (review["first_wasted"], review["first_losing"]) == (None, None)
    assert review["undecided"] == ["first_wasted", "first_losing"]

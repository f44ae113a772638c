from itertools import pairwise
from random import Random

from editor.analysis.itinerary import describe, itinerary, turn_backs
from editor.game.grid import Grid
from editor.game.rules import replay
from tests.corpus import drawn


def random_runs(count=120):
    chance = Random(5)
    for _ in range(count):
        rows = [chance.choices((0, 1, 4, 5, 6), (2, 8, 2, 1, 1), k=5) for _ in range(5)]
        rows[2][2] = 2
        yield replay(Grid.from_rows(rows), "".join(chance.choices("LRUD", k=40)))


def test_a_trip_back_to_heal_is_told_with_its_health_and_moves():
    told = itinerary(replay(drawn("*@ooggH"), "RRLLLRRRRRR"))
    assert [each.health for each in told] == [5, 3, 1, 3, 2, 1, 1]
    assert [each.leg_length for each in told] == [0, 1, 1, 3, 4, 1, 1]
    assert [(each.number, each.health) for each in told if each.turns_back] == [(2, 1), (3, 3)]


def test_a_return_round_a_loop_turns_back_once_at_its_item():
    run = replay(drawn("@..*", "##.."), "RRRDLULL")
    assert [run.path[move] for move in turn_backs(run)] == [(3, 0)]


def test_a_bump_is_no_turn_back_and_hides_none():
    assert turn_backs(replay(drawn("@..H"), "RURDR")) == ()
    run = replay(drawn("@..H"), "RUUL")
    assert turn_backs(run) == (1,)
    assert describe(run, itinerary(run)[1]) == "floor, 1 move on: health 5, and turns back"


def test_every_reversal_is_marked_and_the_legs_add_up():
    for run in random_runs():
        arrivals = [0, *(at + 1 for at, (a, b) in enumerate(pairwise(run.path)) if a != b)]
        triples = zip(arrivals, arrivals[1:], arrivals[2:], strict=False)
        reversals = {at for before, at, after in triples if run.path[before] == run.path[after]}
        told = itinerary(run)
        assert reversals <= {each.move for each in told if each.turns_back}
        assert sum(each.leg_length for each in told) == run.moves_played

from random import Random

from editor.game.cell_set import CellSet
from editor.game.rules import replay
from tests.largest import filled, peak_megabytes


def test_it_agrees_with_a_frozenset():
    chance = Random(0)
    corners = [(x, y) for x in (0, 1, 126, 127) for y in (0, 1, 126, 127)]
    for _ in range(50):
        one, other = (frozenset(chance.sample(corners, chance.randrange(9))) for _ in "ab")
        packed = CellSet(one)
        assert (packed, len(packed), set(packed)) == (one, len(one), one)
        assert packed.without(CellSet(other)) == packed - other == one - other
        assert packed.plus((5, 7)) == one | {(5, 7)}
        for cell in (*corners, (128, 0), (-1, 1), (0, -1)):
            assert (cell in packed) == (cell in one)


def test_a_route_over_every_treasure_of_the_largest_level_stays_small():
    route = ("R" * 127 + "D" + "L" * 127 + "D") * 63
    megabytes, run = peak_megabytes(replay, filled("treasure"), route)
    assert len(run.end.taken) == run.treasures == len(route)
    assert megabytes < 30

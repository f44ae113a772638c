import random
from itertools import pairwise

from editor.game.rules import Status, replay
from editor.game.tiles import Tile
from editor.workspace.editing.gestures import line_cells
from tests.corpus import drawn


def test_health_is_capped_and_a_potion_is_used_up_even_so():
    run = replay(drawn("@*go*H"), "RRRLLRRRR")
    assert [state.health for state in run.states] == [5, 5, 4, 2, 2, 2, 2, 2, 4, 4]
    assert (run.won, run.potions, run.kills, run.lowest_health) == (True, 2, 2, 2)


def test_the_last_enemy_counts_and_the_dead_stay_put():
    run = replay(drawn("@oooH"), "RRRR")
    assert (run.end.status, run.end.health, run.kills) == (Status.LOSE, 0, 3)
    assert run.end.position == (3, 0)


def test_walls_and_the_border_block():
    run = replay(drawn("@#H"), "LRUD")
    assert set(run.events) == {Tile.SOLID}
    assert set(run.path) == {(0, 0)}


def test_a_line_is_the_shortest_walk_between_its_ends():
    chance = random.Random(2)
    for _ in range(300):
        x1, y1, x2, y2 = (chance.randint(-9, 9) for _ in range(4))
        cells = line_cells((x1, y1), (x2, y2))
        assert (cells[0], cells[-1]) == ((x1, y1), (x2, y2))
        assert len(cells) == abs(x2 - x1) + abs(y2 - y1) + 1
        assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in pairwise(cells))

from functools import partial
from itertools import count

from editor.analysis.health_shortfall import health_shortfalls
from editor.game.health import health_after
from editor.game.rules import State
from editor.game.tiles import MAX_HEALTH, Tile
from tests.brute_force import moves_to_win
from tests.corpus import drawn
from tests.mazes import CASES, tiny_mazes


def final(grid, seconds=600):
    *_, last = health_shortfalls(grid, seconds)
    return last


def test_a_potion_helps_only_where_it_is_not_wasted():
    short = final(drawn("@.o.oo.H", "########"))
    assert (short.health, short.complete) == (2, True)
    assert short.best_cells == ((3, 0), *((x, 1) for x in range(5)))
    far_short = final(drawn("@o.oooH"))
    assert (far_short.health, far_short.helps) == (4, (((2, 0), 2),))


def test_where_health_is_not_the_matter():
    assert final(drawn("@gH")).health == 0
    assert final(drawn("@#H")).health is None
    assert final(drawn("@..")).health is None
    hurried = final(drawn("@oooH"), 0)
    assert (hurried.health, hurried.complete) == (None, False)


def test_against_brute_force_with_a_healthier_hero(monkeypatch):
    def wins_with(grid, extra):
        monkeypatch.setattr(
            "editor.game.rules.health_after", partial(health_after, most=MAX_HEALTH + extra)
        )
        return moves_to_win(grid, State(*grid.find(Tile.PLAYER), MAX_HEALTH + extra)) is not None

    def shortfall_of(grid):
        return next(extra for extra in count() if wins_with(grid, extra))

    helped = 0
    for grid in tiny_mazes(53, CASES // 2):
        shortfall = final(grid)
        assert shortfall.health == shortfall_of(grid), grid
        for cell in grid.find(Tile.EMPTY) if shortfall.health else ():
            left = dict(shortfall.helps).get(cell, shortfall.health)
            assert left == shortfall_of(grid.painted({cell: Tile.POTION})), (grid, cell)
            helped += left < shortfall.health
    assert helped > 5

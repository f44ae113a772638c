"""Checks the searches against brute force in a game with other numbers.

Run as `python -m tests.search.other_rules HEALTH POTION GOBLIN OGRE`. It needs a process of its
own, since modules derive their constants from the rules as they are imported.
"""

import sys

from editor.game import tiles
from editor.game.tiles import Tile


def check_the_searches():
    from editor.benchmark.solver import STAGES, StageRunner
    from editor.game.rules import replay
    from tests.brute_force import wins_and_ground
    from tests.search import agreement

    for grid in agreement.tiny_levels(6, 2 * agreement.CASES, most_items=8):
        found, ground = wins_and_ground(grid)
        agreement.check_proof(grid, found)
        agreement.check_play_styles(grid, found)
        agreement.check_reach(grid, ground)
        result = StageRunner(grid).run(STAGES[0], 1_000_000)
        assert result.won == bool(found) == replay(grid, result.route).won, grid.rows()


def check_the_fewest_potions():
    from itertools import product

    from editor.features.design.events import least_events
    from editor.game.rules import replay
    from tests.corpus import drawn

    def can_be_survived(kills, length):
        rows = ("".join(row) for row in product("g*", repeat=length) if row.count("g") == kills)
        return any(replay(drawn(f"@{row}H"), "R" * (length + 1)).won for row in rows)

    for kills in range(1, 6):
        assert can_be_survived(kills, least_events(kills))
        assert not can_be_survived(kills, least_events(kills) - 1)


def check_generating():
    from editor.features.design.generate import Order, generate
    from editor.game.rules import replay
    from editor.game.variants import Variant
    from editor.search.budget import Budget
    from editor.search.proof import prove

    for each in generate(Order(Variant(7, 6, 4), 2, seed=1)):
        run = replay(each.level.grid, prove(each.level.grid, Budget()).shortest)
        assert run.won
        assert run.kills >= 4


def main(health, potion, goblin, ogre):
    assert "editor.search.dungeon" not in sys.modules
    tiles.MAX_HEALTH = health
    tiles.HEALTH_CHANGE.update({Tile.POTION: potion, Tile.GOBLIN: -goblin, Tile.OGRE: -ogre})
    check_the_searches()
    check_the_fewest_potions()
    check_generating()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

"""Tiny levels, and what it takes for a search to agree with brute force on one."""

import os
import random

import editor
from editor.analysis.reach import reach
from editor.game.rules import replay
from editor.game.tiles import MAX_HEALTH, Tile
from editor.search.budget import NoWin
from tests.brute_force import moves_to_win
from tests.corpus import answer_of, random_grid

CASES = int(os.environ.get("PROPERTY_CASES", 80))
AMPLE = 600


def tiny_levels(seed, count=CASES, most_items=12):
    """Cramped and violent, with the ends far apart, so that health decides."""
    chance = random.Random(seed)
    for _ in range(count):
        width, height = chance.choice([(4, 3), (4, 4), (5, 3), (7, 2), (12, 1), (6, 3)])
        weights = [chance.random() * most for most in (3, 4, 0, 0, 4, 2, 4, 6)]
        grid = random_grid(chance, width, height, weights)
        ends = {(chance.randrange(width // 2), 0): Tile.PLAYER, (width - 1, height - 1): Tile.EXIT}
        grid = grid.painted(dict.fromkeys(grid.find(Tile.PLAYER, Tile.EXIT), Tile.OGRE) | ends)
        if grid.count(Tile.POTION, Tile.TREASURE, Tile.GOBLIN, Tile.OGRE) <= most_items:
            yield grid


def check_proof(grid, found):
    moves, kills, _ = min(found, default=(None, None, None))
    assert editor.prove(grid.rows(), AMPLE) | {"route": None} == {
        "winnable": bool(found),
        "shortest_moves": moves,
        "shortest_kills": kills,
        "fewest_kills": min((kills for _, kills, _ in found), default=None),
        "route": None,
    }, grid.rows()


def check_play_styles(grid, found):
    def best(name):
        answer = answer_of(name, grid, None, AMPLE)
        if not found:
            assert answer.outcome is NoWin.IMPOSSIBLE
            return None
        run = replay(grid, answer.route)
        assert answer.proven_best
        assert run.won
        return run

    if shortest := best("shortest"):
        moves, kills, treasure = zip(*found, strict=True)
        assert len(shortest.moves) == min(moves)
        assert best("fewest-kills").kills == min(kills)
        assert best("monster-killer").kills == max(kills), grid.rows()
        assert best("treasure-collector").treasures == max(treasure), grid.rows()
        low = best("survivalist").lowest_health
        assert low == MAX_HEALTH or moves_to_win(grid, None, low + 1) is None, grid.rows()


def check_reach(grid, ground):
    assert set(reach(grid, AMPLE).alive) == ground, grid.rows()

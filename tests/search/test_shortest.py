import json
import random

import pytest

from editor.game.grid import Grid
from editor.game.rules import replay
from editor.game.tiles import Tile
from editor.search import links
from editor.search.branches import branches_of
from editor.search.budget import Budget, NoWin
from editor.search.dungeon import Dungeon
from editor.search.shortest import shortest_win
from tests.brute_force import wins
from tests.corpus import DATA, answer_of, drawn, random_grid
from tests.mazes import CASES, tiny_mazes
from tests.search.agreement import tiny_levels


class Unheeding:
    """An observer that only makes the search go tile by tile."""

    begins = pushes = pops = expands = staticmethod(lambda *_: None)


def puzzle(name):
    return Grid.from_rows(json.loads((DATA / "puzzles" / f"{name}.json").read_text())["content"])


def test_any_mix_of_rooms_and_tiles_and_any_first_limit_agree_with_brute_force(monkeypatch):
    chance = random.Random(71)
    rooms = [random_grid(chance, 5, 3, (5, 8, 0, 0, 2, 0, 1, 6)) for _ in range(CASES // 4)]
    for grid in *tiny_mazes(71, CASES // 2), *tiny_levels(71, CASES // 2, 8), *rooms:
        lowest = chance.choice([1, 1, 2])
        best = min(wins(grid, lowest), default=None)
        for most_sites, observer in (0, None), (2, None), (12, None), (12, Unheeding()):
            monkeypatch.setattr(links, "_MOST_SITES_AROUND", most_sites)
            dungeon, slack = Dungeon(grid, lowest_health=lowest), chance.choice([0, 0, 2, 40])
            outcome = shortest_win(Budget(), dungeon, observer, slack)
            if best:
                run = replay(grid, outcome.route)
                assert (run.won, len(run.moves), run.kills) == (True, *best[:2]), grid
                assert run.lowest_health >= lowest
            else:
                assert outcome is NoWin.IMPOSSIBLE, grid


@pytest.mark.parametrize(
    ("row", "to_gain"),
    [("@goH", -3), ("*g@oH", -1), ("*oo@H", 0), ("***oo@H", 2), ("@gH**", -1), ("@o*gH", -1)],
)
def test_a_potion_counts_only_with_its_guards(row, to_gain):
    assert branches_of(Dungeon(drawn(row))).to_gain == to_gain


def test_a_loop_with_no_potion_is_walled_up():
    dungeon = Dungeon(drawn("$..@H", "g.#.#", "###*#"))
    tiles = branches_of(dungeon).tiles
    assert tiles[dungeon.terrain.place((2, 0))] == Tile.SOLID
    assert tiles[dungeon.terrain.place((3, 1))] == Tile.EMPTY


@pytest.mark.parametrize(
    ("name", "moves"),
    [("cellar", 53), ("cellar-eased", 35), ("back-and-forth", 66), ("two-cellars", 154)],
)
def test_a_deep_puzzle_takes_few_steps_and_its_recording_ends_on_its_route(name, moves):
    grid = puzzle(name)
    assert len(shortest_win(Budget(steps=5_000), Dungeon(grid)).route) == moves
    answer = answer_of("shortest", grid, None, traced=True)
    last = answer.traces[-1]
    assert last.moves_to(last.visited[-1]) == answer.route
    assert len(answer.route) == moves

import pickle
import random

import pytest

import editor
from editor.analysis import what_if
from editor.analysis.rule_check import check_rules
from editor.analysis.what_if import what_if_at, what_ifs
from editor.game.rules import replay
from editor.game.tiles import UNIQUE, Tile
from tests.corpus import PUBLISHED, content_of, drawn, grid_of, random_grid
from tests.mazes import CASES, tiny_mazes

AMPLE = 600


def grids(seed):
    chance = random.Random(seed)
    yield from tiny_mazes(seed, CASES // 8)
    for _ in range(CASES // 8):
        yield random_grid(chance, 5, 4, (4, 3, 0, 0, 1.5, 1, 2, 4))
    yield from (drawn("g.*", "#oH"), drawn("@.o", "#g."), drawn("@.@", "#oH"), drawn("@#H"))


@pytest.mark.parametrize("tile", Tile)
def test_every_cell_is_as_if_proven_afresh(tile):
    for grid in grids(40 + tile):
        *_, result = what_ifs(grid, 2, tile, AMPLE)
        assert result.complete
        assert set(result.cells) == {cell for cell in grid.cells() if grid[cell] not in UNIQUE}
        vacated = dict.fromkeys(grid.find(tile) if tile in UNIQUE else [], Tile.EMPTY)
        for cell, effect in result.cells.items():
            after = grid.painted(vacated | {cell: tile})
            check = check_rules(after, 2, AMPLE)
            proof = check.proof.fields()
            expected = proof["winnable"], proof["shortest_moves"], proof["shortest_kills"]
            for found in effect, what_if_at(grid, 2, tile, cell, AMPLE):
                win = found.shortest
                assert (win.winnable, win.moves, win.kills) == expected, (grid, cell)
                assert found.verdicts.in_order == tuple(each.verdict for each in check.findings)
                if win.route:
                    run = replay(after, win.route)
                    assert (run.won, run.kills) == (True, win.kills)


def test_results_only_grow_and_hard_cells_come_later(monkeypatch):
    grid = grid_of(PUBLISHED)
    monkeypatch.setattr(what_if, "_STEPS_A_CELL", (100, 10**9))
    monkeypatch.setattr(what_if, "_STEPS_A_DETOUR", 0)
    monkeypatch.setattr(what_if, "_BATCH_SECONDS", 0)
    *earlier, last = what_ifs(grid, 8, Tile.GOBLIN, AMPLE)
    assert last.complete
    assert pickle.loads(pickle.dumps(last)) == last
    assert any(not e.shortest.decided for result in earlier for e in result.cells.values())
    for result in earlier:
        for cell, effect in result.cells.items():
            assert effect.shortest.winnable in (None, last.cells[cell].shortest.winnable)
            assert effect.shortest.moves in (None, last.cells[cell].shortest.moves)


def test_the_public_function():
    lost = {"winnable": False, "shortest_moves": None, "shortest_kills": None}
    won = {"winnable": True, "shortest_moves": 4, "shortest_kills": 2}
    assert editor.what_if(drawn("@o.oH").rows(), 6) == [[None, won, lost, won, None]]
    assert editor.what_if(content_of(PUBLISHED), 7, 0)[0][0] == dict.fromkeys(lost)
    for tile in 8, -1, 1.5, "g", None, True:
        with pytest.raises(ValueError, match="tile must be"):
            editor.what_if([[2, 1, 3]], tile)

from dataclasses import replace

import pytest

from editor.analysis.intentions import check_intentions
from editor.analysis.what_if import what_if_only_at, what_ifs
from editor.formats import files
from editor.game.intentions import Claim, Intention
from editor.game.tiles import Tile
from editor.search.budget import Budget
from editor.search.repainting import repainted
from tests.corpus import drawn_level
from tests.features.design.test_keeping_intentions import PACK
from tests.ui.edit.test_depth import settled


@pytest.mark.parametrize("tile", [Tile.EMPTY, Tile.POTION, Tile.OGRE, Tile.PLAYER])
def test_the_map_says_what_checking_after_each_stroke_would(tile):
    level = files.load(PACK[7]).levels[0]
    grid, held = level.grid, level.intentions
    broken_already = Intention(Claim.NEEDED, (grid.find(Tile.EMPTY)[0],))
    *_, found = what_ifs(grid, 8, tile, 600, (*held, broken_already))
    assert found.complete
    for cell, effect in found.cells.items():
        checked = check_intentions(repainted(grid, cell, tile), held, Budget())
        assert effect.intentions_that(False) == tuple(c.intention for c in checked if not c.holds)
    cell = next(cell for cell, effect in found.cells.items() if effect.intentions_that(False))
    alone = what_if_only_at(grid, 8, tile, cell, 600, (*held, broken_already)).cells[cell]
    assert alone.intentions == found.cells[cell].intentions


def test_pointing_names_the_broken_intention_and_the_legend_stays(start):
    needed = Intention(Claim.NEEDED, ((2, 0),))
    app = settled(start(replace(drawn_level("@.g.H", "#.#.#"), intentions=(needed,))))
    app.press("W", "1")
    for cell, breaks in ((2, 1), True), ((0, 1), False):
        app.hover(cell)
        settled(app)
        text = app.text()
        assert f"Empty at {cell[0]}, 1: 4 moves" in text
        assert ("Breaks “Goblin at 2, 0 is needed”" in text) == breaks
        assert "loses a rule" in text and "breaks an intention" in text

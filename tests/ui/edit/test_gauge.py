import pytest

from editor.analysis.budget_needed import budget_needed_within
from editor.game.tiles import Tile
from tests.corpus import PUBLISHED, drawn_level, level_of

LEVEL = level_of(PUBLISHED)


def words_after(changes):
    return budget_needed_within(LEVEL.grid.painted(changes), 60).in_words(LEVEL.variant.solver)


def measuring(app):
    return any(each.task and each.task.function is budget_needed_within for each in app.workers)


def settle(app):
    for _ in range(2):
        app.finish_work()
        app.run_for(0.2)
    app.finish_work()


@pytest.fixture
def app(start):
    app = start(LEVEL)
    settle(app)
    return app


def test_it_shows_whether_the_solver_gives_up_or_not(app, start):
    assert "Solver needs 1.7 times the budget" in app.text()
    easy = start(drawn_level("@..g..H"))
    settle(easy)
    assert "Solver needs 1% of the budget" in easy.text()


def test_pointing_at_an_item_measures_the_level_without_it(app):
    said = set()
    for cell in LEVEL.grid.find(Tile.GOBLIN)[:3]:
        app.hover(cell)
        assert "Without this" not in app.text()
        settle(app)
        said.add(words := words_after({cell: Tile.EMPTY}))
        assert f"Without this goblin, the solver {words}" in app.text()
    assert len(said) > 1


def test_what_if_measures_the_stroke(app):
    cell = LEVEL.grid.find(Tile.EMPTY)[0]
    app.app.screen.painting.toolbox.tile = Tile.POTION
    app.press("W")
    app.hover(cell)
    settle(app)
    assert f"With potion here, the solver {words_after({cell: Tile.POTION})}" in app.text()


def test_it_waits_for_the_verdicts_and_a_stroke_cancels_it(app):
    first, second = LEVEL.grid.find(Tile.EMPTY)[:2]
    app.app.screen.painting.toolbox.tile = Tile.POTION
    app.click(first)
    app.run_for(1)
    assert not measuring(app)
    assert app.app.screen.gauge.now.outdated and "Solver needs 1.7 times" in app.text()
    app.finish_work()
    app.run_for(0.2)
    assert measuring(app)
    app.hold(second)
    assert not measuring(app)
    app.release()
    settle(app)
    assert f"Solver {words_after({first: Tile.POTION, second: Tile.POTION})}" in app.text()

from editor.game.tiles import Tile
from editor.workspace.session import shipped_document
from tests.corpus import drawn_level


def test_a_fix_is_previewed_and_accepting_it_is_one_undo_step(start):
    level = drawn_level("@....H")
    app = start(level)
    app.finish_work()
    app.click("fix.5")
    app.finish_work()
    assert "Design rules 4 of 5 5 of 5" in app.text()
    app.click((1, 0))
    assert app.document.level == level
    app.press("Enter")
    assert app.document.grid.count(Tile.GOBLIN) == 1
    app.press("Ctrl+Z")
    assert app.document.level == level


def test_suggestions_wait_for_the_metrics_and_can_be_turned_off(start):
    app = start(shipped_document())
    app.run_for(1)
    assert not app.app.screen._suggesting._job.running
    app.finish_work()
    app.run_for(0.5)
    app.finish_work()
    app.click("suggestion.More treasure")
    app.click("proposal.accept")
    assert app.document.undo_label == "more treasure"
    app.menu("View", "view.suggestions")
    assert "SUGGESTIONS" not in app.text()

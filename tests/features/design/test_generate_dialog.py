from dataclasses import replace
from pathlib import Path

from editor.analysis.requirements import straight_walk_wins
from tests.features.design.test_locked_tiles import vault_level


def test_generating_in_the_window_and_saving_the_batch(start):
    app = start()
    app.press("Ctrl+G")
    app.fill("count", "3")
    app.press("Enter")
    app.finish_work()
    assert app.app.context.gallery.scores.shares["design rules"] == 1
    app.press("Ctrl+Q")
    assert "Discard 3 generated levels?" in app.text()
    app.press("Enter")
    for _ in range(2):
        app.click("gallery.save")
        app.type("batch")
        app.press("Enter")
    assert len(list(Path("batch").iterdir())) == 6


def test_the_window_makes_a_medium_level_around_the_locked_tiles(start):
    level = vault_level()
    app = start(level)
    app.press("Ctrl+G")
    assert "Keep the open level's 16 locked tiles" in app.text()
    app.fill("count", "1")
    app.press("Enter")
    app.finish_work()
    made = app.document.level
    assert all(made.grid[cell] is level.grid[cell] for cell in level.locks)
    assert (made.locks, straight_walk_wins(made.grid)) == (level.locks, False)


def test_locks_that_leave_no_level_are_named_until_they_are_let_go(start):
    level = vault_level()
    app = start(replace(level, grid=level.grid.painted({(0, 0): 2, (1, 0): 2})))
    app.press("Ctrl+G")
    assert "2 players are locked" in app.text()
    app.click("around")
    assert "2 players are locked" not in app.text()

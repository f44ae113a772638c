from tests.corpus import PUBLISHED, drawn_level, level_of


def test_winning_the_published_example_leaves_it_unchanged(start):
    app = start(level_of(PUBLISHED))
    app.press("F3")
    app.walk(PUBLISHED["proof"]["route"])
    assert "You escaped! 74 moves, 6 kills" in app.text()
    app.press("Esc")
    assert (app.app.shell.mode, app.document.level) == ("edit", level_of(PUBLISHED))


def test_losing_undoing_and_restarting(start):
    app = start(drawn_level("@oooH"))
    app.press("F3", "A", "D", "D", "D", "D")
    assert "You died 3 moves, 3 kills" in app.text()
    app.press("Z")
    assert "You died" not in app.text()
    assert app.app.screen.playtest.run.end.health == 1
    app.press("R")
    assert app.app.screen.playtest.run.moves == ""


def test_hits_healing_and_loot_are_shown(start):
    app = start(drawn_level("@*o*$H"))
    app.press("F3")
    for shown in "wasted", "−2", "+2", "treasure":
        app.run_for(1)
        before = app.text().count(shown)
        app.walk("R")
        assert app.text().count(shown) > before

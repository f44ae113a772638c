import re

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


def test_a_click_walks_round_fights_and_potions_but_into_a_clicked_one(start):
    app = start(drawn_level("@g*.o.H", "....###"))
    app.press("F3")
    app.click((3, 0))
    app.run_for(1)
    assert app.app.screen.playtest.run.moves == "DRRRU"
    app.click((6, 0))
    app.run_for(1)
    assert "in the way" in app.text()
    app.click((4, 0))
    app.run_for(1)
    assert app.app.screen.playtest.run.end.health == 3


def test_following_the_hints_wins_the_published_example_in_the_fewest_moves(start):
    app = start(level_of(PUBLISHED))
    app.press("F3")
    app.walk(PUBLISHED["proof"]["route"][:60])
    for _ in range(14):
        app.press("H")
        app.finish_work()
        app.press(re.search(r"Go (\w+)", app.text())[1].title())
    assert "74 moves" in app.text()
    assert "No win is shorter" in app.text()


def test_the_warning_rewinds_to_the_last_move_that_had_a_win(start):
    app = start(drawn_level("*.@.ooo.H"))
    app.press("F3")
    app.walk("LLR")
    app.finish_work()
    assert "No win is left" not in app.text()
    app.click("play.warn")
    app.finish_work()
    assert "No win is left" in app.text()
    app.click("play.rescue")
    assert app.app.screen.playtest.run.moves == "L"


def test_a_run_opens_in_solve_beside_the_shortest(start):
    app = start(drawn_level("$@.H"))
    app.press("F3")
    app.walk("LRRR")
    app.finish_work()
    assert "The shortest win takes 2 moves" in app.text()
    app.click("summary.play.compare")
    app.finish_work()
    assert "Moves 4 2 Kills 0 0 Treasure 1 0" in app.text()

import pygame
import pytest

from tests.corpus import PUBLISHED, drawn_level, level_of


def test_the_route_plays_pauses_steps_and_scrubs(start):
    app = start(drawn_level("@g$*......H"))
    app.press("F2")
    app.finish_work()
    app.run_for(2)
    assert "Move 10 of 10" in app.text()
    app.press("Left", "Left", "Right")
    assert "Move 9 of 10" in app.text()
    app.click("timeline")
    assert "Move 5 of 10" in app.text()
    app.press("Home", "Up", "Space")
    app.run_for(0.3)
    app.press("Space")
    app.run_for(1)
    assert "Move 3 of 10" in app.text()


def test_items_vanish_as_they_are_taken(start):
    app = start(drawn_level("@$..H"))
    app.press("F2")
    app.finish_work()
    tile = app.app.context.board.view.rect((1, 0))

    def gold():
        area = app.surface.subsurface(tile)
        return pygame.mask.from_threshold(area, (255, 220, 94), (1, 1, 1)).count()

    app.press("Home")
    assert gold() > 0
    app.press("End")
    assert gold() == 0


@pytest.mark.parametrize(
    ("level", "reason"),
    [
        (drawn_level("@#H"), "The exit is walled off"),
        (drawn_level("@.."), "There is no exit"),
        (drawn_level("@oooH"), "The hero dies on every way"),
        (level_of(PUBLISHED), "The solver gave up"),
    ],
)
def test_without_a_route_it_says_why(start, level, reason):
    app = start(level)
    app.press("F2")
    app.finish_work()
    assert reason in app.text()


def test_play_styles_are_chosen_and_compared(start):
    app = start(drawn_level("g$o@g*H"))
    app.press("F2")
    app.click("solver.monster-killer")
    app.click("compare.shortest")
    app.finish_work()
    assert "Kills 3 1" in app.text()
    assert app.text().count("Proven the best") == 2


def test_why_opens_the_search_which_can_be_scrubbed_and_inspected(start):
    app = start(level_of(PUBLISHED), size=(1440, 900))
    app.finish_work()
    assert "gives up, but the level can be won in 74 moves" in app.text()
    app.click("why")
    app.finish_work()
    app.press("End")
    assert "Pop 20,000 of 20,000" in app.text()
    app.press("Home", "Right")
    moment = app.app.screen.search.moment
    assert (sum(moment.heat.values()), len(moment.queued)) == (2, 1 + 4 * moment.fates[0] - 2)
    app.click("queue:1")
    assert "Pop 3 of 20,000" in app.text()
    app.click((2, 9))
    app.click(next(name for name in app.controls.spots if name.startswith("state:")))
    assert app.app.screen.search.moment.run.end.position == (2, 9)


def test_a_long_search_shows_progress_and_can_be_stopped(start):
    app = start(drawn_level("@.H"))
    app.press("F2")
    app.run_for(1)
    app.click("stop.0")
    assert "The search was stopped" in app.text()
    app.click("again.0")
    app.finish_work()
    assert "of 2" in app.text()

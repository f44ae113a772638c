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

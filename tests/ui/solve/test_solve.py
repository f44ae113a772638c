from pathlib import Path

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
    app.click("fold.Play styles")
    app.click("solver.monster-killer")
    app.click("compare.shortest")
    app.finish_work()
    assert "Kills 3 1" in app.text()
    assert app.text().count("Proven the best") == 2


def test_a_pasted_route_is_marked_where_it_slips(start):
    app = start(drawn_level("*.@.ooo.H"))
    pygame.scrap.put_text("up, left, left, right")
    app.press("Ctrl+V")
    app.finish_work()
    assert "Move 1 goes up from 2, 0 into the wall" in app.text()
    assert "Move 3 goes left from 1, 0 into the potion, and no win is left" in app.text()
    app.click("slip.×")
    assert "Move 2 of 4" in app.text()


def test_a_dropped_route_is_watched_and_a_dropped_script_is_never_run(start):
    Path("cells.json").write_text("[[0, 0], [1, 0], [2, 0]]")
    Path("mine.py").write_text("open('ran', 'w')\ndef solve(game):\n    return 'RR'")
    app = start(drawn_level("@.H"))
    for name in "cells.json", "mine.py":
        app.post(pygame.DROPFILE, file=name)
        app.finish_work()
    assert "use Add a solver" in app.dialog.text
    app.press("Esc")
    assert (app.app.screen.routes.run.moves, Path("ran").exists()) == ("RR", False)


def test_dropped_cells_that_run_backwards_are_called_that(start):
    Path("cells.csv").write_text("2,0\n1,0\n0,0")
    app = start(drawn_level("@.H"))
    app.post(pygame.DROPFILE, file="cells.csv")
    app.finish_work()
    assert "run backwards" in app.dialog.text


def test_a_dropped_level_with_an_events_key_opens_as_a_level(start):
    Path("e.json").write_text('{"format_version":1,"name":"E","content":[[2,1,1,3]],"events":[]}')
    app = start(drawn_level("@.H"))
    app.post(pygame.DROPFILE, file="e.json")
    app.finish_work()
    assert app.app.context.document.level.name == "E"


def test_a_long_search_shows_progress_and_can_be_stopped(start):
    app = start(drawn_level("@.H"))
    app.press("F2")
    app.run_for(1)
    app.click("stop.route")
    assert "The search was stopped" in app.text()
    app.click("again.route")
    app.finish_work()
    assert "of 2" in app.text()


def test_vs_shows_only_beside_the_solver_that_is_pointed_at(start):
    app = start(drawn_level("@..H"))
    app.press("F2")
    assert " vs " not in app.text()
    app.hover("solver.shortest")
    assert app.text().count(" vs ") == 1

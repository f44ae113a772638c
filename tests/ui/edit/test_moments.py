"""Going from moment to moment in Edit."""

from dataclasses import replace

from editor.analysis.moments import Prospect
from editor.drawing.overlays import OVERLAYS
from editor.features.lessons.lessons import lesson_problems
from editor.game.level import Step
from editor.game.tiles import Tile
from tests.corpus import drawn_level
from tests.ui.edit.test_depth import settled

LEVEL = drawn_level("*.@.ooo.H", "#########")


def opened(start):
    app = start(LEVEL)
    app.click("overlays")
    app.click("overlay.decisions")
    return settled(app)


def shown(app):
    moment = settled(app).app.screen._overlaying.facts().searched
    return moment.state.health, dict(moment.choices)


START = 5, {(0, 0): Prospect.NO_WIN, (4, 0): Prospect.WIN_LEFT}
AFTER_AN_OGRE = 3, {(0, 0): Prospect.WIN_LEFT, (5, 0): Prospect.WIN_LEFT}


def test_a_click_goes_on_without_painting_and_there_is_a_way_back(start):
    app = opened(start)
    assert shown(app) == START
    app.click((4, 0))
    app.click((4, 0))
    assert shown(app) == AFTER_AN_OGRE
    app.click((5, 0))
    assert shown(app) == (1, {(0, 0): Prospect.WIN_LEFT, (6, 0): Prospect.FATAL})
    app.click((6, 0))
    assert "the hero has died" in settled(app).text()
    app.click("moment.back")
    app.click("moment.back")
    assert shown(app) == AFTER_AN_OGRE
    app.click("moment.start")
    assert (shown(app), app.document.modified) == (START, False)


def test_the_moment_follows_an_edit_and_its_undoing(start):
    app = opened(start)
    app.click((4, 0))
    app.click((3, 0))
    assert app.document.grid[3, 0] is Tile.SOLID
    assert shown(app) == (5, {(0, 0): Prospect.NO_WIN})
    app.press("Ctrl+Z")
    assert shown(app) == AFTER_AN_OGRE


def test_a_click_on_a_stop_of_the_route_shows_that_moment_and_keeps_the_later_stops(start):
    app = settled(start(LEVEL))
    app.click("stop:1")
    assert shown(app) == AFTER_AN_OGRE
    app.click("stop:4")
    assert shown(app) == (1, {(8, 0): Prospect.WIN_LEFT})


def test_another_tab_begins_at_its_own_start(start):
    app = opened(start)
    app.click((4, 0))
    app.app.commands.run(app.app.commands["file.duplicate"])
    assert shown(app) == START


def test_a_lesson_that_names_the_overlay_shows_it_and_can_be_clicked_while_presented(start):
    steps = (
        Step("Which?", '{"overlay": "decisions"}'),
        Step("Why?", '{"overlay": "choices"}'),
    )
    level = replace(LEVEL, lesson=steps)
    assert not list(lesson_problems(level, OVERLAYS))
    app = settled(start(level))
    app.press("F5")
    assert app.app.shell.presenting and "leaves a win" in settled(app).text()
    app.click((4, 0))
    assert shown(app) == AFTER_AN_OGRE

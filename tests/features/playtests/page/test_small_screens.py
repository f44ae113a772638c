"""The page under a hasty finger, and on a screen too small for its level."""

from dataclasses import replace

import pytest

from editor.formats.loaded import Pack
from tests.corpus import drawn_level
from tests.features.playtests.page.test_in_chromium import exported
from tests.features.playtests.test_page import MARKUP

ROOM = drawn_level("@H......", *["." * 8] * 11)
LARGE = drawn_level("@" + "." * 15, *["." * 16] * 22, "." * 15 + "H")


def double_tap(phone, point):
    phone.touch(point)
    phone.run("game.board.draw(performance.now())")
    phone.touch(point, hasty=True)
    phone.run("return new Promise(requestAnimationFrame)")


def moves(phone):
    return phone.run("return game.attempt.moves")


def test_a_double_tap_does_not_walk_through_a_card_that_has_closed(phone):
    phone.open(exported(Pack((ROOM, replace(LARGE, name="Second")))))
    phone.swipe("R")
    point = phone.centre("#summary-main")
    double_tap(phone, point)
    assert (phone.text("#level-name"), moves(phone)) == ("Second", "")
    phone.touch(point)
    phone.until(lambda: moves(phone))


def test_a_double_tap_does_not_pass_a_confirmation_but_undoes_twice(phone):
    phone.open(exported(Pack((ROOM,))))
    phone.swipe("DDD")
    double_tap(phone, phone.centre("#undo"))
    phone.until(lambda: moves(phone) == "DDDZZ")
    phone.tap("#show-levels")
    player = phone.run("return game.progress.player.id")
    double_tap(phone, phone.centre("#show-players"))
    assert phone.run("return [openSheet().id, game.progress.player.id]") == ["players", player]


def view(phone):
    """Returns the size of a tile, and whether the first and the last cell are on the screen."""
    return phone.run(
        "game.board.draw(performance.now());"
        "const {left, top, tile} = game.board.view;"
        "return [tile / devicePixelRatio, left >= 0 && top >= 0,"
        "        left + 16 * tile <= board.width && top + 24 * tile <= board.height]"
    )


@pytest.mark.parametrize("screen", [(360, 560, 2), (360, 560, 3), (360, 420, 2), (640, 300, 1)])
def test_a_large_level_has_large_tiles_and_can_be_looked_round(phone, screen):
    phone.resize(*screen)
    phone.open(exported(Pack((LARGE,))))
    tile, *corners = view(phone)
    assert (tile >= 20, corners) == (True, [True, False])
    phone.tap("#map")
    assert view(phone)[1:] == [True, True]
    phone.tap_cell(14, 22)
    assert (view(phone), moves(phone)) == ([tile, False, True], "")
    phone.swipe("R")
    assert view(phone) == [tile, True, False]
    phone.code()
    assert phone.run("return byId('copy-code').getBoundingClientRect().bottom <= innerHeight")


def test_the_intro_is_shown_as_text_with_its_own_level(phone):
    intro = MARKUP.partition("$")[0]
    phone.open(exported(Pack((replace(ROOM, intro=intro), ROOM))))
    assert (phone.text("#intro"), phone.text("#map")) == (intro, "")
    phone.tap("#skip")
    assert phone.text("#intro") == ""

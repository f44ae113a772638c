"""What Edit says of whether a level is any good."""

import pytest

from editor.formats import files
from editor.game.tiles import Tile
from tests.corpus import DATA, PUBLISHED, drawn, drawn_level, level_of


def settled(app):
    for _ in range(2):
        app.run_for(0.2)
        app.finish_work()
    return app


def test_a_verdict_is_one_line_while_it_passes_and_opens_when_it_fails(start):
    app = settled(start(drawn_level("@g*gH", "#####", enemies=2)))
    assert "5 of 5, 4 moves" in app.text()
    assert "One player" not in app.text() and "Tile counts" not in app.text()
    app.click("fold.Design rules")  # Opening it now must not close it when it fails.
    assert "One player" in app.text()
    app.click((2, 0))
    assert "One player, one exit" in settled(app).text() and "Tile counts" in app.text()


def test_walling_off_one_of_two_ways_shows(start):
    app = settled(start(files.load(DATA / "two-routes.json").level, size=(1440, 900)))
    assert "2 ways" in app.text()
    app.click("fold.Puzzle")
    app.hover("choice.way.B")
    assert "way B" in app.text()
    app.click((13, 13))
    assert "1 way " in settled(app).text()


def test_a_straight_walk_is_warned_of_and_a_trap_shows_its_line(start):
    assert "needs no thought" in settled(start(drawn_level("@g*gH"))).text()
    app = settled(start(drawn_level("*.@.ooo.H"), size=(1440, 900)))
    assert "needs no thought" not in app.text()
    app.hover("trap.0")
    assert "no win is left after this" in app.text()


def test_without_a_win_it_says_what_is_lacking_and_where_a_potion_helps(start):
    text = settled(start(drawn_level("@o.ooH", "######"))).text()
    assert "2 health short" in text
    assert ("would allow a win" in text, "a potion here would help" in text) == (True, True)


@pytest.mark.parametrize(
    ("tile", "cell", "said"),
    [
        ("0", (1, 0), "Solid at 1, 0: 5 moves (+2), loses the forced kills"),
        ("7", (1, 0), "Ogre at 1, 0: 3 moves"),
        ("1", (2, 0), "Empty at 2, 0: 3 moves, loses the forced kills"),
    ],
)
def test_what_if_answers_for_the_pointed_cell_before_the_rest_is_known(start, tile, cell, said):
    app = settled(start(drawn_level("@.gH", "....")))
    app.press("W", tile)
    app.hover(cell)
    (pointed,) = [
        w for w in app.workers if w.task and w.task.function.__name__ == "what_if_only_at"
    ]
    pointed.work(lambda: None)
    app.frame()
    assert said in app.text()
    app.press("W")
    assert (said in app.text(), app.document.modified) == (False, False)


def test_nothing_else_is_searched_during_a_stroke(start):
    app = settled(start(drawn_level("@..H", "....")))
    app.press("W")
    app.hold((1, 1))
    app.run_for(0.5)
    running = {worker.task.function.__name__ for worker in app.workers if worker.task}
    assert running == {"score_level", "rule_checks", "insight_into"}


def test_the_board_stays_in_place_from_mode_to_mode(start):
    app, views = start(level_of(PUBLISHED)), set()
    app.document.remark = "Something to say about the file."
    for key in "F1", "F2", "S", "F3":
        app.press(key)
        views.add(app.app.context.board.view)
    assert len(views) == 1


def test_any_sprite_can_be_dragged_and_a_click_still_paints(start):
    app = start(drawn_level("@g.$.H"))
    app.press("6")
    app.drag((1, 0), (2, 0), (3, 0), (4, 0))
    app.press("0")
    app.click((3, 0))
    assert app.document.grid == drawn("@..#gH")


def test_a_selection_is_locked_and_unlocked(start):
    app = start(drawn_level("@g..H"))
    app.press("M")
    app.drag((1, 0), (2, 0))
    app.press("K")
    assert app.document.level.locks == {(1, 0), (2, 0)}
    app.press("K")
    assert (app.document.level.locks, app.document.grid[1, 0]) == (set(), Tile.GOBLIN)


@pytest.mark.parametrize(("size", "tile"), [((1366, 768), 24), ((1440, 900), 30)])
def test_a_tall_level_fills_the_height_and_every_tile_is_in_view(start, size, tile):
    app = settled(start(files.load(DATA / "two-routes.json").level, size=size))
    board = app.app.context.board
    assert board.view.tile == tile
    assert board.area.contains(board.view.rect((-1, -1)).union(board.view.rect((15, 23))))
    assert "shortest route" in app.text()


def test_the_earliest_traps_show_at_once_and_the_rest_after_a_click(start):
    app = settled(start(files.load(DATA / "puzzles" / "big-door-first.json").level))
    assert [f"trap.{index}" in app.controls.spots for index in (2, 3)] == [True, False]
    assert "5 traps" in app.text() and "Health forces" not in app.text()
    app.click("traps.more")
    app.hover("trap.4")
    assert "Health forces 4 orders" in app.text() and "on move" in app.text()

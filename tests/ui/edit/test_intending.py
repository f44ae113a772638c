from dataclasses import replace

import pygame
import pytest

from editor.formats import files
from editor.game.intentions import Claim, Intention
from editor.game.tiles import Tile
from tests.corpus import DATA, drawn_level

GOBLIN, POTION = (3, 4), (3, 1)
THE_IDEA = Intention(Claim.BEFORE, (GOBLIN, POTION))


@pytest.fixture
def app(start):
    level = files.load(DATA / "puzzles" / "not-thirsty-yet.json").level
    return start(level, size=(1366, 768))


def shown(app):
    for _ in range(2):
        app.frame()
        app.finish_work()
    return app.text()


def test_the_pin_tool_steps_through_claims_orders_by_a_drag_and_can_be_undone(app):
    app.press("P")
    claims = []
    for _ in range(4):
        app.click(POTION)
        claims.append([each.claim for each in app.document.level.intentions])
    assert claims == [["needed"], ["trap"], ["needed", "trap"], []]
    app.drag(GOBLIN, POTION)
    assert app.document.level.intentions == (THE_IDEA,)
    app.click(GOBLIN, button=3)
    assert app.document.level.intentions == ()
    app.press("Ctrl+Z")
    assert app.document.level.intentions == (THE_IDEA,)


def test_a_stroke_that_breaks_an_intention_shows_the_win_that_breaks_it(app):
    app.press("P")
    app.drag(GOBLIN, POTION)
    assert "1 of 1 kept" in shown(app)
    app.press(str(Tile.EMPTY.value))
    app.click((6, 9))  # With one fight less, the potion can be wasted.
    app.click((5, 10))
    assert "1 broken" in shown(app)
    app.hover("intention.0")
    assert "a win that breaks it" in shown(app)
    app.click("unpin.0")
    assert app.document.level.intentions == ()


def test_a_broken_intention_has_a_button_that_mends_it(start):
    level = drawn_level(".g....H", "######o", "*..og..", "..#####", "@..g..*")
    needed = Intention(Claim.NEEDED, ((6, 4),))
    app = start(replace(level, variant=level.variant.changed(enemies=3), intentions=(needed,)))
    assert "5 of 5" in shown(app) and "1 broken" in shown(app)
    app.click("level.fix")
    shown(app)
    app.press("Enter")
    assert "1 of 1 kept" in shown(app) and "Fix all" not in shown(app)


def test_a_trap_is_told_when_pointed_at_and_pinned_by_a_click(app):
    shown(app)
    app.hover("trap.0")
    assert "no win is left after this" in shown(app)
    app.click("trap.0")
    (pinned,) = app.document.level.intentions
    assert (pinned.claim, "1 of 1 kept" in shown(app)) == (Claim.TRAP, True)


def test_an_item_is_pinned_from_the_chart(app):
    app.press("J")
    assert "health forces this order" in shown(app)
    app.click(f"chart.{POTION}")
    assert app.document.level.intentions == (Intention(Claim.NEEDED, (POTION,)),)


@pytest.mark.parametrize("chosen", ["7", "0", "F", "P"])
def test_ctrl_drag_moves_an_item_and_its_pin_whatever_is_chosen(app, chosen):
    app.press("P")
    app.drag(GOBLIN, POTION)
    before = app.document.grid
    app.press("B", chosen)
    pygame.key.set_mods(pygame.KMOD_LCTRL)
    try:
        app.drag(POTION, (4, 1), (5, 1))
        app.drag((1, 1), (1, 2))  # There is nothing to move here, and nothing is painted.
    finally:
        pygame.key.set_mods(0)
    assert app.document.grid == before.painted({POTION: Tile.EMPTY, (5, 1): Tile.POTION})
    assert app.document.level.intentions == (Intention(Claim.BEFORE, (GOBLIN, (5, 1))),)


def test_a_pin_follows_an_item_that_is_cut_and_pasted_but_not_a_second_copy(app):
    app.press("P")
    app.drag(GOBLIN, POTION)
    app.click("tool.select")
    app.click(POTION)
    app.press("Ctrl+X")
    for cell in (0, 0), (1, 0):
        app.hover(cell)
        app.press("Ctrl+V")
        assert app.document.grid[cell] is Tile.POTION
        assert app.document.level.intentions == (Intention(Claim.BEFORE, (GOBLIN, (0, 0))),)


def test_a_wide_row_of_the_chart_keeps_its_labels_whole(start):
    app = start(files.load(DATA / "puzzles" / "the-keep.json").level, size=(1366, 768))
    app.press("J")
    assert "×2 ×3 ×2 10, 9" in shown(app)

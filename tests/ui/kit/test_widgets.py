"""pygame_gui's widgets, as dialogs and panels use them."""

import gc
import weakref
from dataclasses import replace
from pathlib import Path

import pygame
import pytest
from pygame import Rect

from editor.drawing.theme import mix
from editor.game import variants
from editor.ui.kit.dialog import Dialog
from editor.ui.kit.lists import draw_dropdown, draw_list
from editor.ui.kit.progress import draw_bar, draw_slider
from tests.corpus import drawn_level

LEVEL = drawn_level("@..H")


class Form(Dialog):
    def __init__(self, rows):
        self.titles = {str(index): f"Row {index}" for index in range(rows)}
        self.chosen, self.share, self.in_sight = "0", 0.5, []

    def draw(self, controls):
        choose, move = (lambda v, key=key: setattr(self, key, v) for key in ("chosen", "share"))
        draw_dropdown(controls, "pick", Rect(20, 20, 90, 28), self.titles, self.chosen, choose)
        rows = draw_list(controls, "rows", Rect(300, 20, 200, 300), 30, len(self.titles), None)
        self.in_sight = [index for index, row in rows if controls.painter.visible(row) == row]
        draw_slider(controls, "slider", Rect(600, 20, 212, 24), self.share, move, "")
        draw_bar(controls, "bar", Rect(600, 60, 200, 6), self.share)


@pytest.fixture(params=[1, 1.25, 2])
def app(start, request):
    app = start(LEVEL)
    app.app.density = request.param
    app.resize((round(1024 * request.param), round(640 * request.param)))
    return app


def show(app, dialog):
    app.app.shell.show(dialog)
    app.frame()
    return dialog


def drag(app, *points):
    first, *rest = map(app.controls.painter.point, points)
    app.move_pointer(first)
    app.button(pygame.MOUSEBUTTONDOWN)
    for point in rest:
        app.move_pointer(point)
        app.frame()
    app.release()


def test_a_drop_down_scrolls_to_each_row_that_the_keys_light(app):
    form = show(app, Form(60))
    app.click("pick")
    app.press("Up")
    assert app.controls.spots["pick:59"].area.height >= 24
    assert app.controls.painter.area.contains(app.controls.spots["pick.list"].area)
    app.press("Up", "Enter")
    assert (form.chosen, form.closed, app.controls.popup) == ("58", False, None)
    app.click("pick")
    assert "pick:58" in app.controls.spots
    app.press("Down", "Esc")
    assert (form.chosen, form.closed, app.controls.popup) == ("58", False, None)


def test_a_long_list_is_scrolled_to_its_ends_by_wheel_knob_and_track(app):
    form = show(app, Form(2000))
    app.hover("rows")
    app.wheel(-5)
    assert form.in_sight[0] in (8, 9)
    app.wheel(5)
    assert form.in_sight[0] == 0
    drag(app, (497, 25), (497, 100), (497, 330))
    assert form.in_sight[-1] == 1999
    drag(app, (497, 170))
    assert 950 < form.in_sight[0] < 1050


def test_the_slider_and_the_bar_show_the_share(app):
    form = show(app, Form(1))
    drag(app, (706, 32), (680, 40), (656, 200))
    assert form.share == pytest.approx(0.25, abs=0.01)
    painter = app.controls.painter
    colours = [
        app.surface.get_at(painter.point(at))[:3] for at in ((645, 63), (655, 63), (656, 28))
    ]
    expected = painter.theme.accent, painter.theme.line, painter.theme.accent
    assert colours == [pytest.approx(colour, abs=4) for colour in expected]


def test_a_dialog_is_dragged_by_its_title_and_stays_in_the_window(app):
    app.press("Ctrl+I")
    before, (x, y) = app.controls.spots["name"].area, app.controls.spots["title bar"].area.center
    drag(app, (x, y), (x + 40, y + 20))
    assert app.controls.spots["name"].area.topleft == pytest.approx(
        before.move(40, 20).topleft, abs=1
    )
    drag(app, (x + 40, y + 20), (2, 2))
    assert app.controls.spots["title bar"].area.topleft == (0, 0)
    app.click("Cancel")
    assert app.dialog is None


@pytest.mark.parametrize("closer", ["sort:", "outside"])
def test_an_open_drop_down_in_a_panel_takes_the_keys_until_it_is_closed(start, closer):
    app = start(LEVEL)
    app.press("F4")
    app.click("sort")
    app.press("F1", "Ctrl+N")
    assert (app.app.shell.mode, app.dialog) == ("gallery", None)
    app.click(closer)
    app.press("F1")
    assert app.app.shell.mode == "edit"


@pytest.mark.parametrize("name", ["pygame-gui.OK", "R&D <img src=x> %{a}", "地牢"])
def test_names_in_lists_and_drop_downs_stay_text(start, name):
    app = start(
        replace(LEVEL, variant=replace(variants.NAMED[0].changed(width=4, height=1), name=name))
    )
    app.press("Ctrl+G")
    app.click("variant")
    assert app.text().count(name) == 3  # In the top bar, the drop-down and its list.


def test_the_file_list_follows_the_keys_and_starts_each_folder_at_its_top(start):
    for folder in Path(), Path("00"):
        folder.mkdir(exist_ok=True)
        for number in range(30):
            (folder / f"{number:02}.json").write_text("{}")
    app = start(LEVEL)
    app.press("Ctrl+O")
    app.type("28.json")
    app.press("Down")
    assert app.controls.spots["item:29.json"].area.height >= 43
    app.fill("name", "00")
    app.press("Enter")
    assert {"item:00.json", "item:29.json"} & set(app.controls.spots) == {"item:00.json"}


@pytest.mark.parametrize("size", [(1, 1), (130, 90), (400, 250)])
def test_a_window_forced_below_its_least_size_still_draws_its_dialogs(start, size):
    app = start(LEVEL)
    app.press("Ctrl+G")
    app.click("variant")
    app.resize(size)
    app.press("Down", "Enter", "Esc")
    for chord, title in ("Ctrl+O", "Open a level"), ("Ctrl+R", "Variant and size"):
        app.press(chord, "Down")
        assert title in app.text()
        app.press("Esc")


def test_a_question_that_opens_during_a_drag_ends_the_drag(start):
    Path("taken.json").write_text("{}")
    app = start(LEVEL)
    app.press("Ctrl+Shift+S")
    app.type("taken")
    before = app.controls.spots["title bar"].area
    app.hold("title bar")
    app.press("Enter")
    app.release()
    app.press("Esc")
    app.hover("name")
    assert app.controls.spots["title bar"].area == before


def test_a_closed_dialog_frees_its_surfaces_without_the_garbage_collector(start):
    app = start(LEVEL)
    app.press("Ctrl+N")
    parts = app.controls.widgets.get_sprite_group().sprites()
    shapes = [weakref.ref(part.drawable_shape) for part in parts if part.drawable_shape]
    gc.disable()
    try:
        app.press("Esc")
        assert len(shapes) > 5 and not any(shape() for shape in shapes)
    finally:
        gc.enable()


def test_a_button_lights_under_the_pointer_and_again_while_it_is_held(start):
    app = start(LEVEL)
    app.press("Ctrl+N")
    theme, area = app.controls.theme, app.controls.spots["Cancel"].area

    def face():
        return app.surface.get_at((area.left + 4, area.centery))[:3]

    assert face() == pytest.approx(theme.raised, abs=2)
    app.hover("Cancel")
    assert face() == pytest.approx(theme.hovered, abs=2)
    app.hold("Cancel")
    assert face() == pytest.approx(mix(theme.hovered, theme.accent, 0.3), abs=2)

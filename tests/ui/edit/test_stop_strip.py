import io
from pathlib import Path

from PIL import Image

from editor.drawing import export
from editor.drawing.theme import DARK
from editor.formats import files
from tests.corpus import drawn_level

BANK = Path(__file__).parents[2] / "data" / "puzzles" / "the-bank.json"


def started(start, level):
    app = start(level)
    app.finish_work()
    app.frame()
    return app


def test_the_route_drawn_is_the_one_that_the_header_counts(start):
    app = started(start, files.load(BANK).level)
    assert "5 of 5, 56 moves" in app.text() and "shortest route: 56 moves" in app.text()
    app.menu_item("overlays", "overlay.both-routes")
    assert "shortest route: 56 moves benchmark's route: 72 moves" in app.text()


def test_pointing_at_a_stop_lights_its_leg_and_a_click_gives_the_moves_to_it(start):
    app, clicks = started(start, drawn_level("*@ooggH")), []
    app.app.context.navigator.screen.stops.on_click = clicks.append
    app.hover("stop:2")
    assert "potion, 2 moves on: health 3 to 5, and turns back" in app.text()
    app.click("stop:2")
    assert clicks == ["RLL"]


def test_a_click_on_a_stop_in_solve_goes_there(start):
    app = started(start, drawn_level("*@ooggH"))
    app.press("F2")
    app.finish_work()
    app.click("stop:2")
    assert "Move 3 of 9" in app.text()


def test_a_long_strip_pages_to_its_end(start):
    app = started(start, drawn_level("@" + "g*" * 10 + "H"))
    assert "stop:21" not in app.controls.spots
    app.click("stops.later")
    assert "stop:21" in app.controls.spots and "stop:0" not in app.controls.spots


def test_a_picture_marks_turn_backs_on_the_board_and_in_its_strip():
    shot = export.Shot(drawn_level("*@ooggH"), 48)
    picture = Image.open(io.BytesIO(export.png(shot, "routes")))
    for top, bottom in (0, 3 * 48), (3 * 48, 4 * 48):
        colours = picture.crop((0, top, picture.width, bottom)).getcolors(100_000)
        assert DARK.returning in {colour for count, colour in colours if count > 100}


def test_the_export_dialog_previews_the_picture_that_it_will_write(start):
    level = drawn_level("*@ooggH")
    app = started(start, level)
    app.menu("Export", "export.png")
    app.frame()
    app.finish_work()
    width, height = Image.open(io.BytesIO(export.png(export.Shot(level), "routes"))).size
    assert f"{width} × {height} pixels" in app.text()

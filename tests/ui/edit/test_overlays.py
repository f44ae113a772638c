from editor.drawing.overlays import OVERLAYS
from tests.corpus import drawn_level


def test_every_overlay_draws_something_of_its_own_with_a_legend(start):
    app = start(drawn_level("@.o.oo.H", ".#######", "..g.#.$."))
    app.finish_work()
    assert "fatal fight" in app.text()
    assert "wall to open" in app.text()
    app.press("4")  # A potion changes something here, so what-if has marks to draw.
    pictures = set()
    # These four have nothing to draw on a level that can't be won, and has not been played.
    drawing = OVERLAYS.keys() - {"both-routes", "choices", "decisions", "your-run"}
    for name in drawing:
        app.click("overlays")
        app.click(f"overlay.{name}")
        app.hover("overlays")
        app.finish_work()
        pictures.add(app.surface.subsurface(app.app.context.board.area).copy().get_buffer().raw)
    assert len(pictures) == len(drawing)

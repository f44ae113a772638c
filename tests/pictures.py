"""python -m tests.pictures: remakes every picture in docs/images by driving the real app."""

import os
import tempfile

import editor
from editor.features.lessons.ui.teaching import Teaching
from editor.features.playtests.ui.state import ResultsState
from editor.resources import resource_folder
from editor.solvers.scripts.script import script_solver
from tests.corpus import ROOT

IMAGES = ROOT / "docs" / "images"
SIZE = (1280, 760)


def started(name, size=SIZE, lesson=False):
    from editor.workspace.editing.session import Session, shipped_document
    from tests.driver import Driver

    # A picture has a home of its own, so that it isn't offered an earlier one's unsaved work.
    os.environ["MINIDUNGEONS_HOME"] = tempfile.mkdtemp(dir=os.environ["MINIDUNGEONS_HOME"])
    app = Driver(Session(shipped_document(name)), size)
    if not lesson and app.app.context.shared(Teaching).bookmark:
        app.click("lesson.close")
    settle(app)
    return app


def settle(app):
    app.finish_work()
    app.run_for(0.5)
    app.finish_work()


def picture(app):
    from editor.drawing.export import to_pillow

    return to_pillow(app.surface)


def save(app, name):
    app.move_pointer((0, 0))
    app.run_for(0.3)
    picture(app).save(IMAGES / name, optimize=True)


def stills():
    save(started("07-the-toll.json"), "edit.png")

    app = started("published-example.json")
    context, script = app.app.context, resource_folder("assets") / "solvers" / "buggy_search.py"
    context.viewing.watch(script_solver(script), context.document, is_script=True)
    app.press("F2", "B")
    for _ in range(3):
        settle(app)
    save(app, "search.png")

    app = started("07-the-toll.json")
    app.press("Ctrl+G")
    app.fill("count", "24")
    app.fill("seed", "1")
    app.press("Enter")
    settle(app)
    save(app, "gallery.png")

    app = started("lesson-6-lured-by-treasure.json")
    app.press("F2", "V")
    settle(app)
    app.press("End")
    save(app, "race.png")

    app = started("lesson-5-an-admissible-heuristic.json", (1280, 720), lesson=True)
    app.press("Ctrl+T", "F5", "PageDown", "PageDown")
    settle(app)
    save(app, "presentation.png")
    app.press("Ctrl+T")


def invitation():
    """Shows a class of simulated players, on loopback."""
    from editor.formats import files
    from editor.formats.loaded import Pack
    from tests.features.playtests.live.hosting import hosting, message, request

    pack = Pack(tuple(files.load(path).level for path in sorted(ROOT.glob("levels/0[1-4]-*"))))
    routes = [editor.prove(level.grid.rows())["route"] for level in pack.levels]
    app = started("01-the-way-out.json")
    with hosting(pack, os.environ["MINIDUNGEONS_HOME"]) as invited:
        app.app.context.shared(ResultsState).loader.follow(invited, "edit")
        for number, team in enumerate(("Red", "Blue", "Green", "Gold", "Teal", "Plum", "Grey")):
            tried = [(f"{team}{n}", n, route[: 5 + 2 * number]) for n, route in enumerate(routes)]
            request(invited.url, message(team, *tried[: 1 + number // 2], name=f"{team} table"))
        app.press("Ctrl+5", "I")
        while len(invited.players) < 7:
            settle(app)
        settle(app)
        save(app, "invitation.png")
        app.click("results.forget")


def demo():
    app, frames = started("starter.json", (1024, 640)), []

    def film(seconds):
        for _ in range(round(seconds * 8)):
            app.frame(1 / 8)
            frames.append(picture(app).quantize(255, dither=0))

    film(1.5)
    for button, cells in (1, [(6, 4), (7, 4)]), (3, [(5, 3), (5, 4)]):
        app.hold(cells[0], button)
        for cell in cells:
            app.hover(cell)
            app.finish_work()
            film(0.5)
        app.release(button)
        settle(app)
        film(1.5)
        app.press("Ctrl+Z")
    app.move_pointer((0, 0))
    for keys, seconds in (["F2"], 5), (["S"], 3), (["V"], 3):
        app.press(*keys)
        app.finish_work()
        app.press("Up")
        film(seconds)
    app.press("End")
    film(2)
    frames[0].save(
        IMAGES / "demo.gif", save_all=True, append_images=frames[1:], duration=125, loop=0
    )


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    from editor.ui.window.display import open_window

    with tempfile.TemporaryDirectory() as home:
        os.environ["MINIDUNGEONS_HOME"] = home
        window = open_window(SIZE)
        IMAGES.mkdir(exist_ok=True)
        stills()
        invitation()
        demo()

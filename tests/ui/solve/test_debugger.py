import json
import os
from functools import cache
from pathlib import Path

import pygame
import pytest

from editor.resources import resource_folder
from editor.solvers.diagnosis.recording import record_search
from editor.ui.solve import search_view
from editor.workspace.editing.session import shipped_document
from editor.workspace.storage.examples import examples_folder
from editor.workspace.storage.folders import documents_folder
from tests.corpus import PUBLISHED, drawn_level, level_of

ASTAR = (resource_folder("assets") / "solvers" / "astar.py").read_text()
ROOM = drawn_level("@..g..", ".#.#..", "....*H")
recorded_once = cache(record_search)


@pytest.fixture
def app(start, monkeypatch):
    monkeypatch.setattr(search_view, "record_search", recorded_once)
    app = start(level_of(PUBLISHED), size=(1440, 900))
    app.finish_work()
    app.click("gauge")
    app.finish_work()
    app.press("Home")
    return app


def debugger_of(app):
    return app.app.screen.search.debugger


def spots(app, kind):
    return [name for name in app.controls.spots if name.startswith(f"{kind}:")]


def test_the_published_example_is_explained_with_a_jump_to_the_place(app):
    app.click("show.departure")
    assert "That move raises f by 10 (g +1, distance +1, wounds +8)" in app.text()
    assert "At 6, 2 never expanded 29 g 19 h 48 f h = 3 distance + 16 wounds" in app.text()


def test_bumps_and_the_constant_show_when_asked_for_at_the_same_place(app):
    app.press("Right", "Right")
    visit = debugger_of(app).snapshot.visit
    assert ("of 5,610" in app.text(), "constant" in app.text()) == (True, False)
    app.menu_item("run", "search.details")
    assert ("of 20,000" in app.text(), "+ 140 constant" in app.text()) == (True, True)
    assert debugger_of(app).snapshot.visit == visit


def test_the_queue_is_in_the_order_of_expansion_and_pointing_shows_a_state(app):
    app.press("D", "3")
    debugger = debugger_of(app)
    first, second = debugger.snapshot.queued[:2]
    app.hover("queue:2")
    assert debugger.shown == second
    app.press("Right")
    assert debugger.snapshot.node == first
    app.wheel(-100)
    assert "queue:1" not in app.controls.spots


def test_running_to_a_tile_and_listing_its_states(app):
    app.click((2, 5))
    app.press("T", "T")
    debugger = debugger_of(app)
    assert (debugger.snapshot.trace.cell(debugger.shown), debugger.snapshot.heat[2, 5]) == (
        (2, 5),
        2,
    )
    app.click(spots(app, "state")[4])
    assert debugger.snapshot.heat[2, 5] == 5


def test_the_tree_and_the_board_lead_to_each_other(app):
    app.press("D", "4")
    debugger = debugger_of(app)
    app.click((0, 7))
    assert debugger.snapshot.trace.cell(debugger.trunk.fork(debugger.trunk.row).node) == (0, 7)
    app.click(branch := spots(app, "branch")[-1])
    assert debugger.selected == int(branch.partition(":")[2])


def test_the_weight_and_the_heuristic_rerun_the_search(start):
    document = shipped_document("lesson-6-lured-by-treasure.json")
    document.lesson_due = False
    app = start(document)
    app.press("F2", "S")
    app.click("solver.textbook-astar")
    app.finish_work()
    assert "It finds a shortest win, of 10 moves" in app.text()
    app.menu_item("heuristic", "heuristic:benchmark")
    app.finish_work()
    assert "but the shortest win takes 10 moves" in app.text()
    app.move_pointer(app.controls.spots["weight"].area.move(1, 0).midleft)
    app.button(pygame.MOUSEBUTTONDOWN)
    app.finish_work()
    assert "It finds a shortest win, of 10 moves" in app.text()


def save(app, text):
    Path("mine.py").write_text(text)
    os.utime("mine.py", (len(text), len(text)))
    app.run_for(0.3)
    app.finish_work()


def test_a_saved_script_runs_again_at_the_same_place_even_after_a_slip(start):
    app = start(ROOM)
    save(app, ASTAR)
    app.press("F2", "S")
    app.click("solver.add")
    app.type("mine.py")
    app.press("Enter")
    app.finish_work()
    app.press("Home", "Right", "Right", "Right")
    save(app, "def solve(game:\n")
    assert "mine.py, line 1: SyntaxError" in app.text()
    save(app, "def solve(game):\n    game.successors(game.start)[0][1].helth\n")
    for aspect in "4321":
        app.press(aspect)
        assert "mine.py, line 2: AttributeError" in app.text()
    save(app, ASTAR.replace("h=h,", "h=h, mine=42,") + "print('hello')")
    assert all(shown in app.text() for shown in ("Step 4 of", "mine 42", "hello"))
    app.press("V")
    app.finish_work()
    app.press("End")
    assert app.text().count("wins in 7 moves") == 4


def test_a_dropped_trace_opens_in_the_debugger(start):
    events = [
        {"type": "expand", "id": x, "pId": x - 1 if x else None, "x": x, "y": 0} for x in range(3)
    ]
    Path("run.jsonl").write_text("\n".join(map(json.dumps, events)))
    app = start(drawn_level("@.H"))
    app.post(pygame.DROPFILE, file="run.jsonl")
    app.finish_work()
    assert "It finds a shortest win, of 2 moves, in 2 expansions." in app.text()


def test_an_example_runs_as_a_copy_that_is_never_overwritten(start):
    app, copy = start(ROOM), documents_folder("scripts") / "buggy_search.py"
    app.press("F2")
    for _ in range(2):
        app.click("solver.add")
        app.type(str(examples_folder() / "buggy_search.py"))
        app.press("Enter")
        assert list(app.app.context.viewing.scripts) == [str(copy.resolve())]
        copy.write_text(copy.read_text() + "# Mine.\n")
    assert copy.read_text().count("# Mine.") == 2

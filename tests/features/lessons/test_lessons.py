"""What a step can do, and writing steps from the window."""

import json
import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pygame
import pytest

from editor.drawing.overlays import OVERLAYS
from editor.drawing.theme import DARK
from editor.features.lessons.lessons import lesson_problems
from editor.formats import files
from editor.game.level import Step
from editor.game.tiles import Tile
from editor.workspace.editing.recovery import Recovery
from editor.workspace.editing.session import open_file
from editor.workspace.storage.folders import recovery_folder
from tests.corpus import ROOT, drawn, drawn_level

ROOM = drawn_level("@.g.", "...H")
OGRE = {"tiles": [[1, 1, "ogre"]]}


def with_steps(*options):
    steps = (Step(f"Caption {n}", json.dumps(each)) for n, each in enumerate(options, 1))
    return replace(ROOM, lesson=tuple(steps))


def saved(*options, name="mine.json"):
    files.save(with_steps(*options), Path(name))
    return open_file(Path(name))


def test_a_steps_tiles_are_shown_but_never_saved(start):
    app = start(saved({}, OGRE, {}))
    app.press("PageDown")
    assert (app.document.grid[1, 1], app.document.modified) == (Tile.OGRE, False)
    app.document.commit(replace(app.document.level, name="Renamed"), "rename")
    app.press("Ctrl+S")
    assert files.load(Path("mine.json")).level.grid == ROOM.grid != app.document.grid
    app.press("PageDown")
    assert (app.document.grid, app.document.title) == (ROOM.grid, "Renamed")


def test_a_stray_click_in_a_presentation_paints_nothing(start):
    app = start(ROOM)
    app.press("F5")
    app.click((1, 0))
    assert not app.document.modified


@pytest.mark.parametrize("keys", [[], ["F5"]])
def test_a_question_hides_the_figures(start, keys):
    app = start(saved({"figures": False}, {}), size=(1280, 720))

    def ticks():
        return pygame.mask.from_threshold(app.surface, DARK.good, (9, 9, 9)).count()

    app.press(*keys)
    app.finish_work()
    hidden = ticks()
    app.press("PageDown")
    app.finish_work()
    assert hidden == 0 < ticks()


def test_a_folder_of_lessons_is_a_course(start):
    saved({}, {}, name="week 10.json")
    files.save(ROOM, Path("week 9 homework.json"))
    app = start(saved({}, name="week 2.json"))
    app.press("PageDown")
    assert [each.title for each in app.app.context.session.documents] == ["week 10"]
    app.press("PageUp")
    assert app.document.title == "week 2"


def test_a_step_made_from_a_view_shows_that_view_again(start):
    app = start(saved({}))
    app.press("T", "7")
    app.click((1, 1))
    app.press("F2", "S")
    app.click("solver.textbook-astar")
    app.finish_work()
    app.press("Home", "Right", "Right", "3")
    before = app.text().partition("A* At")[2].partition("in the order")[0]
    app.menu("Teach", "step.add")
    app.type("Why h ≤ 3?")
    app.press("Ctrl+Enter", "Ctrl+S")
    level = files.load(Path("mine.json")).level
    assert (level.grid, level.lesson[1].text) == (ROOM.grid, "Why h ≤ 3?")
    shown = {"mode": "solve", "view": "search", "solver": "textbook-astar", "aspect": "queue"}
    assert level.lesson[1].options == shown | {"stop": 3} | OGRE
    app = start(open_file(Path("mine.json")))
    app.press("PageDown")
    app.finish_work()
    app.run_for(1)
    assert before and before in app.text()
    app.menu("Teach", "step.remove")
    assert (app.document.own.grid, len(app.document.own.lesson)) == (ROOM.grid, 1)


SEARCH = {"mode": "solve", "view": "search", "solver": "textbook-bfs"}


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"overlai": "none"}, "no key is named 'overlai'; did you mean overlay?"),
        ({"aspect": ["queue"]}, "aspect can't be"),
        ({"point": [[4, 0]]}, "point has 4, 0, outside the 4×2 level"),
        ({"point": [1, 0]}, "point must be a list such as"),
        ({"tiles": [[0, 0, "dragon"]]}, "a tile can't be 'dragon'"),
        ({"moves": "RR"}, "moves does nothing unless mode is play"),
        ({"mode": "play", "moves": "RRRDL"}, "the game is over after 4 moves of the 5"),
        ({"mode": "play", "tiles": [[0, 0, 1]]}, "Play needs exactly one player"),
        (SEARCH | {"heuristic": "zero"}, "textbook-bfs has no heuristic to choose"),
        (SEARCH | {"solver": "survivalist"}, "survivalist has no search to watch"),
        (SEARCH | {"stop": 500}, "it can't stop at 500: there are only"),
        (SEARCH | {"stop": "overestimate"}, "it can't stop at the overestimate"),
        (SEARCH | {"from": 3, "stop": 2}, "from is 3, which is after the stop"),
        ({"numbers": True}, "numbers does nothing unless view is search"),
        ({"mode": "solve", "stop": 5}, "it can't stop at 5: there are only 4 moves"),
    ],
)
def test_a_slip_in_a_step_is_named_in_the_window_and_by_the_check(start, options, problem):
    (found,) = lesson_problems(with_steps(options), OVERLAYS)
    assert found.startswith(f"Step 1 of the lesson: {problem}")
    app = start(saved(options))
    app.finish_work()
    app.run_for(0.1)
    assert found in app.text()


def test_a_question_hides_nothing_of_another_mode(start):
    app = start(saved({"figures": False}))
    assert "hides the figures" in app.text()
    app.press("F2")
    assert "hides the figures" not in app.text()


def test_a_first_step_leaves_what_was_painted_in_the_level_and_can_point_at_it(start):
    app = start(saved())
    app.press("7")
    app.click((1, 1))
    app.menu("Teach", "step.add")
    app.type("An ogre.")
    app.click((1, 1))
    app.press("Ctrl+Enter")
    assert app.document.own.grid == drawn("@.g.", ".o.H")
    assert app.document.own.lesson[0].options == {"point": [[1, 1]]}


def test_a_lesson_stays_out_of_an_evolution_that_it_did_not_start(start):
    app = start(saved({}, {}))
    app.menu("Research", "level.evolve")
    app.press("Enter")
    assert (app.app.shell.mode, "Caption 1" in app.text()) == ("generations", False)


def on_a_step(start, options=OGRE):
    app = start(saved({}, options))
    app.press("PageDown")
    return app


def after_a_crash(app):
    app.run_for(1)
    app.app.parts.safekeeping._recovery._own_lock.release()  # As its death would.
    (document,) = Recovery(recovery_folder()).claim().documents
    return document.own


def test_a_stroke_in_progress_is_recovered_in_its_own_layer(start):
    app = on_a_step(start)
    app.hold((1, 0))
    assert after_a_crash(app) == with_steps({}, {"tiles": [[1, 1, "ogre"], [1, 0, "solid"]]})
    app.press("T")
    app.release()
    app.hold((0, 1))
    assert app.document.to_recover.grid == drawn("@.g.", "#..H")


def test_a_caption_being_typed_is_recovered_until_it_is_cancelled(start):
    app = on_a_step(start)
    app.menu("Teach", "step.add")
    app.type("Half a thought")
    level = after_a_crash(app)
    assert (level.grid, level.lesson[2]) == (ROOM.grid, Step("Half a thought", json.dumps(OGRE)))
    app.press("Esc")
    app.click("Discard")
    assert app.document.to_recover is None


def test_going_on_to_the_next_lesson_keeps_a_tab_that_has_edits(start):
    for name in "ab":
        files.save(replace(drawn_level("@..H"), lesson=(Step(name),)), Path(f"{name}.json"))
    app = start(first := open_file(Path("a.json")))
    first.commit(replace(first.level, notes="Mine"), "edit")
    app.press("PageDown")
    assert [tab.title for tab in app.session.documents] == ["a", "b"]


def presented(start, *options):
    app = start(saved(*options), size=(1280, 720))
    app.press("F5")
    app.finish_work()
    return app


def test_page_down_advances_one_expansion_and_then_the_step(start):
    app = presented(start, SEARCH | {"from": 1, "stop": 3}, {})
    shown = []
    for key in "PageDown", "PageDown", "PageDown", "PageUp", "PageUp":
        app.press(key)
        app.finish_work()
        shown.append(
            "next" if "Caption 2" in app.text() else re.findall(r"(\d+) Expansions", app.text())[0]
        )
    assert shown == ["2", "3", "next", "3", "2"]


@pytest.mark.parametrize("mode", ["edit", "solve"])
def test_a_question_hides_the_route(start, mode):
    app = presented(start, {"mode": mode, "figures": False}, {"mode": mode})
    hidden = pygame.mask.from_threshold(app.surface, DARK.route, (2, 2, 2)).count()
    app.press("PageDown")
    app.finish_work()
    assert hidden == 0 < pygame.mask.from_threshold(app.surface, DARK.route, (2, 2, 2)).count()


def test_a_presented_step_shows_its_tree_and_its_costs(start):
    step = SEARCH | {"stop": 3, "aspect": "tree", "solver": "textbook-astar"}
    app = presented(start, step, step | {"numbers": True})
    assert "the search tree" in app.text()
    board = app.app.context.board.area
    plain = app.surface.subsurface(board).copy().get_buffer().raw
    app.press("PageDown")
    app.finish_work()
    assert app.surface.subsurface(board).copy().get_buffer().raw != plain


def test_a_race_that_ends_while_its_caption_is_typed_still_plays(start):
    app = start(saved({}))
    app.press("F2", "V")
    app.finish_work()
    app.menu("Teach", "step.add")
    app.run_for(3)
    app.type("Who wins?")
    app.press("Ctrl+Enter")
    assert "stop" not in app.document.own.lesson[1].options


def test_steps_can_be_reordered_and_the_one_on_show_stays_on_show(start):
    app = start(saved({}, OGRE, {}))
    app.press("PageDown")
    app.menu("Teach", "step.later")
    assert [step.text[-1] for step in app.document.own.lesson] == ["1", "3", "2"]
    assert ("Caption 2" in app.text(), app.document.own.grid) == (True, ROOM.grid)
    app.press("Ctrl+Z")
    assert [step.text[-1] for step in app.document.own.lesson] == ["1", "2", "3"]


def pages(path):
    return len(re.findall(rb"/Type /Page\b", Path(path).read_bytes()))


def test_a_lesson_becomes_a_page_a_step_from_the_window_and_the_command(start):
    app = start(saved({}, SEARCH, {"mode": "play", "moves": "RR"}))
    command = [sys.executable, "-m", "editor", "render", "mine.json", "slides.pdf"]
    subprocess.run(command, check=True, env=os.environ | {"PYTHONPATH": str(ROOT)})
    app.press("Ctrl+K")
    app.type("lesson as slides")
    app.press("Enter", "Enter")
    app.finish_work()
    assert (pages("slides.pdf"), pages("mine.pdf")) == (3, 3)

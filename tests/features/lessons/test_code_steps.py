"""A lesson's step can show a search's code, and go through it a line at a time."""

import pygame
import pytest

from editor.drawing.overlays import OVERLAYS
from editor.drawing.painter import Painter
from editor.features.debugger.lines.code_run import record_lines
from editor.features.debugger.lines.landmarks import LANDMARKS, landmarks, place_at, row_of
from editor.features.debugger.ui import code_slide
from editor.features.lessons.lessons import lesson_problems
from editor.features.lessons.ui.slides import slides
from editor.solvers.solver import Question
from editor.solvers.table import solver_named
from tests.corpus import drawn_level
from tests.features.lessons.test_lessons import ROOM, SEARCH, presented, saved, with_steps

CODE = {"mode": "solve", "view": "code", "solver": "textbook-bfs"}
STORED_NAMES = {
    "textbook-bfs": "loop pop goal win expand test remember push fail rebuild parent",
    "once-a-tile": "loop pop goal win expand key test remember push fail rebuild parent",
    "textbook-dfs": "loop pop goal win expand test remember push fail rebuild parent",
    "textbook-greedy": "loop pop goal win expand test remember h push fail rebuild parent",
    "textbook-astar": "loop pop goal win expand test remember h f push fail rebuild parent",
}


def lines_of(solver, level=ROOM):
    return record_lines(solver_named(solver), Question(level.grid, level.variant, 60)).lines


def stepper(app):
    return app.app.context.navigator.screen.views["code"].stepper


@pytest.mark.parametrize("solver", STORED_NAMES)
def test_each_name_that_a_lesson_may_store_is_still_one_line(solver):
    found = {}
    for lines in lines_of(solver), lines_of(solver, drawn_level("@.#H")):
        for row, name in enumerate(landmarks(lines)):
            if name:
                found.setdefault(name, set()).add(lines.site(row).line)
                assert row_of(lines, place_at(lines, row)) == row
    assert {name: len(each) for name, each in found.items()} == dict.fromkeys(
        STORED_NAMES[solver].split(), 1
    )
    assert found.keys() <= LANDMARKS.keys()


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        (CODE | {"stop": 3}, "stop can't be a count in the code"),
        (CODE | {"stop": "pop 0"}, "stop can't be 'pop 0'"),
        (CODE | {"stop": "win 2"}, "it can't stop at win 2: that line runs only 1 time"),
        (CODE | {"stop": "f 1"}, "it can't stop at f 1: that line never runs"),
        (CODE | {"from": "pop 2", "stop": "push 1"}, "from is pop 2, which is after the stop"),
        (CODE | {"line": "key"}, "textbook-bfs runs no line named key"),
        (CODE | {"line": 4}, "line can't be 4"),
        (CODE | {"solver": "shortest"}, "shortest has no code to show"),
        (SEARCH | {"line": "pop"}, "line does nothing unless view is code"),
        (SEARCH | {"stop": "pop 1"}, "stop can't be 'pop 1' unless view is code"),
    ],
)
def test_check_names_a_slip_in_a_step_of_code(options, problem):
    (found,) = lesson_problems(with_steps(options), OVERLAYS)
    assert found.startswith(f"Step 1 of the lesson: {problem}")


def test_page_down_advances_a_line_and_then_the_step(start):
    app, shown = presented(start, CODE | {"from": "pop 1", "stop": "expand 1"}, {}), []
    for key in "PageDown", "PageDown", "PageDown", "PageUp", "PageUp":
        app.press(key)
        app.finish_work()
        at = "Caption 1" in app.text() and stepper(app)
        shown.append(at.lines.source_line(at.row).split()[0] if at else "next")
    assert shown == ["if", "for", "next", "for", "if"]


def test_a_step_made_from_the_code_stores_its_place_and_its_line(start):
    app = start(saved({}))
    app.press("F2", "C")
    app.finish_work()
    app.press("Home", *["Right"] * 5)
    app.menu("Teach", "step.add")
    app.type("The pop.")
    app.click("advance")
    app.click("line")
    app.press("Ctrl+Enter")
    place = {"solver": "textbook-astar", "from": "start", "stop": "pop 1", "line": "pop"}
    assert app.document.own.lesson[1].options == CODE | place
    assert not list(lesson_problems(app.document.own, OVERLAYS))


@pytest.mark.parametrize("size", [(1024, 640), (1280, 720), (1920, 1080)])
def test_a_slide_has_the_whole_function_in_large_type(monkeypatch, size):
    made, whole, line_image, image = {}, {}, code_slide.line_image, Painter.image

    def make(line, pixels, theme):
        made[surface := line_image(line, pixels, theme)] = pixels
        return surface

    def watch(painter, surface, *arguments):
        area = image(painter, surface, *arguments)
        if surface in made:
            whole[surface] = painter.visible(area).contains(area.inflate(-2, -2))
        return area

    monkeypatch.setattr(code_slide, "line_image", make)
    monkeypatch.setattr(Painter, "image", watch)
    steps = [
        CODE | {"solver": name, "stop": "push 1"} for name in ("textbook-astar", "once-a-tile")
    ]
    list(slides(with_steps(*steps), "Code", False, size=size))
    assert len(whole) >= 16 and all(whole.values())
    assert min(made.values()) >= size[1] / 36


def test_nothing_of_the_step_before_is_left_beside_the_caption(start):
    app = start(saved({}, CODE | {"stop": "pop 1"}), size=(1280, 640))
    app.press("PageDown")
    app.finish_work()
    app.surface.fill((255, 0, 255), app.app.context.board.area.move(200, 0).clip(0, 0, 900, 640))
    app.frame()
    assert not pygame.mask.from_threshold(app.surface, (255, 0, 255), (1, 1, 1)).count()


def test_a_slide_rings_the_line_that_its_step_points_at():
    steps = [CODE | {"stop": "pop 1"} | more for more in ({}, {"line": "push"}, {})]
    pages = [page for page, _ in slides(with_steps(*steps), "Code", True, size=(800, 450))]
    plain, ringed, after = (
        pygame.image.tobytes(page.subsurface(0, 0, 800, 320), "RGB") for page in pages
    )
    assert plain == after != ringed

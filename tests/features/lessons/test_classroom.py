import json
import re
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pygame
import pytest
from PIL import Image

from editor.drawing import text as typeset
from editor.drawing.theme import DARK, LIGHT, Type, font
from editor.formats import files
from editor.game.level import Step
from editor.workspace.editing.session import open_file, shipped_document
from tests.corpus import drawn_level


def test_the_tour_is_offered_once(start):
    app = start(first_start=True)
    app.click("tour")
    assert "STEP 1 OF" in app.text()
    app.click("lesson.close")
    assert "STEP" not in app.text()
    assert "New here?" not in start(first_start=True).text()


def test_a_teachers_own_lesson_is_data_and_a_slip_in_it_is_named(start):
    steps = (
        Step("Walk.", '{"mode": "play", "moves": "RR", "mine": 1}'),
        Step("Oops", '{"mode": "fly"}'),
    )
    files.save(replace(drawn_level("@g.H"), lesson=steps), Path("mine.json"))
    app = start(open_file(Path("mine.json")))
    assert app.document.level.lesson == steps
    app.run_for(1)
    assert app.app.screen.playtest.run.moves == "RR"
    app.press("PageDown")
    assert "Step 2 of the lesson: mode can't be 'fly'" in app.text()


def test_presenting_shows_only_the_board_the_caption_and_a_few_figures(start):
    app = start(shipped_document("lesson-1-the-rules.json"), size=(1920, 1080))
    app.press("F5", "Right")
    assert "1 Moves" in app.text()
    assert "The hero must reach" in app.text()
    assert ("File" in app.text(), app.controls.painter.scale) == (False, 2.4)
    app.press(*["PageDown"] * 5, "PageUp", "PageUp", "PageUp")
    assert "3 of 5" in app.text()
    app.press("Esc")
    assert (app.app.shell.mode, "File" in app.text()) == ("play", True)


def test_a_step_that_takes_many_presses_counts_them(start):
    app = start(shipped_document("lesson-4-breadth-first-against-a-star.json"))
    app.press("F5")
    parts = []
    for _ in range(30):
        app.press("PageDown")
        for _ in range(3):
            app.finish_work()
            app.frame()
        parts += re.findall(r"3 of 11  ·  part (\d+) of (\d+)", app.text())
        if parts and "3 of 11" not in app.text():
            break
    assert len(parts) > 1
    assert parts == [(str(part + 1), str(len(parts))) for part in range(len(parts))]


def test_a_race_runs_pop_for_pop_and_exports(start):
    app = start(drawn_level("@.g.", "...H"))
    app.press("F2", "V")
    app.click("racer.astar")
    app.finish_work()
    app.press("Home", "Right", "Right")
    assert app.text().count("2 expansions") == 3
    app.press("End")
    assert app.text().count("wins in 4 moves") == 3
    app.click("export.race")
    app.press("Enter")
    app.finish_work()
    with Image.open("untitled.gif") as animation:
        assert animation.n_frames > 4


def test_with_reduced_motion_nothing_plays_by_itself(start):
    app = start(drawn_level("@..H"))
    app.menu("View", "view.reduced_motion")
    app.press("F2")
    app.finish_work()
    app.run_for(1)
    assert "Move 0 of 3" in app.text()


@pytest.mark.parametrize(
    ("size", "scale"), [((1024, 640), 1), ((1920, 1080), 2), ((1500, 900), 1.5)]
)
def test_at_200_percent_controls_stay_in_the_window_and_apart_and_painting_lands(
    start, size, scale
):
    app = start(size=size)
    app.menu("View", "scale.200")
    assert app.controls.painter.scale == scale
    app.click((0, 1))
    assert app.document.grid[0, 1] == 0
    for keys in ["F1"], ["F2"], ["F3"], ["F4"], ["Ctrl+R"], ["Esc", "Ctrl+G"], ["Esc", "Ctrl+O"]:
        app.press(*keys)
        areas = [s.area for s in app.controls.spots.values() if s.click and ".close" not in s.name]
        assert all(app.controls.painter.area.contains(area) for area in areas)
        assert not [pair for pair in combinations(areas, 2) if pair[0].colliderect(pair[1])]


@pytest.mark.parametrize(("theme", "least"), [(DARK, 4.5), (LIGHT, 5.5)])
def test_text_stands_out_from_its_ground(theme, least):
    def luminance(colour):
        linear = [((value / 255 + 0.055) / 1.055) ** 2.4 for value in colour]
        return 0.05 + sum(w * v for w, v in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    for ink in theme.text, theme.muted, theme.accent, theme.good, theme.bad:
        for ground in theme.backdrop, theme.panel, theme.raised:
            darker, lighter = sorted(map(luminance, (ink, ground)))
            assert lighter / darker >= least


def test_enter_goes_through_the_tour_and_paints_nothing(start):
    app = start()
    app.menu("Help", "tour")
    for step in range(2, 8):
        app.press("Enter")
        assert f"STEP {step} OF 7" in app.text()
    assert not app.document.modified


@pytest.mark.parametrize("style", [Type.SMALL, Type.TITLE])
def test_signs_of_mathematics_have_shapes_of_their_own(style):
    def picture(sign):
        line = typeset.render(f"h {sign} 3", font(style, 1), (0, 0, 0), None)
        assert line.width == typeset.measure(f"h {sign} 3", font(style, 1))
        return pygame.image.tobytes(line, "RGBA")

    assert len({picture(sign) for sign in "≤≥→\N{SNOWMAN}"}) == 4


def test_the_light_theme_has_a_light_board(start):
    app = start(drawn_level("@...", "...H"))

    def floor():
        return min(app.surface.get_at(app.app.context.board.view.centre((1, 1)))[:3])

    dark = floor()
    app.press("Ctrl+T")
    assert dark < 80 < 200 < floor()


@pytest.mark.parametrize("mode", ["edit", "solve", "play"])
def test_a_presented_route_has_its_strip_of_stops_unless_that_gives_the_answer_away(start, mode):
    for figures in True, False:
        keys = {"mode": mode, "figures": figures} | ({"moves": "RR"} if mode == "play" else {})
        app = start(replace(drawn_level("@o*H"), lesson=(Step("Look.", json.dumps(keys)),)))
        app.press("F5")
        app.finish_work()
        app.run_for(1)
        assert ("stop:2" in app.controls.spots) is figures


def test_a_mouse_left_lying_points_at_nothing_until_it_moves(start):
    app = start(replace(drawn_level("@.g.H"), lesson=(Step("One."), Step("Two."))))
    app.press("F5")
    app.finish_work()
    for _ in range(2):
        app.hover((2, 0))
        assert "health 5 to 4" in app.text()
        app.press("PageDown")
        app.finish_work()
        assert "Two." in app.text() and "stops in order" in app.text()
        assert "health 5 to 4" not in app.text()


def test_a_strip_that_is_too_long_says_how_many_stops_it_leaves_out(start):
    app = start(drawn_level("@" + "g*" * 20 + "H"))
    app.press("F5")
    app.finish_work()
    for _ in range(2):
        left_out = sum(map(int, re.findall(r"(\d+) more", app.text())))
        shown = sum(name.startswith("stop:") for name in app.controls.spots)
        assert left_out and left_out + shown == 42
        app.click("stops.later" if "stops.later" in app.controls.spots else "stops.earlier")

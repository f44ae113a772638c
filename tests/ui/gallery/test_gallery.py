import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pygame
import pytest

from editor.formats.gathering import SourcedLevel
from editor.workspace.gallery.gallery import distinct_labels
from tests.corpus import DATA, LEVELS, ROOT, SETS, content_of, drawn_level

SET = next(entry for entry in SETS if 4 < len(entry["ids"]) < 12 and entry["passing_share"] < 1)


@pytest.fixture
def app(start):
    Path("set.json").write_text(json.dumps([content_of(LEVELS[name]) for name in SET["ids"]]))
    app = start(size=(1440, 1100))
    app.app.open_soon(Path("set.json"))
    app.frame()
    return app


def test_scores_fill_in_and_can_be_stopped(app):
    assert "scoring…" in app.text()
    app.click("gallery.stop")
    app.finish_work()
    assert "scoring…" in app.text()
    app.click("gallery.resume")
    app.finish_work()
    assert "scoring…" not in app.text()
    assert app.app.context.gallery.scores.shares["diversity"] == pytest.approx(SET["passing_share"])


def test_a_level_that_is_too_alike_is_shown_beside_its_twin(app):
    app.finish_work()
    gallery = app.app.context.gallery
    app.click("filter.alike")
    index = gallery.shown_indices[0]
    assert gallery.picked in gallery.shown_indices
    other = gallery.scores.twins[index].other
    assert SET["pairs"][index][other] < 1
    app.click(f"level:{index}")
    assert f"Fails diversity: it is too like set.json[{other}]" in app.text()
    assert f"It scores {gallery.scores.twins[index].score:.3f}, and only 1.000 passes" in app.text()
    assert {f"twin:{index}", f"twin:{other}"} <= app.controls.spots.keys()


def test_sorting_plotting_and_opening(app):
    app.finish_work()
    gallery = app.app.context.gallery
    app.click("sort")
    app.click("sort:enemies")
    app.click("descending")
    counts = [LEVELS[SET["ids"][index]]["info"]["enemies"] for index in gallery.shown_indices]
    assert counts == sorted(counts, reverse=True)
    longest = max(
        gallery.shown_indices, key=lambda index: gallery.metric(index, "shortest_moves") or 0
    )
    area, plot = app.controls.spots["scatter"].area, app.app.screen._plot
    x, y = plot._view._drawn[2].place(*plot._points[longest])
    app.move_pointer((area.left + 6 + round(x), area.top + 4 + round(y)))
    app.frame()
    app.button(pygame.MOUSEBUTTONDOWN)
    app.release()
    assert gallery.picked == longest
    app.press("Enter")
    assert app.app.shell.mode == "edit"
    assert (app.document.grid.rows(), app.document.path) == (
        content_of(LEVELS[SET["ids"][longest]]),
        None,
    )


def test_a_folder_shows_what_it_can_and_says_what_it_left_out(start):
    shutil.copytree(DATA / "files", "files")
    app = start()
    app.app.open_soon(Path("files"))
    app.finish_work()
    assert len(app.app.context.gallery.level_set.entries) == 21
    assert "Left out 7" in app.text()


def test_thousands_of_identical_levels_are_scored_a_few_a_frame(start):
    app = start()
    app.app.context.navigator.show_levels("Zeros", [SourcedLevel(drawn_level("##"))] * 15_000)
    app.finish_work()
    assert 0 < len(app.app.context.gallery.summaries) < 15_000


@pytest.mark.parametrize("key", ["F2", "F3", "Ctrl+I", "Ctrl+R"])
def test_what_acts_on_a_level_takes_the_selected_one(app, key):
    app.click("level:2")
    app.press(key)
    assert app.document.grid.rows() == content_of(LEVELS[SET["ids"][2]])
    assert app.app.shell.mode == {"F2": "solve", "F3": "play"}.get(key, "edit")


def test_export_takes_the_selected_level_and_no_hidden_tab_is_closed(app):
    hidden = app.document
    app.click("level:2")
    app.menu("Research", "export.bare")
    app.type("picked")
    app.press("Enter", "Ctrl+W", "F1")
    assert json.loads(Path("picked.json").read_text()) == content_of(LEVELS[SET["ids"][2]])
    assert app.document is hidden


def test_levels_without_a_name_or_with_the_same_one_get_labels_of_their_own():
    plain = drawn_level("@H")
    named = replace(plain, name="Cave")
    entries = {
        "iter_1/c.json": SourcedLevel(plain, "run/iter_1/c.json"),
        "iter_2/c.json": SourcedLevel(plain, "run/iter_2/c.json"),
        "a.json": SourcedLevel(named, "a.json"),
        "set.json[1]": SourcedLevel(named, "set.json", 1),
        "Level 5": SourcedLevel(plain),
        "Hall 6": SourcedLevel(replace(plain, name="Hall")),
        "Hall 7": SourcedLevel(replace(plain, name="Hall")),
        "Keep": SourcedLevel(replace(plain, name="Keep"), "b.json"),
    }
    assert distinct_labels(list(entries.values())) == list(entries)


def test_a_card_shows_difficulty_and_only_a_verdict_that_fails(start):
    paths = ROOT / "levels" / "07-the-toll.json", DATA / "puzzles" / "cellar.json"
    Path("two.json").write_text(json.dumps([json.loads(p.read_text())["content"] for p in paths]))
    app = start(size=(1440, 900))
    app.app.open_soon(Path("two.json"))
    app.frame()
    app.finish_work()
    text = app.text()
    assert re.search(r"medium, (about )?0\.1\d", text)
    assert "[0] 1.000" not in text
    assert re.search(r"0\.\d{3} hard", text)

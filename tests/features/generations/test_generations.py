import csv
import shutil
from dataclasses import replace
from pathlib import Path

import pygame
import pytest
from PIL import Image

from editor.drawing.plots import ticks
from editor.features.generations import grades
from editor.features.generations.evolution import Recipe
from editor.features.generations.followed_run import LOOK_SECONDS
from editor.features.generations.live_evolution import EvolutionCue
from editor.features.generations.ui.plugin import Generations
from editor.formats import files
from editor.formats.files import is_table
from editor.formats.gathering import SourcedLevel
from editor.game.grid import Grid
from editor.game.tiles import Tile
from editor.game.variants import NAMED
from tests.corpus import DATA, drawn_level
from tests.features.generations.runs import chromosome, write_generation

LEVEL = drawn_level("@g.H")
GOOD = files.load(DATA / "starter.json").level.grid
CROWDED = Grid.filled(8, 12, Tile.GOBLIN)
"""Its scores fit two variants alike."""
BARE = Grid.filled(8, 12, Tile.EMPTY)


@pytest.fixture
def graded(monkeypatch):
    grids, grade = [], grades.grade
    monkeypatch.setattr(grades, "grade", lambda g, *rest: grids.append(g) or grade(g, *rest))
    return grids


def catch_up(app):
    app.frame(LOOK_SECONDS)
    for _ in range(3):
        app.finish_work()
    return app.app.context.shared(Generations).lineage


def dropped(start, folder="run"):
    app = start(LEVEL)
    app.post(pygame.DROPFILE, file=folder)
    return app, catch_up(app)


def export(app, kind, name):
    app.menu("Export", "export.set")
    app.click(f"kind.{kind}")
    app.press("Enter")
    app.type(name)
    app.press("Enter")
    app.finish_work()


def table(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_run_is_followed_and_each_level_scored_once(start, graded):
    good, bare = chromosome(GOOD), chromosome(BARE)
    write_generation("run", 2, [bare, bare])
    write_generation("run", 10, [bare, good[:40]])
    Path("run/iter_11").mkdir()
    app, run = dropped(start)
    assert [(each.number, len(each.grids)) for each in run.generations] == [(2, 2), (10, 1)]
    assert "1 file left out until readable. iter_10/chromosome_1.json" in app.text()

    write_generation("run", 10, [bare, good])
    write_generation("run", 11, [good, good])
    catch_up(app)
    assert [each.census.tally.benchmark for each in run.generations] == [0, 1, 2]
    assert (run.current.number, run.first_pass(), run.unread) == (11, 10, [])
    assert graded == [BARE, GOOD]
    assert "1 passes the benchmark, and 1 of those passes the design rules" in run.summary

    app.press("Home")
    for number in 10, 11:
        shutil.rmtree(f"run/iter_{number}")
    write_generation("run", 12, [bare])
    catch_up(app)
    assert (run.current.number, run.tally.levels, run.tally.benchmark) == (2, 1, 0)
    shutil.rmtree("run")
    catch_up(app)
    assert "can't be read just now" in app.text()
    assert len(run.generations) == 2


def test_a_later_generation_can_tell_the_variant_of_all(start):
    write_generation("run", 0, [chromosome(CROWDED, NAMED[1])])
    app, run = dropped(start)
    assert (run.variant, run.variant_assumed) == (NAMED[0], True)
    write_generation("run", 1, [chromosome(GOOD, NAMED[1])])
    catch_up(app)
    assert (run.variant, run.variant_assumed, run.tally.levels) == (NAMED[1], False, 2)
    assert run.grades[GOOD] == grades.grade(GOOD, NAMED[1])
    app.press("Home", "Enter")
    assert (app.app.shell.mode, app.document.grid) == ("edit", CROWDED)
    assert (app.document.level.variant, app.document.modified) == (NAMED[1], False)


def test_a_folder_that_is_no_run_is_refused_and_the_mode_has_no_button(start):
    app = start(LEVEL)
    app.menu("Research", "file.run")
    app.press("Enter")
    assert "holds no iter_N/chromosome_M.json" in app.text()
    app.press("Esc")
    assert "mode.generations" not in app.controls.spots


def test_evolving_steps_pauses_and_opens_a_child(start):
    app = start(LEVEL)
    app.menu("Research", "level.evolve")
    app.fill("population", "1")
    assert "Population must be a whole number from 2" in app.text()
    app.fill("population", "6")
    app.fill("mutation", "10%")
    app.fill("seed", "3")
    app.click("fitness.rules")
    app.press("Enter", "Space")
    live = catch_up(app)
    app.press("Space")
    assert live.recipe == Recipe(3, "rules", 6, 0.1)
    before = live.current.number
    app.press("Right")
    catch_up(app)
    assert (live.current.number, live.playback.playing) == (before + 1, False)
    app.click(f"individual:{(place := next(i for i in range(6) if live.individual(i).parent))}")
    assert "Parent" in app.text()
    app.press("Enter")
    assert (app.document.grid, app.document.modified) == (live.current.grids[place], True)
    app.click("mode.generations")
    app.click("generations.close")
    assert "mode.generations" not in app.controls.spots


def test_a_cue_shows_the_same_whatever_came_before(start):
    app = start(LEVEL)

    def cued(generation):
        app.app.context.shared(Generations).cued_evolution = EvolutionCue(
            Recipe(4, population=5), generation
        )
        app.app.shell.switch("generations")
        for _ in range(2):
            live = catch_up(app)
        assert (live.current.number, live.playback.playing) == (generation, False)
        return live.summary, live.current.grids

    first = cued(2)
    assert cued(4) != first
    assert cued(2) == first
    app.press("F5")
    assert "Generation 2" in app.text()


def test_the_exports_of_a_run(start):
    write_generation("run", 0, [chromosome(BARE), chromosome(GOOD)])
    app, _ = dropped(start)
    for kind in "sheet", "plot", "table":
        export(app, kind, kind)
    (row,) = table("table.csv")
    assert (row["levels"], row["best_quality"], row["pass_rules"]) == ("2", "1.0", "1")
    with Image.open("sheet.png") as sheet, Image.open("plot.png") as plot:
        assert (sheet.width > 2 * 10 * 32, plot.width > 2000) == (True, True)


def test_the_gallerys_table_keeps_names_as_text(start):
    app = start(LEVEL)
    formula = SourcedLevel(replace(LEVEL, name="=1+1"))
    app.app.context.navigator.show_levels("Set", [formula, SourcedLevel(drawn_level("@#H"))])
    app.finish_work()
    export(app, "table", "table")
    rows = [(row["level"], row["shortest_moves"]) for row in table("table.csv")]
    assert rows == [("'=1+1", "3"), ("Level 2", "")]
    assert is_table(Path("table.csv"))


def test_a_picture_takes_a_size_and_an_overlay(start):
    app = start(LEVEL)
    app.menu("Export", "export.png")
    app.menu_item("size", "size:64")
    app.menu_item("overlay", "overlay:none")
    app.press("Enter")
    app.type("large")
    app.press("Enter")
    app.finish_work()
    with Image.open("large.png") as picture:
        assert picture.size == (6 * 64, 3 * 64)


@pytest.mark.parametrize("values", [[], [0], [1.0], [8, 8], [0.991, 1], [3, 4], [8, 97_000]])
def test_ticks_enclose_the_values(values):
    found = ticks(values, 6)
    assert 2 <= len(set(found)) == len(found) <= 8
    assert all(found[0] <= value <= found[-1] for value in values)

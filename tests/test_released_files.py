"""What users stored with a release opens whole in every later one."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from editor.formats import files
from editor.game import variants
from editor.game.level import Level, Step, Targets
from editor.game.variants import Variant
from editor.solvers.table import solver_named
from editor.workspace.session import open_file
from editor.workspace.settings import Settings
from editor.workspace.steps import read_step
from editor.workspace.storage import recovery_folder
from editor.workspace.viewing import Viewing
from tests.corpus import DATA, drawn, drawn_level

LESSON = {
    "Walk straight out.": {"mode": "solve", "solver": "runner", "compare": "benchmark"},
    "Now race.": {"mode": "solve", "view": "race", "racers": ["greedy", "exact"]},
    "Your turn.": {"mode": "play", "moves": "RR", "voice": "calm"},
    "How far is it?": {"mode": "edit", "overlay": "to-exit"},
}
LEVEL = Level(
    drawn("@.g.o*", ".###.#", "$.#H.."),
    Variant(6, 3, 2, 700, 0.25, "cellar-v0"),
    name="The <Cellar> & “Café”",
    notes="First line.\nSecond line.",
    targets=Targets(1, 9.5),
    locks=frozenset({(2, 0), (3, 2)}),
    lesson=tuple(Step(text, json.dumps(options)) for text, options in LESSON.items()),
    foreign=json.dumps({"course": {"week": 3}}),
)


@pytest.fixture(autouse=True)
def _files_of_the_first_release(_scratch_folder):
    shutil.copytree(DATA / "released" / "1", ".", dirs_exist_ok=True)


@pytest.mark.parametrize("name", ["level.json", "level.tmx", "level.tmj"])
def test_a_level_opens_whole_and_a_save_keeps_it_so(name):
    document = open_file(Path(name))
    assert (document.level, document.variant_assumed) == (LEVEL, False)
    document.save(Path("again.json"))
    assert files.load(Path("again.json")).level == LEVEL


def test_a_lesson_still_finds_the_solvers_that_it_names():
    walk, race, *_ = files.load(Path("level.json")).level.lesson
    viewing, shortest = Viewing(), solver_named("shortest").name
    read_step(walk, LEVEL.grid, [viewing.overlay])[0].apply(viewing)
    assert (viewing.solver, viewing.compared) == (shortest, "benchmark")
    read_step(race, LEVEL.grid, [viewing.overlay])[0].apply(viewing)
    assert (viewing.view, viewing.racers) == ("race", ("greedy", shortest))


def test_every_setting_holds():
    settings = Settings(Path("settings.json"))
    assert (settings.window_size, settings.ui_scale) == ([1280, 720], 125)
    assert (settings.recent_files, settings.suggestions) == (["level.json"], False)
    for switch in [
        "scrolling_pans",
        "light_theme",
        "reduced_motion",
        "tour_offered",
        "warn_when_lost",
    ]:
        assert getattr(settings, switch) is True, switch
    assert variants.lookup("cellar-v0") == LEVEL.variant


def test_unsaved_work_is_restored_and_saved_to_its_file(start):
    recovery_folder().mkdir(parents=True)
    shutil.copy("recovery.json", recovery_folder())
    app = start()
    app.click("Restore")
    edited, new = app.session.documents[1:]
    assert (edited.level, new.level) == (replace(LEVEL, notes="Not saved yet."), drawn_level("@gH"))
    assert (edited.modified, new.modified, new.path) == (True, True, None)
    app.press("Ctrl+Shift+Tab", "Ctrl+S")
    assert files.load(Path("level.json")).level == edited.level

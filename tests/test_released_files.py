"""What users stored with a release opens whole in every later one."""

import csv
import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from editor.cli import main
from editor.drawing.overlays import OVERLAYS
from editor.features.homework.rubric import read_rubric
from editor.features.lessons.lessons import lesson_problems
from editor.features.lessons.steps import read_step
from editor.features.playtests.campaign import Campaign, read_for_play
from editor.features.playtests.formats import results, results_code
from editor.formats import files
from editor.formats.loaded import Pack
from editor.game import variants
from editor.game.level import Level, Step, Targets
from editor.game.variants import Variant
from editor.solvers.table import solver_named
from editor.workspace.editing.session import last_session, open_file
from editor.workspace.storage.folders import recovery_folder
from editor.workspace.storage.settings import Settings
from editor.workspace.viewing.viewing import Viewing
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


PACKED = LEVEL, replace(drawn_level("@g.H"), name="Hall"), drawn_level("@.H")


@pytest.fixture
def _second_release(_files_of_the_first_release):
    shutil.copytree(DATA / "released" / "2", ".", dirs_exist_ok=True)


@pytest.mark.usefixtures("_second_release")
class TestSecondRelease:
    def test_a_pack_opens_whole(self):
        assert files.load(Path("pack.json")).pack == Pack(PACKED, "Week “1”", '{"term": 2}')

    def test_results_count_right_before_and_after_the_game_goes_on(self, capsys):
        """A second window forked the file during the attempt at the last level."""

        def counts():
            assert main(["results", "pack.json", "results*.json", "--json"]) == 0
            lines = map(json.loads, capsys.readouterr().out.splitlines())
            return [(each["attempts"], each["wins"], each["seconds"]) for each in lines]

        assert counts() == [(1, 0, 4), (2, 1, 3.5), (1, 1, 4.2)]
        campaign = Campaign("", read_for_play("pack.json")[0], Path("results.json"), "Zoë")
        assert (campaign.index, campaign.won) == (0, {1, 2})
        campaign.playtest.start("D")
        campaign.update(4)
        campaign.leave()
        assert counts() == [(2, 0, 8), (2, 1, 3.5), (1, 1, 4.2)]

    def test_settings_reopen_the_tab_of_a_pack(self):
        settings = Settings(Path("settings.json"))
        assert (settings.muted, settings.toggled_sections) == (True, ["scores"])
        assert last_session(settings).document.level == PACKED[1]

    def test_a_packs_level_and_a_batch_are_restored(self, start):
        recovery_folder().mkdir(parents=True)
        shutil.copy("recovery.json", recovery_folder())
        app = start()
        app.click("Restore")
        batch = [(e.level, e.remark, e.variant_assumed) for e in app.app.context.gallery.unsaved]
        assert batch == [(drawn_level("@oH"), "Too easy.", False), (drawn_level("@$H"), "", True)]
        app.press("F1", "Ctrl+S")
        flipped = replace(PACKED[1], grid=drawn("H.g@"))
        assert files.load(Path("pack.json")).levels == (LEVEL, flipped, PACKED[2])


@pytest.mark.parametrize(
    "name", ["own-lesson", "lesson-9-an-admissible-heuristic", "published-example"]
)
def test_a_lesson_of_the_second_release_has_no_faulty_step(name):
    path = DATA / "released" / "2" / f"{name}.json"
    level = files.load(path).level
    assert len(level.lesson) == len(json.loads(path.read_text("utf-8"))["lesson"])
    assert not list(lesson_problems(level, OVERLAYS))


@pytest.fixture
def _third_release(_files_of_the_first_release):
    """The paths in its settings and recovery file have been made relative."""
    shutil.copytree(DATA / "released" / "3", ".", dirs_exist_ok=True)


@pytest.mark.usefixtures("_third_release")
class TestThirdRelease:
    HALL = replace(drawn_level("@.g$H"), name="Hall", notes="About Hall.")
    CAFE = replace(drawn_level("@ooo.", "*###H"), name="Café", notes="About Café.")

    def test_a_game_page_gives_back_its_pack(self):
        assert files.load(Path("game.html")).pack == Pack((self.HALL, self.CAFE), "Week “3”")

    def played(self, found):
        """Checks the round that was played on both pages, and returns its times."""
        assert found.player == "Zoë"
        assert [(each.grid, each.name, each.moves, each.outcome) for each in found.attempts] == [
            (self.HALL.grid, "Hall", "RRRR", "win"),
            (self.CAFE.grid, "Café", "RRZ", "playing"),
        ]
        return [each.seconds for each in found.attempts]

    def test_a_code_holds_what_the_browser_had_stored(self):
        [(_, found)] = results_code.read_chat(Path("code.txt").read_text()).codes
        storage = json.loads(Path("browser-storage.json").read_bytes())
        stored = [json.loads(storage[f"minidungeons:attempt:{each.id}"]) for each in found.attempts]
        assert self.played(found) == [round(each["seconds"], 1) for each in stored]

    def test_a_hosts_results_open_whole(self):
        data = Path("host-results.json").read_bytes()
        found = results.read(data)
        assert self.played(found) == [1, 0.2]
        assert [each.id for each in found.attempts] == [
            each["id"] for each in json.loads(data)["attempts"]
        ]

    def test_an_edited_handout_gives_its_points(self):
        rubric = read_rubric(Path("handout.md").read_text("utf-8"))
        assert rubric == {"shortest": 50, "admissible": 20, "expansions": 12.5, "own_search": 0}

    def test_marking_again_keeps_every_cell_of_the_table(self, monkeypatch):
        monkeypatch.setattr("editor.features.homework.level_sets.fresh_sets", lambda seed: [])

        def rows():
            return list(csv.DictReader(Path("marks.csv").read_text("utf-8-sig").splitlines()))

        before = rows()
        for name in "Student A", "Student C":
            Path("late", name).mkdir(parents=True)
            Path("late", name, "solver.py").write_text("This is no Python.")
        options = "--students", "folders", "--out", ".", "--rubric", "handout.md", "--seed", "0"
        assert main(["mark", "late", *options]) == 0
        *kept, added = rows()
        assert [{column: row[column] for column in before[0]} for row in kept] == before
        assert (len(kept), added["name"], added["out_of"]) == (2, "Student C", "82.5")

    def test_a_step_still_changes_its_own_tiles(self):
        level = files.load(Path("lesson.json")).level
        assert (level.grid, len(level.lesson)) == (drawn("@.g.", "...H"), 2)
        cue, problems = read_step(level.lesson[1], level.grid, OVERLAYS)
        assert (cue.painted(level.grid), problems) == (drawn("@...", ".o.H"), [])
        assert (cue.solver, cue.point, cue.figures) == ("shortest", ((1, 1),), False)

    def test_every_setting_holds(self):
        settings = Settings(Path("settings.json"))
        stored = json.loads(Path("settings.json").read_bytes())
        del stored["format_version"]
        assert {key: getattr(settings, key) for key in stored} == stored
        assert last_session(settings).document.title == "Room"

    def test_paint_on_a_step_is_restored_and_saved_without_the_steps_tiles(self, start):
        saved = files.load(Path("lesson.json")).level
        recovery_folder().mkdir(parents=True)
        shutil.copy("recovery.json", recovery_folder())
        app = start()
        app.click("Restore")
        app.press("Ctrl+S")
        assert files.load(Path("lesson.json")).level == replace(saved, grid=drawn("@#g.", "...H"))

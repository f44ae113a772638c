"""The menus fit a small window and hold still, and research stays out of a designer's way."""

import json

from editor.ui.window.menus import MENUS, menu_items
from editor.workspace.storage.settings import Settings
from tests.corpus import drawn_level


def test_every_menu_fits_a_small_window_and_no_entry_moves_with_recent_files(start, tmp_path):
    app = start(drawn_level("@.H"), size=(1024, 640))

    def places():
        found = {}
        for title in MENUS:
            app.click(f"menu.{title}")
            ids = [item.id for item in menu_items(app.app.commands, title) if hasattr(item, "id")]
            found |= {name: app.controls.spots[name].area.copy() for name in ids}
            app.press("Esc")
        return found

    before = places()
    assert {area.height for area in before.values()} == {26}
    for number in range(8):
        (path := tmp_path / f"{number}.json").touch()
        app.settings.note_opened(path)
    assert places() == before
    assert menu_items(app.app.commands, "Export")[0].id == "export.html"


def test_one_switch_shows_the_research_sections(start):
    app = start(drawn_level("@.H"), size=(1440, 900))
    sections = {"fold.Targets", "fold.Benchmark info", "fold.Benchmark's stages"}

    def shown():
        found = set()
        for key in "F1", "F2":
            app.press(key)
            app.finish_work()
            found |= sections & set(app.controls.spots)
        return found

    assert not shown()
    app.menu("Research", "view.research")
    assert shown() == sections


def test_connectivity_is_read_without_unfolding(start):
    app = start(drawn_level("@g*gH", "#####", enemies=2))
    app.finish_work()
    assert "One connected region" in app.text() and "One player" not in app.text()


def test_a_research_section_that_was_left_open_still_shows(tmp_path):
    (old := tmp_path / "old.json").write_text(json.dumps({"toggled_sections": ["Targets"]}))
    assert Settings(old).research
    Settings(tmp_path / "new.json").toggled_sections = ["Targets"]
    assert not Settings(tmp_path / "new.json").research

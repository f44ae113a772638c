import json
import os
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import psutil
import pygame
import pytest

from editor.formats import files
from editor.workspace.editing.document import Document
from editor.workspace.editing.recovery import Leftovers, Recovery
from editor.workspace.editing.session import open_file
from editor.workspace.storage.folders import recovery_folder
from tests.corpus import DATA, ROOT, drawn, drawn_level
from tests.waiting import until

LEVEL = drawn_level("@..H")
PATH = Path("level.json")

# The real entry point. It flips the level, then makes a new one and flips that.
EDITING = """
import os, sys, pygame
import editor.ui.window.loop as window
from editor.cli import main
keys = [(pygame.K_x, 0), (pygame.K_n, pygame.KMOD_CTRL), (pygame.K_RETURN, 0)]
keys += [(pygame.K_x, 0), (0, 0)]
frame = window.App.frame
def scripted(app, *arguments):
    frame(app, *arguments)
    if keys:
        key, held = keys.pop(0)
        for kind in pygame.KEYDOWN, pygame.KEYUP:
            pygame.event.post(pygame.Event(kind, key=key, mod=held, scancode=0, unicode=""))
    elif not os.path.exists("edited"):
        open("edited", "w").close()
        if sys.argv[1] == "error":
            raise RuntimeError("a bug")
window.App.frame = scripted
sys.exit(main(["level.json"]))
"""


def kept_tabs():
    return [
        tab
        for path in recovery_folder().glob("*.json")
        for tab in json.loads(path.read_bytes())["tabs"]
    ]


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("end", ["SIGKILL", "SIGTERM", "error"])
def test_every_unsaved_tab_comes_back_however_the_editor_died(start, end):
    files.save(LEVEL, PATH)
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    with subprocess.Popen([sys.executable, "-c", EDITING, end], env=environment) as editor:
        until(Path("edited").exists)
        if end != "error":
            workers = psutil.Process(editor.pid).children(recursive=True)
            if end == "SIGKILL":
                until(lambda: len(kept_tabs()) == 2)
                assert Recovery(recovery_folder()).claim() == Leftovers()  # It is still running.
            editor.send_signal(getattr(signal, end))
            until(lambda: all(not w.is_running() or w.status() == "zombie" for w in workers))
    assert files.load(PATH).level == LEVEL
    app = start(open_file(PATH))
    app.click("Restore")
    assert [each.grid for each in app.session.documents] == [drawn("H..@"), drawn("H..@")]
    assert all(each.modified for each in app.session.documents)
    assert len(kept_tabs()) == 2


def test_a_quit_leaves_nothing_to_recover(start):
    app = start(LEVEL)
    app.press("X")
    app.run_for(1)
    assert len(kept_tabs()) == 1
    app.press("Ctrl+Q")
    app.click("Don't save")
    app.app.close()
    assert list(recovery_folder().iterdir()) == []


def test_a_version_1_recovery_file_opens_and_a_newer_one_is_kept(start):
    recovery_folder().mkdir(parents=True)
    level = {"format_version": 1, "name": "Old", "content": [[2, 3]]}
    tabs = [{"level": level, "path": None, "source": None, "digest": None}]
    for version in 1, 99:
        text = json.dumps({"format_version": version, "tabs": tabs})
        (recovery_folder() / f"{version}.json").write_text(text)
    app = start(LEVEL)
    assert "1 level unsaved" in app.dialog.text
    app.click("Discard")
    assert [path.name for path in recovery_folder().glob("*.json")] == ["99.json"]


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on file size")
def test_a_write_that_really_fails_halfway_leaves_the_old_file(start):
    import resource

    files.save(LEVEL, PATH)
    app = start(open_file(PATH))
    app.press("X")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (50, before[1]))
    try:
        app.press("Ctrl+S")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert "File too large" in app.dialog.text
    assert (files.load(PATH).level, app.document.modified) == (LEVEL, True)
    assert list(Path().glob(".minidungeons-*")) == []


def test_a_changed_file_is_reloaded_without_edits_and_guarded_with_them(start):
    files.save(LEVEL, PATH)
    app = start(open_file(PATH))
    files.save(replace(LEVEL, name="Second"), PATH)
    app.run_for(1.2)
    assert (app.document.title, app.document.modified) == ("Second", False)
    app.press("X")
    files.save(replace(LEVEL, name="Third"), PATH)
    app.press("Ctrl+S")
    assert "changed on disk" in app.dialog.title
    app.click("Cancel")
    app.run_for(1.2)
    assert "has changed outside this tab" in app.text()
    assert (files.load(PATH).level.name, app.document.grid) == ("Third", drawn("H..@"))


def test_a_level_whose_file_is_gone_counts_as_unsaved(start):
    files.save(LEVEL, PATH)
    app = start(open_file(PATH))
    PATH.unlink()
    app.run_for(1.2)
    assert app.document.modified
    app.press("Ctrl+S")
    assert (files.load(PATH).level, app.document.modified) == (LEVEL, False)


def test_saving_an_imported_level_leaves_its_file_alone(start):
    original = (DATA / "files" / "chromosome_0.json").read_bytes()
    Path("chromosome_0.json").write_bytes(original)
    app = start(open_file(Path("chromosome_0.json")))
    app.press("X", "Ctrl+S", "Enter")
    assert Path("chromosome_0.json").read_bytes() == original
    assert files.load(Path("chromosome_0-edited.json")).level == app.document.level


def test_notes_being_typed_are_not_lost_when_the_window_is_closed(start):
    app = start(LEVEL)
    app.press("Ctrl+I")
    app.fill("notes", "Hours of thought")
    app.post(pygame.QUIT)
    app.frame()
    assert app.app.shell.running
    assert kept_tabs()[0]["level"]["notes"] == "Hours of thought"


def test_an_export_never_replaces_an_open_levels_own_file(start):
    files.save(replace(LEVEL, name="Mine"), PATH)
    app = start(open_file(PATH))
    app.menu("Research", "export.bare")
    app.type("level.json")
    app.press("Enter")
    app.click("Replace")
    assert "open level" in app.text()
    assert files.load(PATH).level.name == "Mine"


def test_a_level_kept_against_a_changed_file_is_unsaved_even_with_every_edit_undone(start):
    files.save(LEVEL, PATH)
    app = start(open_file(PATH))
    app.press("X")
    files.save(replace(LEVEL, name="Theirs"), PATH)
    app.run_for(1.2)
    app.press("Ctrl+Z")
    app.click("banner.Keep mine")
    files.save(replace(LEVEL, name="Theirs again"), PATH)
    app.run_for(1.2)
    assert (app.document.level, app.document.modified, len(kept_tabs())) == (LEVEL, True, 1)
    files.save(LEVEL, PATH)
    app.run_for(1.2)
    assert not app.document.modified


def test_text_being_typed_is_in_the_recovery_file_until_it_is_cancelled(start):
    app = start(LEVEL)
    app.press("Ctrl+I")
    app.type("A name")
    app.fill("notes", "Half a thought")
    app.run_for(1)
    (tab,) = kept_tabs()
    assert (tab["level"]["name"], tab["level"]["notes"]) == ("A name", "Half a thought")
    app.press("Esc")
    app.click("Discard")
    app.run_for(1)
    assert (kept_tabs(), app.document.shown) == ([], LEVEL)


@pytest.fixture
def generated(start):
    app = start(drawn_level(*["......"] * 6, enemies=2))
    app.press("Ctrl+G")
    app.type("3")
    app.press("Enter")
    app.finish_work()
    return app


def test_levels_that_a_filter_left_out_of_a_save_are_still_unsaved(generated):
    app, gallery = generated, generated.app.context.gallery
    gallery.summaries[1] = replace(gallery.summaries[1], passes_benchmark=False)
    app.click("filter.benchmark")
    app.click("gallery.save")
    app.press("Enter", "Ctrl+Q")
    assert (app.dialog.title, len(list(Path().glob("*.json")))) == (
        "Discard 2 generated levels?",
        1,
    )
    app.click("Back to them")
    app.click("gallery.save")
    app.press("Enter", "Ctrl+Q")
    assert not app.app.shell.running


def test_an_unsaved_batch_comes_back_after_a_crash(start, generated):
    levels = [found.level for found in generated.app.context.gallery.level_set.entries]
    generated.run_for(1)
    generated.app.parts.safekeeping._recovery._own_lock.release()  # As its death would.
    app = start(LEVEL)
    assert "3 levels in the gallery" in app.dialog.text
    app.click("Restore")
    assert [found.level for found in app.app.context.gallery.unsaved] == levels


def test_generating_again_asks_before_it_begins(generated):
    before = generated.app.context.gallery.level_set
    generated.press("Ctrl+G", "Enter")
    assert generated.dialog.title == "Discard 3 generated levels?"
    generated.press("Enter")
    generated.finish_work()
    assert generated.app.context.gallery.level_set is before


def test_asking_to_quit_twice_asks_once(generated):
    generated.press("Ctrl+Q")
    generated.post(pygame.QUIT)
    generated.press("Esc")
    assert (generated.dialog, generated.app.shell.running) == (None, True)


def test_overwrite_writes_the_level_and_then_goes_on(start):
    files.save(LEVEL, PATH)
    app = start(open_file(PATH))
    app.press("X")
    files.save(replace(LEVEL, name="Theirs"), PATH)
    app.press("Ctrl+Q", "Enter")
    app.click("Overwrite")
    assert files.load(PATH).level == replace(LEVEL, grid=drawn("H..@"))
    assert (app.document.modified, app.app.shell.running) == (False, False)


def test_a_stroke_is_in_the_recovery_file_while_the_button_is_still_down(start):
    app = start(LEVEL)
    app.hold((1, 0))
    app.hover((2, 0))
    app.run_for(1)
    assert app.document.level == LEVEL
    assert [tab["level"]["content"] for tab in kept_tabs()] == [drawn("@##H").rows()]


def unsaved(name):
    document = Document(replace(LEVEL, name=name))
    document.mark_unsaved()
    return document


def test_closing_asks_about_its_tab_and_quitting_about_every_one(start):
    app = start(unsaved("First"))
    app.session.add(unsaved("Second"))
    app.press("Ctrl+W")
    assert app.dialog.title == "Save “Second”?"
    app.press("Esc", "Ctrl+Q")
    assert app.dialog.title == "Save “First”?"
    app.click("Don't save")
    assert (app.dialog.title, app.app.shell.running) == ("Save “Second”?", True)


@pytest.mark.parametrize("answer", ["Later", "Restore"])
def test_what_a_crash_left_stays_until_it_is_kept_elsewhere(start, monkeypatch, answer):
    def full_disk(*_, **__):
        raise OSError("No space left")

    crashed = Recovery(recovery_folder())
    crashed.write([unsaved("Mine")])
    crashed.wait()
    crashed._own_lock.release()  # As its death would.
    monkeypatch.setattr("editor.workspace.editing.recovery.write_atomically", full_disk)
    start(LEVEL).click(answer)
    assert [tab["level"]["name"] for tab in kept_tabs()] == ["Mine"]


def test_opening_a_set_asks_before_it_replaces_an_unsaved_batch(generated):
    before = generated.app.context.gallery.level_set
    PATH.write_text(json.dumps([LEVEL.grid.rows()] * 2))
    generated.press("Ctrl+O")
    generated.type(PATH.name)
    generated.press("Enter")
    assert generated.dialog.title == "Discard 3 generated levels?"
    assert generated.app.context.gallery.level_set is before


@pytest.mark.parametrize("key", ["Ctrl+Q", "Ctrl+W"])
def test_a_file_that_has_only_just_gone_is_asked_about(start, key):
    files.save(LEVEL, PATH)
    app = start(open_file(PATH))
    PATH.unlink()
    app.press(key)
    assert app.dialog.title == "Save “level”?"

"""Packs, tabs and recovery files from when each level of a pack had a tab of its own.

That release wrote these files. Their paths have been made relative.
"""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from editor.formats import files
from editor.formats.loaded import Pack
from editor.workspace.editing.session import last_session
from editor.workspace.storage.folders import recovery_folder
from editor.workspace.storage.settings import Settings
from tests.corpus import DATA
from tests.ui.files.packs import LEVELS, PATH, flipped, listed, stored, write

A, B, C, D = LEVELS.values()


@pytest.fixture(autouse=True)
def _files(_scratch_folder):
    shutil.copytree(DATA / "released" / "4-packs", ".", dirs_exist_ok=True)


def restored(start, name, first=None):
    recovery_folder().mkdir(parents=True)
    shutil.copy(f"recovery-{name}.json", recovery_folder())
    app = start(first)
    app.click("Restore")
    return app


def test_three_tabs_on_one_pack_become_one_at_the_level_that_was_on_show():
    session = last_session(Settings(Path("settings.json")))
    assert [tab.own.pack for tab in session.tabs] == [Pack((A, B, C, D), "Week “4”", '{"term": 2}')]
    assert (session.document.own, session.tab.modified) == (B, False)


def test_edits_in_several_tabs_are_restored_into_the_one_pack(start):
    app = restored(start, "tabs", last_session(Settings(Path("settings.json"))).document)
    assert (len(app.session.tabs), app.document.own) == (1, flipped("B"))
    app.press("Ctrl+S")
    edited = A, flipped("B"), C, flipped("D")
    assert files.load(PATH).pack == Pack(edited, "Week “4”", '{"term": 2}')


def test_an_unsaved_order_and_name_are_restored_with_the_edits(start):
    app = restored(start, "order")
    app.press("Ctrl+S")
    assert files.load(PATH).pack == Pack((flipped("D"), A, flipped("B")), "Renamed", '{"term": 2}')
    app.press("Ctrl+Z")
    assert listed(app) == [A, B, C, D]


def test_an_unsaved_selection_is_restored_as_a_pack(start):
    pack = restored(start, "new").session.pack
    assert (pack.own.pack, pack.path, pack.modified) == (Pack((C, A), "New"), None, True)


def test_an_edit_follows_a_moved_level_and_never_replaces_a_changed_one(start):
    write(D, theirs := replace(B, notes="Theirs."), A)
    assert listed(restored(start, "tabs")) == [flipped("D"), theirs, A, flipped("B")]


@pytest.mark.parametrize("text", [None, "{", "[[1, 2, 3]]"])
@pytest.mark.parametrize("name", ["tabs", "order"])
def test_edits_are_restored_though_the_pack_is_lost(start, name, text):
    PATH.write_text(text) if text else PATH.unlink()
    assert {flipped("B"), flipped("D")} <= set(listed(restored(start, name)))


def test_a_restored_order_is_not_saved_over_a_changed_file_unasked(start):
    write(A, B)
    app = restored(start, "order")
    app.press("Ctrl+S")
    assert (app.dialog.title, stored()) == ("pack.json has changed on disk", [A, B])

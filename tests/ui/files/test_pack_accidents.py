"""What goes wrong round an open pack: exports over its file, stale lists and careless drops."""

import json
from dataclasses import replace
from pathlib import Path

import pygame
import pytest

from editor.formats import files
from editor.formats.catalogue import FORMATS
from editor.formats.loaded import Pack
from tests.ui.files.packs import LEVELS, PATH, drop, listed, titles, write

A, B, C, D = LEVELS.values()


def export_over(app, command):
    app.menu("Export", command)
    app.press("Enter")
    app.click("Replace")
    app.finish_work()
    app.run_for(1.2)
    assert app.app.shell.notice.startswith("Exported")


@pytest.mark.parametrize("notes", ["", "Only the tab has this."])
def test_an_export_over_the_open_page_takes_nothing_from_the_tab(start, notes):
    Path("mine.html").write_bytes(FORMATS["html"].write_pack(Pack((A, B), "Mine")))
    drop(app := start(), "mine.html")
    app.document.commit_own(replace(app.document.own, notes=notes, intro="Run."), "notes")
    for _ in range(2):
        export_over(app, "export.html")
        tab = app.session.tab
        assert (listed(app)[0].notes, tab.conflicted, tab.modified) == (notes, False, bool(notes))


def test_a_map_that_was_exported_over_itself_is_still_followed(start):
    files.export([A], path := Path("a.tmj"), FORMATS["tmj"])
    drop(app := start(), path)
    app.press("X")
    export_over(app, "export.tmj")
    files.export([B], path, FORMATS["tmj"])
    app.run_for(1.2)
    assert app.document.own == B


def open_from_the_folder(app, index):
    app.app.open_soon(Path())
    app.finish_work()
    app.click(f"level:{index}")
    app.press("Enter")


def test_the_gallery_opens_no_other_level_for_one_that_the_tab_has_deleted(start):
    write(*"ABC")
    drop(app := start(), PATH)
    app.press("Ctrl+Delete")
    open_from_the_folder(app, 0)
    assert (app.dialog.title, app.app.shell.mode) == ("Can't open the level", "gallery")


@pytest.mark.parametrize("is_recovered", [False, True])
def test_the_gallery_finds_its_level_in_a_tab_that_differs_from_the_file(start, is_recovered):
    write(*"ABC")
    drop(app := start(), PATH)
    app.press("X", "Alt+Down")
    if is_recovered:
        app.session.pack.mark_unsaved()
    write(*"BCA")
    open_from_the_folder(app, 2)
    assert (app.document.title, app.app.shell.mode) == ("A", "edit")


@pytest.mark.parametrize("on_a_pack", [False, True])
def test_files_dropped_together_join_only_the_pack_that_they_were_dropped_on(start, on_a_pack):
    write(*"AB")
    files.save(D, Path("d.json"))
    Path("bad.json").write_text("{")
    app = start()
    if on_a_pack:
        app.app.context.navigator.begin_pack(Pack((C,)))
    for name in "pack.json", "bad.json", "d.json":
        app.post(pygame.DROPFILE, file=name)
    app.frame()
    app.press("Enter")
    assert (app.document.title, bool(app.session.pack)) == ("D", on_a_pack)
    drop(app, PATH)
    assert (titles(app), app.session.pack.modified) == ("A B", False)


def test_an_assumed_variant_is_still_assumed_in_a_new_pack(start):
    write("A")
    data = json.loads(PATH.read_text())
    del data["levels"][0]["variant"]
    PATH.write_text(json.dumps(data))
    drop(app := start(), PATH)
    app.menu("Level", "pack.copy_into")
    app.press("Down", "Enter")
    app.menu("Level", "pack.gallery")
    app.click("gallery.pack")
    assert [tab.document.variant_assumed for tab in app.session.tabs[1:]] == [True] * 3


def test_a_name_of_spaces_leaves_the_pack_a_title(start):
    write("A")
    drop(app := start(), PATH)
    app.fill("pack.name", "   ")
    app.press("Enter")
    assert app.session.pack.title == "pack"


def test_a_save_over_the_file_that_a_tab_was_imported_from_leaves_the_tab_as_it_is(start):
    write(*"AB")
    PATH.write_text("// A comment keeps Save from writing here.\n" + PATH.read_text())
    drop(app := start(), PATH)
    imported = app.session.pack
    app.app.context.navigator.begin_pack(Pack((D,), "Pack"))
    app.press("Ctrl+S", "Enter")
    app.click("Replace")
    app.run_for(1.2)
    assert (imported.own.pack.levels, imported.modified) == ((A, B), True)
    assert app.app.shell.notice.startswith("Saved")

"""Another program changes a pack while the editor has it open, or is asking about it."""

from dataclasses import replace
from pathlib import Path

import pytest

from tests.ui.gallery.test_packs import (
    LEVELS,
    PATH,
    edit,
    flipped,
    names,
    open_path,
    stored,
    write,
)


@pytest.fixture
def app(start):
    write(*"ABC")
    open_path(app := start(), PATH)
    return app


def test_a_change_during_the_overwrite_question_is_asked_about_and_kept(app):
    app.press("Ctrl+Right")
    app.click("pack.remove:2")
    app.press("Ctrl+S")
    write(*"ABCX")
    app.click("Overwrite")
    assert names() == "ABCX"
    assert "Another program has changed the pack" in app.dialog.text
    app.click("Overwrite")
    assert names() == "BAX"


def test_a_change_during_the_save_as_dialog_is_in_the_copy(app):
    app.press("Ctrl+Shift+S")
    write(flipped("A"), *"BCX")
    app.press("Enter")
    assert stored(Path("mine.json")) == [flipped("A"), *map(LEVELS.get, "BCX")]


def test_a_level_that_comes_back_changed_during_the_question_is_asked_about_again(app):
    edit(app, 0)
    write(*"BC")
    app.press("Ctrl+S")
    write(theirs := replace(LEVELS["A"], notes="Theirs."), *"BC")
    app.click("Add it")
    assert stored()[0] == theirs
    app.click("Overwrite")
    assert stored()[0] == flipped("A")


def test_a_tab_saves_into_the_duplicate_that_it_was_opened_from(start):
    write(*"ABA")
    open_path(app := start(), PATH)
    edit(app, 2)
    write(*"AAB")
    app.press("Ctrl+S")
    assert stored() == [LEVELS["A"], flipped("A"), LEVELS["B"]]


def test_a_pack_that_has_gained_comments_is_not_saved_over(app):
    edit(app, 0)
    PATH.write_text(text := f"// Week 3\n{PATH.read_text()}")
    app.press("Ctrl+S")
    assert "it now has comments" in app.dialog.text.lower()
    assert PATH.read_text() == text

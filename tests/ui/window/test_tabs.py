from dataclasses import replace

import pygame
import pytest

from editor.workspace.editing.document import Document
from tests.corpus import drawn_level


@pytest.fixture
def app(start):
    """Has the tabs A, B and C, and is on C."""
    first, *rest = (replace(drawn_level("@..H"), name=name) for name in "ABC")
    app = start(first)
    for level in rest:
        app.session.add(Document(level))
    app.frame()
    return app


def tabs(app):
    return "".join(document.level.name for document in app.session.documents)


def edit(app, *indices):
    for index in indices:
        app.click(f"tab:{index}")
        app.click((1, 0))


@pytest.mark.parametrize("target", ["tab:0", "tab:0.close"])
def test_a_middle_click_closes_that_tab_and_stays_on_the_current_one(app, target):
    app.click(target, pygame.BUTTON_MIDDLE)
    assert (tabs(app), app.document.title) == ("BC", "C")


def test_a_middle_click_asks_about_unsaved_work(app):
    edit(app, 1)
    app.click("tab:1", pygame.BUTTON_MIDDLE)
    assert (app.dialog.title, tabs(app)) == ("Save “B”?", "ABC")


def test_close_others_keeps_the_tab_that_was_right_clicked(app):
    edit(app, 1, 2)
    app.click("tab:1", pygame.BUTTON_RIGHT)
    app.click("file.close_others")
    assert app.dialog.title == "Save “C”?"
    app.click("Don't save")
    assert (tabs(app), app.document.title, app.document.modified) == ("B", "B", True)


@pytest.mark.parametrize(("answer", "left"), [("Cancel", "ABC"), ("Don't save", "")])
def test_close_all_asks_about_each_unsaved_tab_before_it_closes_any(app, answer, left):
    edit(app, 0, 2)
    app.menu("File", "file.close_all")
    app.click("Don't save")
    assert (app.dialog.title, tabs(app)) == ("Save “C”?", "ABC")
    app.click(answer)
    assert (app.dialog, tabs(app)) == (None, left)

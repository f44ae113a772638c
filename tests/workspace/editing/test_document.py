"""A document, its file, and the watcher that keeps the two in step."""

import json
from pathlib import Path

import pytest

from editor.formats import files
from editor.game.errors import InputError
from editor.workspace.editing.session import open_file
from editor.workspace.editing.watcher import DocumentWatcher
from tests.corpus import drawn_level

LEVEL, MINE, THEIRS = map(drawn_level, ["@..H", "@g.H", "@.oH"])
PATH = Path("level.json")


@pytest.fixture
def document():
    files.save(LEVEL, PATH)
    return open_file(PATH)


def test_an_edit_after_an_undo_ends_the_redo(document):
    document.commit(THEIRS, "first")
    document.undo()
    document.commit(MINE, "second")
    document.redo()
    assert (document.level, document.redo_label) == (MINE, None)


def test_a_reload_can_be_undone(document):
    document.commit(MINE, "paint")
    files.save(THEIRS, PATH)
    document.reload()
    assert (document.level, document.modified) == (THEIRS, False)
    document.undo()
    assert (document.level, document.modified) == (MINE, True)


def test_a_file_that_has_changed_its_format_is_no_longer_saved_over(document):
    PATH.write_text(json.dumps(THEIRS.grid.rows()))
    document.reload()
    assert (document.grid, document.path) == (THEIRS.grid, None)


def test_a_file_that_has_become_a_set_is_not_reloaded(document):
    PATH.write_text(json.dumps([THEIRS.grid.rows()] * 2))
    with pytest.raises(InputError, match="several levels"):
        document.reload()
    assert (document.level, document.changed_on_disk()) == (LEVEL, True)


def test_a_change_on_disk_waits_for_the_stroke_in_progress(document):
    watcher, document.draft = DocumentWatcher(), MINE
    files.save(THEIRS, PATH)
    assert (list(watcher.check([document])), document.shown) == ([], MINE)
    document.commit(MINE, "paint")
    (notice,) = watcher.check([document])
    assert "has changed outside its tab" in notice
    assert (document.level, document.conflicted) == (MINE, True)


def test_a_level_whose_file_can_no_longer_be_read_counts_as_unsaved(document):
    PATH.write_text("{")
    (notice,) = DocumentWatcher().check([document])
    assert "can't be read" in notice
    assert (document.level, document.modified) == (LEVEL, True)

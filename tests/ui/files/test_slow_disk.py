"""The recovery file is flushed by another thread, which these tests hold back."""

import os
import stat
import threading
from pathlib import Path

import pytest

from editor.formats import files
from editor.workspace.editing.session import open_file
from editor.workspace.storage.folders import recovery_folder
from tests.corpus import drawn, drawn_level
from tests.ui.files.test_nothing_is_lost import kept_tabs

LEVEL, PATH = drawn_level("@..H"), Path("level.json")


class SlowDisk:
    """Holds each flush off the window's thread until that thread waits for it."""

    def __init__(self, monkeypatch):
        self.reached, self.free = threading.Event(), threading.Event()
        self.flushed, self.error = [], None
        join = threading.Thread.join

        def waiting(thread, *arguments):
            if thread.is_alive():
                self.free.set()
            join(thread, *arguments)

        monkeypatch.setattr(os, "fsync", self._flush)
        monkeypatch.setattr(threading.Thread, "join", waiting)

    def _flush(self, descriptor):
        if threading.current_thread() is not threading.main_thread():
            self.reached.set()
            self.free.wait()
            if self.error:
                raise self.error
            self.flushed.append("folder" if stat.S_ISDIR(os.fstat(descriptor).st_mode) else "file")


@pytest.fixture
def writing(start, monkeypatch):
    """Starts an app whose first edit is on its way to the disk."""
    files.save(LEVEL, PATH)
    app, disk = start(open_file(PATH)), SlowDisk(monkeypatch)
    app.waits_for_disk = False
    app.press("X")
    app.run_for(1)
    assert disk.reached.wait(60)
    yield app, disk
    disk.free.set()


def kept_grids():
    return [tab["level"]["content"] for tab in kept_tabs()]


def paint(app):
    app.click((1, 0))
    app.run_for(2)
    return [drawn("H#.@").rows()]


def test_the_window_goes_on_while_the_file_is_flushed_and_the_newest_work_lands_last(writing):
    app, disk = writing
    newest = paint(app)
    assert (disk.free.is_set(), kept_grids()) == (False, [])
    app.recovery.wait()
    assert disk.flushed == (["file", "folder"] if os.name == "posix" else ["file"])
    app.frame()
    app.recovery.wait()
    assert kept_grids() == newest


@pytest.mark.parametrize("key", ["Ctrl+S", "Ctrl+Z"])
def test_work_that_is_saved_or_undone_meanwhile_leaves_the_file(writing, key):
    app, _ = writing
    app.press(key)
    app.waits_for_disk = True
    app.run_for(1)
    assert kept_grids() == []


def test_a_write_in_flight_does_not_outlive_a_clean_exit(writing):
    app, _ = writing
    app.press("Ctrl+Q")
    app.click("Don't save")
    app.app.close()
    app.recovery.wait()
    assert list(recovery_folder().iterdir()) == []


def test_a_signal_waits_until_the_newest_work_is_on_disk(writing):
    app, _ = writing
    newest = paint(app)
    app.app.close()
    assert kept_grids() == newest


def test_a_flush_that_fails_is_reported_and_tried_again(writing):
    app, disk = writing
    disk.error, app.waits_for_disk = OSError(5, "Input/output error"), True
    app.run_for(6)  # The edit's own notice comes first.
    assert "can't be kept for recovery: input/output error" in app.text()
    disk.error = None
    app.run_for(1)
    assert (kept_grids(), app.recovery.problem) == ([drawn("H..@").rows()], "")

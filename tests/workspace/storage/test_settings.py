from pathlib import Path

import pytest

from editor.workspace.storage.folders import settings_file
from editor.workspace.storage.settings import Settings


@pytest.mark.parametrize(
    "text",
    [
        "{",
        "[]",
        "[" * 9999,
        '{"window_size": [-1, "x"], "recent_files": [1], "custom_variants": [3]}',
    ],
)
def test_broken_settings_fall_back_to_defaults(text):
    settings_file().parent.mkdir()
    settings_file().write_text(text)
    settings = Settings(settings_file())
    assert (settings.window_size, settings.recent_files) == ([], [])


def test_two_copies_keep_each_others_settings_and_unknown_keys():
    settings_file().parent.mkdir()
    settings_file().write_text('{"format_version": 1, "window_size": [1000, 700], "future": 1}')
    first, second = Settings(settings_file()), Settings(settings_file())
    first.note_opened(Path("a"))
    second.note_opened(Path("b"))
    third = Settings(settings_file())
    assert (third.recent_files, third.window_size, third.stored["future"]) == (
        ["b", "a"],
        [1000, 700],
        1,
    )


def test_storing_one_setting_keeps_what_another_editor_has_stored():
    ours, theirs = Settings(settings_file()), Settings(settings_file())
    theirs.muted = True
    ours.light_theme = True
    assert Settings(settings_file()).muted


def test_settings_that_cannot_be_written_hold_and_are_written_once_they_can_be(start, monkeypatch):
    def read_only(*_, **__):
        raise PermissionError(13, "The file is read-only")

    app = start()
    settings = app.settings
    settings.light_theme, settings.ui_scale, settings.recent_files = False, 100, ["old"]
    with monkeypatch.context() as patch:
        patch.setattr("editor.workspace.storage.settings.write_atomically", read_only)
        settings.light_theme, settings.ui_scale = True, 125
        settings.note_opened(Path("a"))
        settings.note_opened(Path("b"))
        assert "Settings can't be saved, and hold only until you quit: the file is" in app.text()
        held = settings.light_theme, settings.ui_scale, settings.recent_files
        assert held == (True, 125, ["b", "a", "old"])
    settings.muted = True
    later = Settings(settings_file())
    assert (later.light_theme, later.ui_scale, later.recent_files) == held
    later.light_theme = False
    settings.muted = False
    assert not settings.light_theme

import os
from pathlib import Path

import pytest

from editor.formats import atomic

PATH = Path("level.json")


@pytest.mark.parametrize("refusals", [2, 99])
def test_a_file_that_another_program_holds_is_waited_for_briefly(monkeypatch, refusals):
    path, replace, attempts = Path("held.json"), Path.replace, []
    path.write_text("old")

    def refuse_at_first(draft, target):
        attempts.append(target)
        if len(attempts) <= refusals:
            raise PermissionError(13, "Access is denied")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", refuse_at_first)
    monkeypatch.setattr(atomic.time, "sleep", lambda seconds: None)
    if refusals == 2:
        atomic.write_atomically(path, b"new")
    else:
        with pytest.raises(OSError, match="another program has it open"):
            atomic.write_atomically(path, b"new")
    assert (path.read_text(), list(Path().glob("*.tmp"))) == ("new" if refusals == 2 else "old", [])


@pytest.mark.skipif(os.name != "posix", reason="Windows has no links without privileges")
def test_a_link_stays_and_its_file_keeps_its_permissions():
    PATH.write_text("old")
    PATH.chmod(0o640)
    Path("link.json").symlink_to(PATH)
    atomic.write_atomically(Path("link.json"), b"new")
    assert Path("link.json").is_symlink()
    assert (PATH.read_text(), PATH.stat().st_mode & 0o777) == ("new", 0o640)


def test_a_read_only_file_is_not_replaced(monkeypatch):
    PATH.write_text("old")
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # Root may write any file.
    with pytest.raises(PermissionError, match="read-only"):
        atomic.write_atomically(PATH, b"new")
    assert PATH.read_text() == "old"


def test_the_new_bytes_are_on_disk_before_the_old_ones_go(monkeypatch):
    PATH.write_text("old")
    synced = []
    monkeypatch.setattr(
        os, "fsync", lambda file: synced.append((os.fstat(file).st_size, PATH.read_text()))
    )
    atomic.write_atomically(PATH, b"newer")
    assert (synced[0], PATH.read_text()) == ((5, "old"), "newer")

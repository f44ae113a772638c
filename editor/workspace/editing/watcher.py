"""Notices when another program changes the file of an open level or pack."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from weakref import WeakKeyDictionary

from editor.formats import files
from editor.formats.loaded import Loaded
from editor.game.errors import InputError
from editor.workspace.editing.document import Document
from editor.workspace.editing.session import AnyTab, open_file


def file_stamp(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return ()
    return status.st_mtime_ns, status.st_size, status.st_ino


def note_own_write(tabs: list[AnyTab], path: Path) -> None:
    """Keeps a tab as it is when the editor replaces the file that it was imported from.

    The file may hold less, as a page holds no notes. The tab is then the only copy, and unsaved.
    """
    for tab in tabs:
        if tab.source and tab.is_followed and not tab.path and files.is_same(tab.source, path):
            now = None
            with contextlib.suppress(InputError):
                now = open_file(path)
            if now is None or isinstance(now, Loaded):
                tab.digest = None
                tab.source_rewritten(holds_all=False)
            else:
                tab.digest = now.digest
                tab.source_rewritten(holds_all=now.own == tab.own)


class DocumentWatcher:
    def __init__(self) -> None:
        self._stamps: WeakKeyDictionary[AnyTab, tuple[int, ...]] = WeakKeyDictionary()

    def check(self, documents: list[AnyTab]) -> Iterator[str]:
        """Reloads changed files that have no edits, flags the rest, and yields messages."""
        for document in documents:
            on_show = document if isinstance(document, Document) else document.document
            if document.source and document.is_followed and not on_show.draft:
                stamp = file_stamp(document.source)
                if stamp != self._stamps.get(document):
                    self._stamps[document] = stamp
                    yield from self._catch_up(document)

    def _catch_up(self, document: AnyTab) -> Iterator[str]:
        if not self._stamps[document]:
            document.orphaned = True
            yield f"The file of “{document.title}” is gone. Save to keep the {document.noun}."
        elif not document.changed_on_disk():
            if document.orphaned or document.diverged:
                yield f"The file of “{document.title}” is back as it was."
            document.orphaned = document.diverged = document.conflicted = False
        elif document.edited or document.diverged:
            document.diverged = document.conflicted = True
            yield f"The file of “{document.title}” has changed outside its tab."
        else:
            try:
                document.reload()
                yield f"Reloaded “{document.title}”: its file has changed."
            except InputError as error:
                document.orphaned = True
                yield f"The file of “{document.title}” has changed and can't be read: {error}."

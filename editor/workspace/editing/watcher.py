"""Notices when another program changes the file of an open level."""

from collections.abc import Iterator
from pathlib import Path
from weakref import WeakKeyDictionary

from editor.game.errors import InputError
from editor.workspace.editing.document import Document


def file_stamp(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return ()
    return status.st_mtime_ns, status.st_size, status.st_ino


def _left_its_pack(document: Document) -> bool:
    try:
        return document.position is not None and document.find_in_pack() == "gone"
    except InputError:
        return False


class DocumentWatcher:
    def __init__(self) -> None:
        self._stamps: WeakKeyDictionary[Document, tuple[int, ...]] = WeakKeyDictionary()

    def check(self, documents: list[Document]) -> Iterator[str]:
        """Reloads changed files that have no edits, flags the rest, and yields messages."""
        for document in documents:
            if document.source and document.is_followed and not document.draft:
                stamp = file_stamp(document.source)
                if stamp != self._stamps.get(document):
                    self._stamps[document] = stamp
                    yield from self._catch_up(document)

    def _catch_up(self, document: Document) -> Iterator[str]:
        if not self._stamps[document]:
            document.orphaned = True
            yield f"The file of “{document.title}” is gone. Save to keep the level."
        elif not document.changed_on_disk():
            if document.orphaned or document.diverged:
                yield f"The file of “{document.title}” is back as it was."
            document.orphaned = document.diverged = document.conflicted = False
        elif _left_its_pack(document):
            document.orphaned = True
            yield f"“{document.title}” is no longer in its pack. Save to keep the level."
        elif document.edited or document.diverged:
            document.diverged = document.conflicted = True
            yield f"Another program has changed the file of “{document.title}”."
        else:
            try:
                document.reload()
                yield f"Reloaded “{document.title}”: another program changed it."
            except InputError as error:
                document.orphaned = True
                yield f"The file of “{document.title}” has changed and can't be read: {error}."

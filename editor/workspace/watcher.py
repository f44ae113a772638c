"""Noticing when another program changes an open level's file."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

from editor.game.errors import InputError
from editor.workspace.document import Document

_SECONDS_BETWEEN_LOOKS = 1


class Watcher:
    def __init__(self) -> None:
        self._stamps: WeakKeyDictionary[Document, tuple[int, ...]] = WeakKeyDictionary()
        self._wait = 0.0

    def update(self, elapsed: float, documents: list[Document]) -> Iterator[str]:
        """Reloads what has no edits, flags the rest, and yields what to tell the user."""
        self._wait -= elapsed
        if self._wait > 0:
            return
        self._wait = _SECONDS_BETWEEN_LOOKS
        for document in documents:
            if (
                document.source
                and document.digest
                and not document.draft
                and self._touched(document)
            ):
                yield from self._catch_up(document)

    def _touched(self, document: Document) -> bool:
        assert document.source
        try:
            status = document.source.stat()
            stamp: tuple[int, ...] = status.st_mtime_ns, status.st_size, status.st_ino
        except (OSError, ValueError):
            stamp = ()
        before, self._stamps[document] = self._stamps.get(document), stamp
        return stamp != before

    def _catch_up(self, document: Document) -> Iterator[str]:
        if not self._stamps[document]:
            document.orphaned = True
            yield f"The file of “{document.title}” is gone. Save to keep the level."
        elif not document.changed_on_disk():
            if document.orphaned or document.diverged:
                yield f"The file of “{document.title}” is back as it was."
            document.orphaned = document.diverged = document.conflicted = False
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

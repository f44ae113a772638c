"""Noticing when another program changes the file of an open level or pack."""

from collections.abc import Iterator
from pathlib import Path
from weakref import WeakKeyDictionary

from editor.game.errors import InputError
from editor.workspace.document import Document
from editor.workspace.gallery import Gallery

_SECONDS_BETWEEN_LOOKS = 1


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return ()
    return status.st_mtime_ns, status.st_size, status.st_ino


def _left_its_pack(document: Document) -> bool:
    try:
        return document.slot is not None and document.find_in_pack() == "gone"
    except InputError:
        return False


class Watcher:
    def __init__(self) -> None:
        self._stamps: WeakKeyDictionary[Document, tuple[int, ...]] = WeakKeyDictionary()
        self._pack_stamp: object = None
        self._wait = 0.0

    def update(
        self, elapsed: float, documents: list[Document], gallery: Gallery | None = None
    ) -> Iterator[str]:
        """Reloads what has no edits, flags the rest, and yields what to tell the user."""
        self._wait -= elapsed
        if self._wait > 0:
            return
        self._wait = _SECONDS_BETWEEN_LOOKS
        for document in documents:
            if document.is_followed and not document.draft and self._touched(document):
                yield from self._catch_up(document)
        if gallery:
            yield from self._follow_pack(gallery)

    def _follow_pack(self, gallery: Gallery) -> Iterator[str]:
        if not (file := gallery.packing.file):
            return
        before, self._pack_stamp = self._pack_stamp, (file.path, _stamp(file.path))
        try:
            if before != self._pack_stamp and gallery.read_again(file.path, by_others=True):
                yield f"Another program has changed {file.path.name}, and the gallery follows it."
        except InputError as error:
            yield f"The file of {file.path.name} can't be read: {error}. Save to keep the pack."

    def _touched(self, document: Document) -> bool:
        assert document.source
        stamp = _stamp(document.source)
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

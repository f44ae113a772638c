"""The open levels."""

from pathlib import Path

from editor.formats import files
from editor.formats.loaded import Loaded
from editor.formats.reading import read_bytes
from editor.game import variants
from editor.game.level import blank_level
from editor.resources import resource_folder
from editor.workspace.document import Document, digest_of

STARTER_LEVEL = "01-the-goblin-gate.json"


class Session:
    """There is always at least one document."""

    def __init__(self, first: Document) -> None:
        self.documents = [first]
        self.document = first

    def add(self, document: Document) -> None:
        """Show it. A level that is already open is shown instead of opened twice."""
        same = (each for each in self.documents if _is_same(each, document))
        self.document = next(same, document)
        if self.document is document:
            self.documents.append(document)

    def close(self, document: Document) -> None:
        if document not in self.documents:
            return
        index = self.documents.index(document)
        self.documents.remove(document)
        if not self.documents:
            self.documents.append(Document(blank_level(variants.NAMED[0])))
        if document is self.document:
            self.document = self.documents[min(index, len(self.documents) - 1)]

    @property
    def folder(self) -> Path:
        """Where a file dialog starts: beside the newest level that the user opened."""
        folders = (d.source.parent for d in (self.document, *self.documents[::-1]) if d.source)
        shipped = resource_folder("levels")
        return next((folder for folder in folders if not folder.is_relative_to(shipped)), Path())

    def cycle(self, step: int) -> None:
        index = self.documents.index(self.document) + step
        self.document = self.documents[index % len(self.documents)]


def _is_same(open_already: Document, new: Document) -> bool:
    if new.modified or not new.source or new.source != open_already.source:
        return False
    return new.path is not None or new.level == open_already.level


def open_file(path: Path) -> Document | Loaded:
    """A document for one level; all that was read where there are several. Raises InputError."""
    data = files.raw_bytes(path)
    loaded, path = read_bytes(data), path.resolve()
    if len(loaded.levels) > 1:
        return loaded
    # A shipped level opens as a copy, so that Save can't change it.
    in_place = loaded.own_format and not path.is_relative_to(resource_folder("levels"))
    home = path if in_place else None
    return Document(
        loaded.level, home, path, loaded.variant_assumed, digest_of(data), loaded.remark
    )


def shipped_document(name: str = STARTER_LEVEL) -> Document:
    document = open_file(resource_folder("levels") / name)
    assert isinstance(document, Document)
    return document

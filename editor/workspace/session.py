"""The open levels."""

from pathlib import Path

from editor.formats import files
from editor.game import variants
from editor.game.level import blank_level
from editor.resources import resource_folder
from editor.workspace.document import Document

STARTER_LEVEL = "the-goblin-gate.json"


class Session:
    """There is always at least one document."""

    def __init__(self, first: Document) -> None:
        self.documents = [first]
        self.document = first

    def add(self, document: Document) -> None:
        """Show it. A level that is already open is shown instead of opened twice."""
        same = (each for each in self.documents if each.path and each.path == document.path)
        self.document = next(same, document)
        if self.document is document:
            self.documents.append(document)

    def close(self, document: Document) -> None:
        index = self.documents.index(document)
        self.documents.remove(document)
        if not self.documents:
            self.documents.append(Document(blank_level(variants.NAMED[0])))
        if document is self.document:
            self.document = self.documents[min(index, len(self.documents) - 1)]

    def cycle(self, step: int) -> None:
        index = self.documents.index(self.document) + step
        self.document = self.documents[index % len(self.documents)]


def open_document(path: Path) -> Document:
    """Raises InputError. A shipped level opens as a copy, so that Save can't change it."""
    loaded = files.load(path)
    path = path.resolve()
    in_place = loaded.own_format and not path.is_relative_to(resource_folder("levels"))
    return Document(loaded.level, path if in_place else None, path, loaded.variant_assumed)


def starter_document() -> Document:
    return open_document(resource_folder("levels") / STARTER_LEVEL)

"""Opens levels as documents, and keeps the list of tabs between runs."""

import contextlib
from dataclasses import replace
from pathlib import Path
from typing import Any

from editor.formats import files
from editor.formats.gathering import SourcedLevel, sourced_levels
from editor.formats.loaded import Loaded
from editor.formats.reading import read_bytes
from editor.game import variants
from editor.game.errors import InputError
from editor.game.level import blank_level
from editor.resources import resource_folder
from editor.workspace.editing.document import Document, digest_of
from editor.workspace.editing.pack_document import PackDocument
from editor.workspace.storage.pack_positions import Fingerprint, PackPosition, find, fingerprints_of
from editor.workspace.storage.settings import Settings

STARTER_LEVEL = "starter.json"


class Session:
    """Holds the open documents. There is always at least one."""

    def __init__(self, first: Document) -> None:
        self.documents = [first]
        self._document = first
        self.remembered: list[Any] | None = None
        """These are the tabs as they were last written to the settings."""

    @property
    def pack(self) -> PackDocument | None:
        """Returns the pack whose tab is on show."""
        return self._document.pack

    @property
    def document(self) -> Document:
        """Returns the level on show."""
        return self.pack.document if self.pack else self._document

    @document.setter
    def document(self, document: Document) -> None:
        self._document = document

    def add(self, document: Document) -> None:
        """Adds the document and shows it, or shows its tab if the level is already open."""
        self.document = next((tab for tab in self.documents if _is_same(tab, document)), document)
        if self.document not in self.documents:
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
        """Returns where a file dialog starts: beside the current or newest file of the user's."""
        folders = (d.source.parent for d in (self.document, *self.documents[::-1]) if d.source)
        shipped = resource_folder("levels")
        return next((folder for folder in folders if not folder.is_relative_to(shipped)), Path())

    def cycle(self, step: int) -> None:
        index = self.documents.index(self.document) + step
        self.document = self.documents[index % len(self.documents)]


def _is_same(open_already: Document, new: Document) -> bool:
    if new is open_already:
        return True
    if new.modified or not open_already.has_same_source(new):
        return False
    return new.path is not None or new.own == open_already.own


def saves_in_place(loaded: Loaded, path: Path) -> bool:
    """Returns whether Save may overwrite the file. Shipped levels open as copies."""
    return loaded.own_format and not path.is_relative_to(resource_folder("levels"))


def open_file(path: Path) -> Document | Loaded:
    """Returns a document for one level, or all that was read for a set. Raises InputError."""
    data = files.raw_bytes(path)
    loaded, path = read_bytes(data), path.resolve()
    if loaded.is_set:
        return loaded
    home = path if saves_in_place(loaded, path) else None
    return Document(
        loaded.level, home, path, loaded.variant_assumed, digest_of(data), loaded.remark
    )


def document_of(found: SourcedLevel) -> Document:
    """Returns a document for one level of a set. Raises InputError if it can't be read."""
    if found.file and found.in_pack and found.index is not None:
        path = Path(found.file).resolve()
        if saves_in_place(loaded := files.load(path), path):
            in_file = fingerprints_of(loaded.levels)
            index = find(fingerprints_of([found.level])[0], found.index, in_file)
            if not loaded.pack or index is None:
                raise InputError(f"it is no longer in {path.name}")
            document = Document(loaded.levels[index], path, path, index in loaded.pack.assumed)
            document.position = PackPosition(index, in_file)
            return document
    if found.file and found.index is None:
        opened = open_file(Path(found.file))
        if isinstance(opened, Document):
            return opened
    source = Path(found.file).absolute() if found.file else None
    level = replace(found.level, name=found.title) if source else found.level
    document = Document(level, None, source, found.variant_assumed, remark=found.remark)
    document.index = found.index
    if not source:
        document.mark_unsaved()
    return document


def remember_tabs(session: Session, settings: Settings) -> None:
    """Stores the tabs that came from files. The recovery file keeps the others."""
    tabs = []
    for each in session.documents:
        tab: dict[str, Any]
        tab = {"file": str(each.source), "index": each.index, "current": each is session.document}
        if each.position:
            tab |= {"index": each.position.index, "mark": list(each.position.fingerprint)}
        if each.source:
            tabs.append(tab)
    if tabs != session.remembered:
        settings.open_tabs = session.remembered = tabs


def last_session(settings: Settings) -> Session:
    """Reopens the tabs of the last run, leaving out those whose files no longer open."""
    reopened: list[tuple[Document, object]] = []
    for tab in settings.open_tabs:
        with contextlib.suppress(InputError, LookupError, TypeError):
            opened = open_file(Path(tab["file"]))
            if not isinstance(opened, Document):
                index = tab["index"]
                if "mark" in tab:
                    index = find(Fingerprint(*tab["mark"]), index, fingerprints_of(opened.levels))
                if index is None:
                    continue
                opened = document_of(sourced_levels(opened, tab["file"])[index])
            opened.lesson_due = False
            reopened.append((opened, tab["current"]))
    session = Session(reopened[0][0] if reopened else shipped_document())
    session.documents += [document for document, _ in reopened[1:]]
    session.document = next((each for each, current in reopened if current), session.document)
    return session


def shipped_document(name: str = STARTER_LEVEL) -> Document:
    document = open_file(resource_folder("levels") / name)
    assert isinstance(document, Document)
    return document

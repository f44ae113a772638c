"""Opens levels and packs as documents, and keeps the list of tabs between runs."""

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
from editor.workspace.editing.document import Document
from editor.workspace.editing.pack_document import PackDocument, PackLevel
from editor.workspace.editing.tab import digest_of
from editor.workspace.storage.settings import Settings

STARTER_LEVEL = "starter.json"
AnyTab = Document | PackDocument


class Session:
    """Holds the open tabs, each a level or a pack. There is always at least one."""

    def __init__(self, first: AnyTab) -> None:
        self.tab = tab_of(first)
        self.tabs = [self.tab]
        self.remembered: list[Any] | None = None
        """These are the tabs as they were last written to the settings."""

    @property
    def pack(self) -> PackDocument | None:
        """Returns the pack whose tab is on show."""
        return self.tab if isinstance(self.tab, PackDocument) else None

    @property
    def document(self) -> Document:
        """Returns the level on show."""
        return self.tab.document if isinstance(self.tab, PackDocument) else self.tab

    @document.setter
    def document(self, document: Document) -> None:
        self.tab = document.tab
        if document.pack and document in document.pack.documents:
            document.pack.go_to(document.pack.documents.index(document))

    @property
    def documents(self) -> list[Document]:
        """Returns every open level, with those in packs."""
        return [
            each
            for tab in self.tabs
            for each in (tab.documents if isinstance(tab, PackDocument) else (tab,))
        ]

    def add(self, opened: AnyTab) -> bool:
        """Shows a pack or a level, in the tab that has it already or else in a new one.

        Returns False for a level of a pack's file that the open pack doesn't have.
        """
        new = tab_of(opened)
        self.tab = next((tab for tab in self.tabs if _is_same(tab, new)), new)
        if self.tab not in self.tabs:
            self.tabs.append(self.tab)
        if isinstance(opened, PackLevel) and self.pack:
            in_this_tab = self.pack is opened.pack
            wanted = opened if in_this_tab else self.pack.find(opened.own, opened.number - 1)
            self.document = wanted or self.document
            return wanted is not None
        return True

    def close(self, opened: AnyTab) -> None:
        if (tab := tab_of(opened)) not in self.tabs:
            return
        index = self.tabs.index(tab)
        self.tabs.remove(tab)
        if not self.tabs:
            self.tabs.append(Document(blank_level(variants.NAMED[0])))
        if tab is self.tab:
            self.tab = self.tabs[min(index, len(self.tabs) - 1)]

    @property
    def folder(self) -> Path:
        """Returns where a file dialog starts: beside the current or newest file of the user's."""
        folders = (tab.source.parent for tab in (self.tab, *self.tabs[::-1]) if tab.source)
        shipped = resource_folder("levels")
        return next((folder for folder in folders if not folder.is_relative_to(shipped)), Path())

    def cycle(self, step: int) -> None:
        self.tab = self.tabs[(self.tabs.index(self.tab) + step) % len(self.tabs)]


def tab_of(opened: AnyTab) -> AnyTab:
    return opened.tab if isinstance(opened, Document) else opened


def _is_same(open_already: AnyTab, new: AnyTab) -> bool:
    if new is open_already:
        return True
    if new.modified or type(new) is not type(open_already) or not open_already.has_same_source(new):
        return False
    return new.path is not None or new.own == open_already.own


def saves_in_place(loaded: Loaded, path: Path) -> bool:
    """Returns whether Save may overwrite the file. Shipped levels open as copies."""
    return loaded.own_format and not path.is_relative_to(resource_folder("levels"))


def open_file(path: Path) -> AnyTab | Loaded:
    """Returns a level's or a pack's document, or else the file's levels. Raises InputError."""
    data = files.raw_bytes(path)
    loaded, path = read_bytes(data), path.resolve()
    home = path if saves_in_place(loaded, path) else None
    if loaded.pack:
        return PackDocument(loaded.pack, home, path, digest_of(data))
    if loaded.is_set:
        return loaded
    return Document(
        loaded.level, home, path, loaded.variant_assumed, digest_of(data), loaded.remark
    )


def document_of(found: SourcedLevel) -> Document:
    """Returns a document for one level of a set. Raises InputError if it can't be read."""
    if found.file and found.in_pack and found.index is not None:
        pack = open_file(Path(found.file))
        if not isinstance(pack, PackDocument):
            raise InputError(f"{Path(found.file).name} is no longer a pack")
        listed = (*pack.documents[found.index :][:1], *pack.documents)
        if not (same := next((each for each in listed if each.own == found.level), None)):
            raise InputError(f"it has changed in {Path(found.file).name}; open that file instead")
        return same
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
    tabs = [
        {"file": str(tab.source), "index": tab.index, "current": tab is session.tab}
        for tab in session.tabs
        if tab.source
    ]
    if tabs != session.remembered:
        settings.open_tabs = session.remembered = tabs


def last_session(settings: Settings) -> Session:
    """Reopens the tabs of the last run, leaving out those whose files no longer open."""
    reopened: list[AnyTab] = []
    packs: dict[str, PackDocument] = {}  # Older settings have a tab for each level of a pack.
    current = None
    for tab in settings.open_tabs:
        with contextlib.suppress(InputError, LookupError, TypeError):
            opened = packs.get(tab["file"]) or open_file(Path(tab["file"]))
            if isinstance(opened, Loaded):
                opened = document_of(sourced_levels(opened, tab["file"])[tab["index"]])
            if isinstance(opened, Document):
                opened.lesson_due = False
            elif opened is not current:
                packs[tab["file"]] = opened
                opened.go_to(tab["index"] if isinstance(tab["index"], int) else 0)
            current = opened if tab["current"] else current
            if opened not in reopened:
                reopened.append(opened)
    session = Session(current or (reopened[0] if reopened else shipped_document()))
    session.tabs = reopened or session.tabs
    return session


def shipped_document(name: str = STARTER_LEVEL) -> Document:
    document = open_file(resource_folder("levels") / name)
    assert isinstance(document, Document)
    return document

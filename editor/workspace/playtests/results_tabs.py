"""How the levels in the results relate to those that are open, and a tab to look at one in."""

import contextlib
from enum import StrEnum

from editor.formats.gathering import SourcedLevel
from editor.game import variants
from editor.game.errors import InputError
from editor.game.grid import Grid
from editor.game.level import Level
from editor.workspace.editing.document import Document
from editor.workspace.editing.session import Session, document_of
from editor.workspace.gallery.gallery import Gallery
from editor.workspace.playtests.played_levels import PlayedLevel
from editor.workspace.playtests.results_desk import Study

ROUTE_NAME = "given:attempt"
"""Of the attempt that is being watched, among a document's routes."""


class Standing(StrEnum):
    OPEN = "open"
    GALLERY = "in gallery"
    OLDER = "older draft"
    RIVAL = "a draft"
    """Another level in the results has its name, and nothing that is open says which is newer."""
    APART = ""


class ResultsTabs:
    """A level that isn't open is shown in a borrowed tab, which the next such level takes over."""

    def __init__(self, session: Session, gallery: Gallery) -> None:
        self._session, self._gallery = session, gallery
        self._borrowed: Document | None = None
        self._indexed: tuple[SourcedLevel, ...] = ()
        self._exhibited: dict[Grid, SourcedLevel] = {}
        self._exhibited_titles: set[str] = set()

    def _untouched(self) -> Document | None:
        """The borrowed tab, unless the user has made it their own."""
        tab = self._borrowed
        if not tab or tab.modified or tab.undo_label or tab.redo_label:
            return None
        return tab if tab.routes.keys() <= {ROUTE_NAME} and tab.source is None else None

    def _index_gallery(self) -> None:
        if (entries := self._gallery.exhibit.entries) is not self._indexed:
            self._indexed = entries
            self._exhibited = {found.level.grid: found for found in reversed(entries)}
            self._exhibited_titles = {found.title for found in entries}

    def standings(self, study: Study) -> dict[Grid, Standing]:
        self._index_gallery()
        borrowed = self._untouched()
        own = [each for each in self._session.documents if each is not borrowed]
        grids = {each.level.grid for each in own}
        titles = {each.level.name or (each.source.name if each.source else "") for each in own}
        first_of: dict[str, Grid] = {}
        shared = {
            name
            for grid, level in study.levels.items()
            for name in level.names
            if first_of.setdefault(name, grid) != grid
        }

        def standing(level: PlayedLevel) -> Standing:
            if level.grid in grids:
                return Standing.OPEN
            if level.grid in self._exhibited:
                return Standing.GALLERY
            if any(name in titles or name in self._exhibited_titles for name in level.names):
                return Standing.OLDER
            return Standing.APART if shared.isdisjoint(level.names) else Standing.RIVAL

        return {grid: standing(level) for grid, level in study.levels.items()}

    def show(self, level: PlayedLevel, standing: Standing) -> None:
        session = self._session
        tabs = (session.document, *session.documents)
        if document := next((each for each in tabs if each.level.grid == level.grid), None):
            session.document = document
            return
        self._index_gallery()
        found = self._exhibited.get(level.grid)
        name = f"{level.title} ({standing})" if standing is Standing.OLDER else level.title
        variant = found.level.variant if found else variants.assume(*level.grid.size)
        document = Document(Level(level.grid, variant, name), variant_assumed=not found)
        session.add(document)
        self.give_back()
        self._borrowed = document

    def give_back(self) -> None:
        if tab := self._untouched():
            self._session.close(tab)
        self._borrowed = None

    def take_up(self) -> None:
        """For editing: the gallery's own level takes the place of a borrowed copy of it."""
        found = self._exhibited.get(self._session.document.level.grid)
        if found and found.file and self._session.document is self._untouched():
            with contextlib.suppress(InputError):  # Its file is gone, so the copy must serve.
                self._session.add(document_of(found))
                self._session.document.lesson_due = False
                self.give_back()

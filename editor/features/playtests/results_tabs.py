"""Matches the levels in the results with the open ones, and shows each in a tab."""

import contextlib
from collections import Counter
from enum import StrEnum
from pathlib import Path

from editor.features.playtests.played_levels import PlayedLevel
from editor.features.playtests.results_loader import LoadedResults
from editor.formats.gathering import SourcedLevel
from editor.game import variants
from editor.game.errors import InputError
from editor.game.grid import Grid
from editor.game.level import Level
from editor.game.variants import Variant
from editor.workspace.editing.document import Document
from editor.workspace.editing.session import Session, document_of
from editor.workspace.gallery.gallery import Gallery

ROUTE_NAME = "given:attempt"
"""The attempt being watched has this name among a document's routes."""


class LevelMatch(StrEnum):
    OPEN = "open"
    GALLERY = "in gallery"
    OLDER = "older draft"
    ONE_OF_SEVERAL = "a draft"
    """Another level in the results has its name, and nothing that is open says which is newer."""
    NONE = ""


class ResultsTabs:
    """Shows a level that isn't open in a temporary tab, which the next such level replaces."""

    def __init__(self, session: Session, gallery: Gallery) -> None:
        self._session, self._gallery = session, gallery
        self._temporary: Document | None = None
        self._source: Path | None = None
        """The temporary tab came from this file. Save as changes its source, and keeps it open."""
        self._indexed: tuple[SourcedLevel, ...] = ()
        self._gallery_levels: dict[Grid, SourcedLevel] = {}
        self._gallery_titles: set[str] = set()

    def _untouched(self) -> Document | None:
        """Returns the temporary tab, unless the user has changed it."""
        tab = self._temporary
        if (
            not tab
            or tab.tab.source != self._source
            or tab.modified
            or tab.undo_label
            or tab.redo_label
        ):
            return None
        return tab if tab.routes.keys() <= {ROUTE_NAME} else None

    def _index_gallery(self) -> None:
        if (entries := self._gallery.level_set.entries) is not self._indexed:
            self._indexed = entries
            self._gallery_levels = {found.level.grid: found for found in reversed(entries)}
            self._gallery_titles = {found.title for found in entries}

    def matches(self, loaded: LoadedResults) -> dict[Grid, LevelMatch]:
        self._index_gallery()
        temporary = self._untouched()
        own = [each for each in self._session.documents if each is not temporary]
        grids = {each.level.grid for each in own}
        titles = {each.title for each in own} | {each.source.name for each in own if each.source}
        uses = Counter(name for level in loaded.levels.values() for name in level.names)
        shared = {name for name, count in uses.items() if count > 1}

        def match(level: PlayedLevel) -> LevelMatch:
            if level.grid in grids:
                return LevelMatch.OPEN
            if level.grid in self._gallery_levels:
                return LevelMatch.GALLERY
            if any(name in titles or name in self._gallery_titles for name in level.names):
                return LevelMatch.OLDER
            return LevelMatch.NONE if shared.isdisjoint(level.names) else LevelMatch.ONE_OF_SEVERAL

        return {grid: match(level) for grid, level in loaded.levels.items()}

    def show(self, level: PlayedLevel, match: LevelMatch) -> None:
        """Prefers the level's place in the pack to a loose copy, so that Save changes the pack."""
        session = self._session
        tabs = [t for t in (session.document, *session.documents) if t.level.grid == level.grid]
        in_packs = [tab for tab in tabs if tab.pack]
        original = None if in_packs else self._original(level.grid)
        if original and original.pack:
            tabs = [tab for tab in tabs if tab.modified]
        if tabs:
            session.document = (in_packs or tabs)[0]
            return
        name = f"{level.title} ({match})" if match is LevelMatch.OLDER else level.title
        bare = Level(level.grid, self._variant_for(level), name)
        session.add(document := original or Document(bare, variant_assumed=True))
        if session.document is document:
            self.close_temporary()
            self._temporary, self._source = document, document.tab.source

    def _variant_for(self, level: PlayedLevel) -> Variant:
        """Chooses a variant for a level that is known only from results, which hold only tiles.

        It borrows that of an open level with the same name and size, if there is one.
        """
        known: list[Document | SourcedLevel]
        known = [*self._session.documents, *self._gallery.level_set.entries]
        for each in known:
            if each.title in level.names and each.level.grid.size == level.grid.size:
                return each.level.variant
        return variants.assume(*level.grid.size)

    def _original(self, grid: Grid) -> Document | None:
        """Opens the level with these tiles from the gallery."""
        self._index_gallery()
        in_gallery = self._gallery_levels.get(grid)
        with contextlib.suppress(InputError):  # If its file is gone, a copy will do.
            if in_gallery and in_gallery.file:
                return document if (document := document_of(in_gallery)).grid == grid else None
        return Document(in_gallery.level) if in_gallery else None

    def close_temporary(self) -> None:
        if tab := self._untouched():
            self._session.close(tab)
        self._temporary = None

    def keep_current(self) -> None:
        """Makes the tab on show an ordinary one, as the user has gone on to edit it."""
        if self._session.document is self._temporary and self._source:
            self._temporary = None

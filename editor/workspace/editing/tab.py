"""Holds what a level's tab and a pack's tab share: an undo history, and a file."""

import hashlib
import os
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from editor.formats import files
from editor.game.errors import InputError

T = TypeVar("T")


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class Tab(ABC, Generic[T]):
    noun: ClassVar[str]

    def __init__(self, own: T, path: Path | None, source: Path | None, digest: str | None) -> None:
        self.path = path
        """Save writes here. It is None until the tab has a file of its own."""
        self.source = source or path
        """The contents came from this file, which may hold more."""
        self.digest = digest
        """This hashes the source as last read or written. It is None if that isn't watched."""
        self.diverged = False
        """If true, the file changed while there were edits, so no undo step matches it."""
        self.conflicted = False
        """If true, the file has diverged and the user has not yet chosen a version."""
        self.orphaned = False
        """If true, the file is gone or unreadable, so this may be the only copy."""
        self.saved: T | None = own
        self._history = [(own, "")]
        self._index = 0

    @property
    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def save(self, path: Path) -> None:
        """Writes the file. Raises InputError, with nothing changed, if that fails."""

    @abstractmethod
    def reload(self) -> None:
        """Reads the file again, as an undo step. Raises InputError if it can't be used."""

    @property
    def own(self) -> T:
        """Returns what Save writes."""
        return self._history[self._index][0]

    @property
    def edited(self) -> bool:
        return self.own is not self.saved and self.own != self.saved

    @property
    def modified(self) -> bool:
        """Returns whether closing the tab would lose something."""
        return self.edited or self.orphaned or self.diverged

    @property
    def is_followed(self) -> bool:
        """Returns whether the file is watched for changes."""
        return bool(self.source and self.digest)

    @property
    def undo_label(self) -> str | None:
        return self._history[self._index][1] if self._index else None

    @property
    def redo_label(self) -> str | None:
        return self._history[self._index + 1][1] if self._index + 1 < len(self._history) else None

    def undo(self) -> None:
        self._index = max(0, self._index - 1)

    def redo(self) -> None:
        self._index = min(len(self._history) - 1, self._index + 1)

    def needs_saving(self) -> bool:
        """Returns `modified`, after checking that the file still exists."""
        if self.source and self.is_followed and not os.path.exists(self.source):
            self.orphaned = True
        return self.modified

    def mark_unsaved(self) -> None:
        self.saved = None

    def source_rewritten(self, holds_all: bool) -> None:
        """Takes note that the editor itself has replaced the source, so nothing is in conflict."""
        self._mark_saved()
        if not holds_all:
            self.mark_unsaved()

    def changed_on_disk(self) -> bool:
        """Returns whether a save would overwrite a change."""
        assert self.source
        try:
            return digest_of(files.raw_bytes(self.source)) != self.digest
        except InputError:
            return False

    def has_same_source(self, other: "Tab[Any]") -> bool:
        mine, theirs = self.source, other.source
        return bool(mine and theirs and (mine == theirs or files.is_same(mine, theirs)))

    def _record(self, own: T, label: str) -> None:
        self._index += 1
        self._history[self._index :] = [(own, label)]

    def _mark_saved(self) -> None:
        self.saved = self.own
        self.diverged = self.conflicted = self.orphaned = False

"""An open level: its history, its file, and the edit in progress."""

import hashlib
from pathlib import Path

from editor.formats import files
from editor.formats.reading import read_bytes
from editor.game.errors import InputError
from editor.game.grid import Grid
from editor.game.level import Level
from editor.solvers.solver import Solver


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class Document:
    def __init__(
        self,
        level: Level,
        path: Path | None = None,
        source: Path | None = None,
        variant_assumed: bool = False,
        digest: str | None = None,
        remark: str = "",
    ) -> None:
        self.path = path
        """Where Save writes. None until the level has a file of its own."""
        self.source = source or path
        """The file that it came from, which may hold more than this level."""
        self.digest = digest
        """Of the source as we last read or wrote it. None if the source isn't followed."""
        self.variant_assumed = variant_assumed
        self.remark = remark
        self.index: int | None = None
        """Its place in a source of several levels."""
        self.routes: dict[str, Solver] = {}
        """Routes and searches that were pasted or dropped on it, as solvers by name."""
        self.lesson_due = True
        """Its lesson, if it has one, starts when it is next on screen."""
        self.diverged = False
        """The source has changed under our edits, so no step of the history is what it holds."""
        self.conflicted = False
        """It has diverged, and the user has yet to choose between the two."""
        self.orphaned = False
        """The source is gone or unreadable, so this may be the only copy."""
        self.draft: Level | None = None
        """The level as the gesture in progress would leave it."""
        self._history = [(level, "")]
        self._index = 0
        self._saved: Level | None = level

    @property
    def level(self) -> Level:
        return self._history[self._index][0]

    @property
    def shown(self) -> Level:
        return self.draft or self.level

    @property
    def grid(self) -> Grid:
        """What is on screen."""
        return self.shown.grid

    @property
    def edited(self) -> bool:
        return self.level is not self._saved and self.level != self._saved

    @property
    def modified(self) -> bool:
        """Whether closing it would lose something."""
        return self.edited or self.orphaned or self.diverged

    @property
    def title(self) -> str:
        return self.level.name or (self.source.stem if self.source else "Untitled")

    @property
    def undo_label(self) -> str | None:
        return self._history[self._index][1] if self._index else None

    @property
    def redo_label(self) -> str | None:
        return self._history[self._index + 1][1] if self._index + 1 < len(self._history) else None

    def commit(self, level: Level, label: str) -> None:
        """One undo step, unless nothing changed."""
        self.draft = None
        if level != self.level:
            self._index += 1
            self._history[self._index :] = [(level, label)]

    def undo(self) -> None:
        self._index = max(0, self._index - 1)

    def redo(self) -> None:
        self._index = min(len(self._history) - 1, self._index + 1)

    def mark_unsaved(self) -> None:
        self._saved = None

    def save(self, path: Path) -> None:
        """Raises InputError, and then nothing has changed."""
        written = files.save(self.level, path)
        self.path = self.source = path
        self.index = None
        self.variant_assumed, self.remark = False, ""
        self._in_step_with(written)

    def changed_on_disk(self) -> bool:
        """A file that is gone has no changes to lose."""
        try:
            return (
                self.source is not None and digest_of(files.raw_bytes(self.source)) != self.digest
            )
        except InputError:
            return False

    def reload(self) -> None:
        """As an undo step, so that nothing is lost. Raises InputError."""
        assert self.source
        data = files.raw_bytes(self.source)
        loaded = read_bytes(data)
        if len(loaded.levels) > 1:
            raise InputError("it now holds several levels")
        self.commit(loaded.level, "reload")
        self.path = self.path if loaded.own_format else None
        self.variant_assumed, self.remark = loaded.variant_assumed, loaded.remark
        self._in_step_with(data)

    def _in_step_with(self, data: bytes) -> None:
        self._saved, self.digest = self.level, digest_of(data)
        self.diverged = self.conflicted = self.orphaned = False

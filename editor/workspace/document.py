"""An open level: its history, its file, and the edit in progress."""

from dataclasses import replace
from pathlib import Path

from editor.formats import files
from editor.game.grid import Grid
from editor.game.level import Level


class Document:
    def __init__(
        self,
        level: Level,
        path: Path | None = None,
        source: Path | None = None,
        variant_assumed: bool = False,
    ) -> None:
        self.path = path
        """Where Save writes. None until the level has a file of its own."""
        self.source = source or path
        """The file that it came from, which may hold more than this level."""
        self.variant_assumed = variant_assumed
        self.draft: Grid | None = None
        """The tiles as the stroke in progress would leave them."""
        self._history = [(level, "")]
        self._index = 0
        self._saved: Level | None = level

    @property
    def level(self) -> Level:
        return self._history[self._index][0]

    @property
    def grid(self) -> Grid:
        """What is on screen."""
        return self.draft or self.level.grid

    @property
    def modified(self) -> bool:
        return self.level != self._saved

    @property
    def untouched(self) -> bool:
        return len(self._history) == 1 and not self.modified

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

    def commit_grid(self, grid: Grid, label: str) -> None:
        self.commit(replace(self.level, grid=grid), label)

    def undo(self) -> None:
        self._index = max(0, self._index - 1)

    def redo(self) -> None:
        self._index = min(len(self._history) - 1, self._index + 1)

    def save(self, path: Path) -> None:
        """Raises InputError, and then nothing has changed."""
        files.save(self.level, path)
        self.path = self.source = path
        self._saved = self.level
        self.variant_assumed = False

"""Holds one open level, with its undo history, its file and the edit in progress."""

import hashlib
import os
from dataclasses import replace
from pathlib import Path
from typing import Literal

from editor.formats import files
from editor.formats.loaded import Pack
from editor.formats.reading import read_bytes
from editor.game.errors import InputError
from editor.game.grid import Cell, Grid
from editor.game.level import Level
from editor.solvers.solver import Solver
from editor.workspace.editing.staging import Staging
from editor.workspace.storage.pack_positions import PackPosition, fingerprints_of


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
        """Save writes here. It is None until the level has a file of its own."""
        self.source = source or path
        """The level came from this file, which may hold other levels too."""
        self.digest = digest
        """This hashes the source as last read or written. It is None if packed or unwatched."""
        self.variant_assumed = variant_assumed
        self.remark = remark
        self.index: int | None = None
        """This is the level's index in a source that holds several levels."""
        self.position: PackPosition | None = None
        """Save writes the level here, if it belongs to a pack."""
        self.routes: dict[str, Solver] = {}
        """These solvers, keyed by name, replay the routes and traces that the user imported."""
        self.lesson_due = True
        """If true, the level's lesson starts when the tab is next shown."""
        self.diverged = False
        """If true, the file changed while there were edits, so no undo step matches it."""
        self.conflicted = False
        """If true, the file has diverged and the user has not yet chosen a version."""
        self.orphaned = False
        """If true, the file is gone or unreadable, so this may be the only copy."""
        self.draft: Level | None = None
        """This is the level as the gesture in progress would leave it."""
        self.pointed: tuple[Cell, ...] = ()
        """The current lesson step points at these cells."""
        self.with_caption: Level | None = None
        """This is the level with the lesson step that the user is still typing."""
        self._stagings: dict[int, Staging] = {}
        """These hold a lesson step's temporary tiles, keyed by index in the history."""
        self._history = [(level, "")]
        self._index = 0
        self.saved: Level | None = level

    @property
    def own(self) -> Level:
        """Returns the level that Save writes, without a lesson step's temporary tiles."""
        return self._history[self._index][0]

    @property
    def level(self) -> Level:
        staging = self._stagings.get(self._index)
        return staging.shown if staging else self.own

    def stage(self, level: Level | None, pointed: tuple[Cell, ...] = ()) -> None:
        """Shows `level` instead of the document's own. Tiles that differ are never saved."""
        self._stagings, self.pointed = {}, pointed
        if level and level != self.own:
            self._stagings[self._index] = Staging.of(level, self.own)

    @property
    def to_recover(self) -> Level | None:
        """Returns what a crash would lose, with any edit in progress but no step's tiles."""
        if self.draft and (staging := self._stagings.get(self._index)):
            return staging.after(self.draft, "move").own  # The gesture may be a drag.
        return self.with_caption or self.draft or (self.own if self.modified else None)

    @property
    def shown(self) -> Level:
        return self.draft or self.level

    @property
    def grid(self) -> Grid:
        return self.shown.grid

    @property
    def edited(self) -> bool:
        return self.own is not self.saved and self.own != self.saved

    @property
    def modified(self) -> bool:
        """Returns whether closing the document would lose something."""
        return self.edited or self.orphaned or self.diverged

    @property
    def is_followed(self) -> bool:
        """Returns whether the document's file is watched for changes."""
        return bool(self.source and (self.digest or self.position))

    @property
    def title(self) -> str:
        if self.position and self.source and not self.level.name:
            return f"{self.source.name}[{self.position.index}]"
        return self.level.name or (self.source.stem if self.source else "Untitled")

    @property
    def _step_just_shown(self) -> bool:
        return self._index == min(self._stagings, default=None)

    @property
    def undo_label(self) -> str | None:
        if self._step_just_shown:
            return "the lesson's tiles"
        return self._history[self._index][1] if self._index else None

    @property
    def redo_label(self) -> str | None:
        return self._history[self._index + 1][1] if self._index + 1 < len(self._history) else None

    def commit(self, level: Level, label: str) -> None:
        """Records the level as one undo step, unless nothing changed."""
        self.draft = None
        if level == self.level:
            return
        if staging := self._stagings.get(self._index):
            self._stagings[self._index + 1] = staging = staging.after(level, label)
            level = staging.own
        self._index += 1
        self._history[self._index :] = [(level, label)]

    def undo(self) -> None:
        if self._step_just_shown:
            self._stagings = {}
        else:
            self._index = max(0, self._index - 1)

    def redo(self) -> None:
        self._index = min(len(self._history) - 1, self._index + 1)
        if self._index not in self._stagings:
            self._stagings = {}

    def needs_saving(self) -> bool:
        """Returns `modified`, after checking that the file still exists."""
        if self.source and self.is_followed and not os.path.exists(self.source):
            self.orphaned = True
        return self.modified

    def mark_unsaved(self) -> None:
        self.saved = None

    def save(self, path: Path) -> None:
        """Writes a level file. Raises InputError, with nothing changed, if that fails."""
        self.digest = digest_of(files.save(self.own, path))
        self.path = self.source = path
        self.index = self.position = None
        self.variant_assumed, self.remark = False, ""
        self._mark_saved()

    def save_into_pack(self) -> None:
        """Replaces this level in its pack, or appends it if it is no longer there.

        The other levels stay as they are on disk. Raises InputError, with nothing changed.
        """
        assert self.path
        pack, position = self._look_in_pack()
        index = position.index if position else len(pack.levels)
        levels = (*pack.levels[:index], self.own, *pack.levels[index + 1 :])
        written = files.save_pack(replace(pack, levels=levels), self.path)
        self.position = PackPosition(index, fingerprints_of(written.levels))
        self.variant_assumed = False
        self._mark_saved()

    def _look_in_pack(self) -> tuple[Pack, PackPosition | None]:
        """Reads the pack and finds this level in it. Raises InputError if it is unusable."""
        assert self.source and self.position
        loaded = files.load(self.source)
        if not loaded.pack:
            raise InputError("it is no longer a pack")
        if not loaded.own_format:
            raise InputError("it now has comments, which a save would lose")
        return loaded.pack, self.position.among(fingerprints_of(loaded.levels))

    def find_in_pack(self) -> Literal["same", "changed", "gone"]:
        """Compares the level with its pack on disk, and follows a move. Raises InputError."""
        assert self.position
        if not (position := self._look_in_pack()[1]):
            return "gone"
        if position.fingerprint != self.position.fingerprint:
            return "changed"
        self.position = position
        return "same"

    def has_same_source(self, other: "Document") -> bool:
        """Returns whether both come from the same file and, in a pack, the same level."""
        if not self.source or self.source != other.source:
            return False
        if self.position and other.position:
            return self.position.among(other.position.fingerprints) == other.position
        return self.position is other.position

    def changed_on_disk(self) -> bool:
        """Returns whether a save would overwrite a change. In a pack, only this level counts."""
        assert self.source
        try:
            if self.position:
                return self.find_in_pack() != "same"
            return digest_of(files.raw_bytes(self.source)) != self.digest
        except InputError:
            return self.position is not None

    def reload(self) -> None:
        """Reads the file again, as an undo step. Raises InputError if it can't be used."""
        assert self.source
        if self.position:
            pack, position = self._look_in_pack()
            if not position:
                raise InputError("the level is no longer in the pack")
            level = pack.levels[position.index]
            self.position, self.variant_assumed = position, position.index in pack.assumed
        else:
            data = files.raw_bytes(self.source)
            loaded = read_bytes(data)
            if loaded.is_set:
                now = "is now a pack" if loaded.pack else "now holds several levels"
                raise InputError(f"it {now}")
            level, self.digest = loaded.level, digest_of(data)
            self.path = self.path if loaded.own_format else None
            self.variant_assumed, self.remark = loaded.variant_assumed, loaded.remark
        self._stagings = {}
        self.commit(level, "reload")
        self._mark_saved()

    def _mark_saved(self) -> None:
        self.saved = self.own
        self.diverged = self.conflicted = self.orphaned = False

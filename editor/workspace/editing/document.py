"""An open level: its history, its file, and the edit in progress."""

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
        """Where Save writes. None until the level has a file of its own."""
        self.source = source or path
        """The file that it came from, which may hold more than this level."""
        self.digest = digest
        """Of the source as we last read or wrote it. None in a pack, or if it isn't followed."""
        self.variant_assumed = variant_assumed
        self.remark = remark
        self.index: int | None = None
        """Its place in a source of several levels."""
        self.position: PackPosition | None = None
        """Its place in the pack that Save writes it into."""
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
        self.pointed: tuple[Cell, ...] = ()
        """The tiles that a lesson's step points at."""
        self.with_caption: Level | None = None
        """The level as it would be with the lesson's step that is being typed."""
        self._stagings: dict[int, Staging] = {}
        """By place in the history, since a step with tiles of its own was shown."""
        self._history = [(level, "")]
        self._index = 0
        self.saved: Level | None = level

    @property
    def own(self) -> Level:
        """What Save writes: without the tiles that a lesson's step has set."""
        return self._history[self._index][0]

    @property
    def level(self) -> Level:
        staging = self._stagings.get(self._index)
        return staging.shown if staging else self.own

    def stage(self, level: Level | None, pointed: tuple[Cell, ...] = ()) -> None:
        """Shows this in the place of its own level. The tiles that differ are never saved."""
        self._stagings, self.pointed = {}, pointed
        if level and level != self.own:
            self._stagings[self._index] = Staging.of(level, self.own)

    @property
    def to_recover(self) -> Level | None:
        """The work that a crash would lose, with any edit in progress and no step's tiles."""
        if self.draft and (staging := self._stagings.get(self._index)):
            return staging.after(self.draft, "move").own  # The gesture may be a drag.
        return self.with_caption or self.draft or (self.own if self.modified else None)

    @property
    def shown(self) -> Level:
        return self.draft or self.level

    @property
    def grid(self) -> Grid:
        """What is on screen."""
        return self.shown.grid

    @property
    def edited(self) -> bool:
        return self.own is not self.saved and self.own != self.saved

    @property
    def modified(self) -> bool:
        """Whether closing it would lose something."""
        return self.edited or self.orphaned or self.diverged

    @property
    def is_followed(self) -> bool:
        """Whether changes to its file are noticed."""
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
        """One undo step, unless nothing changed."""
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
        """Returns `modified`, after looking whether its file is still there."""
        if self.source and self.is_followed and not os.path.exists(self.source):
            self.orphaned = True
        return self.modified

    def mark_unsaved(self) -> None:
        self.saved = None

    def save(self, path: Path) -> None:
        """As a level file. Raises InputError, and then nothing has changed."""
        self.digest = digest_of(files.save(self.own, path))
        self.path = self.source = path
        self.index = self.position = None
        self.variant_assumed, self.remark = False, ""
        self._mark_saved()

    def save_into_pack(self) -> None:
        """The pack's other levels stay as they are on disk. If it has no place there any more,
        it goes last. Raises InputError, and then nothing has changed."""
        assert self.path
        pack, position = self._look_in_pack()
        index = position.index if position else len(pack.levels)
        levels = (*pack.levels[:index], self.own, *pack.levels[index + 1 :])
        written = files.save_pack(replace(pack, levels=levels), self.path)
        self.position = PackPosition(index, fingerprints_of(written.levels))
        self.variant_assumed = False
        self._mark_saved()

    def _look_in_pack(self) -> tuple[Pack, PackPosition | None]:
        """Raises InputError."""
        assert self.source and self.position
        loaded = files.load(self.source)
        if not loaded.pack:
            raise InputError("it is no longer a pack")
        if not loaded.own_format:
            raise InputError("it now has comments, which a save would lose")
        return loaded.pack, self.position.among(fingerprints_of(loaded.levels))

    def find_in_pack(self) -> Literal["same", "changed", "gone"]:
        """What has become of it there. It follows a level that only moved. Raises InputError."""
        assert self.position
        if not (position := self._look_in_pack()[1]):
            return "gone"
        if position.fingerprint != self.position.fingerprint:
            return "changed"
        self.position = position
        return "same"

    def shares_place_with(self, other: "Document") -> bool:
        """Whether both come from one file and, in a pack, from one level of it."""
        if not self.source or self.source != other.source:
            return False
        if self.position and other.position:
            return self.position.among(other.position.fingerprints) == other.position
        return self.position is other.position

    def changed_on_disk(self) -> bool:
        """A file that is gone has no changes to lose. In a pack, only this level counts."""
        assert self.source
        try:
            if self.position:
                return self.find_in_pack() != "same"
            return digest_of(files.raw_bytes(self.source)) != self.digest
        except InputError:
            return self.position is not None

    def reload(self) -> None:
        """As an undo step, so that nothing is lost. Raises InputError."""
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

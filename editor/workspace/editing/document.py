"""Holds one open level, with its undo history, its file and the edit in progress."""

import hashlib
import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from editor.formats import files
from editor.formats.loaded import Pack
from editor.formats.reading import read_bytes
from editor.game.errors import InputError
from editor.game.grid import Cell, Grid
from editor.game.level import Level
from editor.game.tiles import Tile
from editor.solvers.solver import Solver
from editor.workspace.editing.layers import Layer, as_step_shows, step_tiles, with_step_showing
from editor.workspace.storage.pack_positions import PackPosition, fingerprints_of

if TYPE_CHECKING:
    from editor.workspace.editing.pack_document import PackDocument


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class Document:
    pack: "PackDocument | None" = None
    """The level belongs to this open pack."""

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
        self._step: int | None = None
        self._layer = Layer.LEVEL
        self._history = [(level, "")]
        self._index = 0
        self.saved: Level | None = level

    @property
    def own(self) -> Level:
        """Returns the level that Save writes, in which a step's tiles are part of the lesson."""
        return self._history[self._index][0]

    @property
    def level(self) -> Level:
        """Returns the level as the current layer shows it, which is what a tool works on."""
        step = self._edited_step
        return self.own if step is None else as_step_shows(self.own, step)

    def show_step(self, index: int | None, layer: Layer = Layer.LEVEL) -> None:
        """Says which step of the lesson is on show, and which layer to show and edit."""
        self._step, self._layer = index, layer

    @property
    def step(self) -> int | None:
        """Returns the index of the step on show, unless its tiles can't be read."""
        return None if step_tiles(self.own, self._step) is None else self._step

    @property
    def layer(self) -> Layer:
        return Layer.LEVEL if self.step is None else self._layer

    @property
    def _edited_step(self) -> int | None:
        return self._step if self.layer is Layer.STEP else None

    @property
    def step_tiles(self) -> dict[Cell, Tile]:
        """Returns the tiles of the step on show, as the gesture in progress would leave them."""
        return step_tiles(self._stored(self.draft) if self.draft else self.own, self._step) or {}

    def _stored(self, edited: Level) -> Level:
        """Returns what Save would write after this edit of the current layer."""
        step = self._edited_step
        return edited if step is None else with_step_showing(self.own, step, edited)

    def shows(self, level: Level) -> bool:
        """Returns whether the board shows this level, which a tool may have made earlier."""
        if self.layer is Layer.STEP:  # Storing the tool's tiles has changed the lesson since.
            level = replace(level, lesson=self.shown.lesson)
        return level == self.shown

    @property
    def to_recover(self) -> Level | None:
        """Returns what a crash would lose: the level as saved after any edit in progress."""
        if self.draft:
            return self._stored(self.draft)
        return self.with_caption or (self.own if self.modified else None)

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
    def undo_label(self) -> str | None:
        return self._history[self._index][1] if self._index else None

    @property
    def redo_label(self) -> str | None:
        return self._history[self._index + 1][1] if self._index + 1 < len(self._history) else None

    def commit(self, level: Level, label: str) -> None:
        """Records an edit of `self.level` in the current layer, as one undo step."""
        step = self._edited_step
        if step is not None and level.grid != self.level.grid:
            label += f" in step {step + 1}"
        self.commit_own(self._stored(level), label)

    def commit_own(self, level: Level, label: str) -> None:
        """Records an edit of `self.own`, whatever the layer, unless nothing changed."""
        self.draft = None
        if level != self.own:
            self._index += 1
            self._history[self._index :] = [(level, label)]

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
        self.commit_own(level, "reload")
        self._mark_saved()

    def _mark_saved(self) -> None:
        self.saved = self.own
        self.diverged = self.conflicted = self.orphaned = False

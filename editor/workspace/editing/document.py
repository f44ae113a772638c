"""Holds one open level, with its undo history, its file and the edit in progress."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from editor.formats import files
from editor.formats.reading import read_bytes
from editor.game.errors import InputError
from editor.game.grid import Cell, Grid
from editor.game.level import Level
from editor.game.tiles import Tile
from editor.solvers.solver import Solver
from editor.workspace.editing.layers import Layer, as_step_shows, step_tiles, with_step_showing
from editor.workspace.editing.tab import Tab, digest_of

if TYPE_CHECKING:
    from editor.workspace.editing.pack_document import PackDocument


class Document(Tab[Level]):
    noun = "level"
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
        super().__init__(level, path, source, digest)
        self.variant_assumed = variant_assumed
        self.remark = remark
        self.index: int | None = None
        """This is the level's index in a source that holds several levels."""
        self.routes: dict[str, Solver] = {}
        """These solvers, keyed by name, replay the routes and traces that the user imported."""
        self.lesson_due = True
        """If true, the level's lesson starts when the tab is next shown."""
        self.draft: Level | None = None
        """This is the level as the gesture in progress would leave it."""
        self.pointed: tuple[Cell, ...] = ()
        """The current lesson step points at these cells."""
        self.with_caption: Level | None = None
        """This is the level with the lesson step that the user is still typing."""
        self._step: int | None = None
        self._layer = Layer.LEVEL

    @property
    def tab(self) -> "Document | PackDocument":
        """Returns what has the history and the file: the level's pack, or else the level."""
        return self.pack or self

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
            level = replace(level, lesson=self.shown.lesson, intentions=self.shown.intentions)
        return level == self.shown

    @property
    def to_recover(self) -> Level | None:
        """Returns what a crash would lose: the level as saved after any edit in progress."""
        return self._in_progress or (self.own if self.modified else None)

    @property
    def _in_progress(self) -> Level | None:
        return self._stored(self.draft) if self.draft else self.with_caption

    @property
    def shown(self) -> Level:
        return self.draft or self.level

    @property
    def grid(self) -> Grid:
        return self.shown.grid

    @property
    def title(self) -> str:
        return self.level.name or (self.source.stem if self.source else "Untitled")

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
            self._record(level, label)

    def save(self, path: Path) -> None:
        self.digest = digest_of(files.save(self.own, path))
        self.path = self.source = path
        self.index = None
        self.variant_assumed, self.remark = False, ""
        self._mark_saved()

    def reload(self) -> None:
        assert self.source
        data = files.raw_bytes(self.source)
        loaded = read_bytes(data)
        if loaded.is_set:
            now = "is now a pack" if loaded.pack else "now holds several levels"
            raise InputError(f"it {now}")
        self.path, self.digest = self.path if loaded.own_format else None, digest_of(data)
        self.variant_assumed, self.remark = loaded.variant_assumed, loaded.remark
        self.commit_own(loaded.level, "reload")
        self._mark_saved()

"""Holds an open pack: its levels in order, with one undo history and one file.

Each level is a `Document`, so tools and modes treat it as any other, and it keeps its camera and
its routes wherever it is moved. Its edits are steps in the pack's history.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from editor.formats import files
from editor.formats.loaded import MAX_LEVELS, Pack
from editor.formats.pack import FORMAT
from editor.formats.reading import read_bytes
from editor.game.errors import InputError
from editor.game.level import Level
from editor.game.words import counted, unused_name
from editor.workspace.editing.document import Document
from editor.workspace.editing.tab import Tab, digest_of


class PackLevel(Document):
    """Is one level of an open pack. The history and the file are the pack's."""

    pack: "PackDocument"

    def __init__(self, pack: "PackDocument", level: Level, variant_assumed: bool = False) -> None:
        super().__init__(level, variant_assumed=variant_assumed)
        self.pack, self.current, self.number = pack, level, 0
        self.lesson_due = False  # It would lead away from the pack, to another mode.

    @property
    def own(self) -> Level:
        return self.current

    @property
    def title(self) -> str:
        return self.own.name or f"Level {self.number}"

    @property
    def modified(self) -> bool:
        return self.pack.modified

    @property
    def to_recover(self) -> Level:
        return self._in_progress or self.own

    @property
    def undo_label(self) -> str | None:
        return self.pack.undo_label

    @property
    def redo_label(self) -> str | None:
        return self.pack.redo_label

    def undo(self) -> None:
        self.pack.undo()

    def redo(self) -> None:
        self.pack.redo()

    def commit_own(self, level: Level, label: str) -> None:
        self.draft = None
        if level != self.own:
            self.pack.change_level(self, level, label)


@dataclass(frozen=True, slots=True)
class PackState:
    """Is one step of the history. Two are equal if Save would write the same."""

    pack: Pack
    documents: tuple[PackLevel, ...] = field(compare=False)
    shown_before: PackLevel | None = field(default=None, compare=False)
    """Undoing this step goes to this level, and redoing it goes to `shown_after`."""
    shown_after: PackLevel | None = field(default=None, compare=False)


class PackDocument(Tab[PackState]):
    """Always has at least one level, as a pack's file must."""

    noun = "pack"

    def __init__(
        self,
        pack: Pack,
        path: Path | None = None,
        source: Path | None = None,
        digest: str | None = None,
    ) -> None:
        documents = tuple(
            PackLevel(self, level, index in pack.assumed) for index, level in enumerate(pack.levels)
        )
        first = PackState(replace(pack, assumed=frozenset()), documents)
        super().__init__(first, path, source, digest)
        self.index = 0
        """This is the index of the level on show."""
        self._show(None)

    @property
    def documents(self) -> tuple[PackLevel, ...]:
        return self.own.documents

    @property
    def document(self) -> PackLevel:
        """Returns the level on show."""
        return self.documents[self.index]

    @property
    def name(self) -> str:
        return self.own.pack.name

    @property
    def title(self) -> str:
        return self.name or (self.source.stem if self.source else "Untitled pack")

    @property
    def on_screen(self) -> Pack:
        """Returns the pack as it is listed, saved or not, with every title filled in."""
        levels = (
            each.own if each.own.name else replace(each.own, name=each.title)
            for each in self.documents
        )
        return replace(self.own.pack, levels=tuple(levels), name=self.title)

    @property
    def to_recover(self) -> Pack | None:
        """Returns what a crash would lose: the pack as saved after any edit in progress."""
        levels = tuple(each.to_recover for each in self.documents)
        if not self.modified and levels == self.own.pack.levels:
            return None
        assumed = (index for index, each in enumerate(self.documents) if each.variant_assumed)
        return replace(self.own.pack, levels=levels, assumed=frozenset(assumed))

    def find(self, level: Level, index: int) -> PackLevel | None:
        """Returns what has become of the level at this index in the file, if it is still listed.

        The file may have changed since it was read, so the index only tells equal levels apart.
        """
        listed = set(self.documents)
        for state in filter(None, (self.saved, self.own)):
            pairs = list(zip(state.documents, state.pack.levels, strict=True))
            for document, was in (*pairs[index : index + 1], *pairs):
                if was == level and document in listed:
                    return document
        named = [each for each in self.documents if level.name and each.own.name == level.name]
        return named[0] if len(named) == 1 else None

    def go_to(self, index: int) -> None:
        """Shows the level at this index, or the nearest that there is."""
        self.index = max(0, min(len(self.documents) - 1, index))

    def rename(self, name: str) -> None:
        if (name := name.strip()) != self.name.strip():
            self._commit(replace(self.own.pack, name=name), self.documents, "rename the pack")

    def change_level(self, document: PackLevel, level: Level, label: str) -> None:
        """Records an edit of one level. If that has left the pack meanwhile, it comes back."""
        listed = self._listed() | {document: level}
        pack = replace(self.own.pack, levels=tuple(listed.values()))
        self._record(PackState(pack, tuple(listed), document, document), label)
        self._show(None)

    def change_all(self, pack: Pack, label: str) -> None:
        """Replaces the name and the levels, as one step."""
        if (plain := replace(pack, assumed=frozenset())) != self.own.pack:
            self._commit(plain, self._documents_for(pack.levels), label)

    def add(self, levels: Iterable[Level]) -> list[PackLevel]:
        """Puts levels after the one on show, and shows the last. A taken name gets a number.

        Raises InputError if the pack would be too long to read again.
        """
        taken, added = {each.title for each in self.documents}, []
        for level in levels:
            name = unused_name(level.name, taken) if level.name else ""
            taken.add(name)
            added.append(PackLevel(self, replace(level, name=name)))
        if len(self.documents) + len(added) > MAX_LEVELS:
            raise InputError(f"a pack holds at most {MAX_LEVELS:,} levels")
        before, after = self.documents[: self.index + 1], self.documents[self.index + 1 :]
        self._arrange((*before, *added, *after), f"add {counted(len(added), 'level')}", added[-1])
        return added

    def delete(self) -> None:
        """Deletes the level on show, unless it is the only one."""
        if rest := [each for each in self.documents if each is not self.document]:
            following = rest[min(self.index, len(rest) - 1)]
            self._arrange(rest, f"delete “{self.document.title}”", following)

    def move_to(self, index: int) -> None:
        """Moves the level on show to this index, or the nearest that there is."""
        order = [each for each in self.documents if each is not self.document]
        order.insert(max(0, index), self.document)
        if tuple(order) != self.documents:
            self._arrange(order, f"move “{self.document.title}”", self.document)

    def undo(self) -> None:
        if self.undo_label is not None:
            changed = self.own.shown_before
            super().undo()
            self._show(changed)

    def redo(self) -> None:
        if self.redo_label is not None:
            super().redo()
            self._show(self.own.shown_after)

    def save(self, path: Path) -> None:
        data = files.encode_pack(self.own.pack, FORMAT)[0]
        files.write(path, data)
        self.path = self.source = path
        self.digest = digest_of(data)
        for each in self.documents:
            each.variant_assumed = False
        self._mark_saved()

    def reload(self) -> None:
        assert self.source
        data = files.raw_bytes(self.source)
        loaded = read_bytes(data)
        if not (pack := loaded.pack):
            raise InputError("it is no longer a pack")
        self.change_all(pack, "reload")
        for index, each in enumerate(self.documents):
            each.variant_assumed = index in pack.assumed
        self.path, self.digest = self.path if loaded.own_format else None, digest_of(data)
        self._mark_saved()

    def _documents_for(self, levels: Sequence[Level]) -> list[PackLevel]:
        """Gives an unchanged level its document, and a changed one any that it displaced."""
        spare: dict[Level, list[PackLevel]] = {}
        for each in reversed(self.documents):
            spare.setdefault(each.own, []).append(each)
        kept = [spare[level].pop() if spare.get(level) else None for level in levels]
        displaced = {each.number - 1: each for left in spare.values() for each in left}
        return [
            kept[index] or displaced.get(index) or PackLevel(self, level)
            for index, level in enumerate(levels)
        ]

    def _listed(self) -> dict[PackLevel, Level]:
        return dict(zip(self.documents, self.own.pack.levels, strict=True))

    def _arrange(self, documents: Sequence[PackLevel], label: str, shown: PackLevel) -> None:
        pack = replace(self.own.pack, levels=tuple(each.own for each in documents))
        self._commit(pack, documents, label, shown)

    def _commit(
        self, pack: Pack, documents: Sequence[PackLevel], label: str, shown: PackLevel | None = None
    ) -> None:
        before = self.document
        self._record(PackState(pack, tuple(documents), before, shown or before), label)
        self._show(shown or before)

    def _show(self, wanted: PackLevel | None) -> None:
        """Brings each document up to the present step, and shows `wanted` if it is listed."""
        for index, (document, level) in enumerate(self._listed().items()):
            document.current, document.number = level, index + 1
            if document is wanted:
                self.index = index
        self.go_to(self.index)

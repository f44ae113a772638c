"""Goes to another level, level set or mode, and asks first where work would be lost."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from editor.formats.gathering import SourcedLevel, sourced_levels
from editor.formats.loaded import Loaded, Pack
from editor.game.errors import InputError
from editor.game.level import Level
from editor.game.words import counted
from editor.solvers.solver import Solver
from editor.ui.common.mode import Mode
from editor.ui.kit.commands import Action
from editor.ui.kit.message import Choice, MessageDialog, sentence
from editor.ui.kit.shell import Shell
from editor.workspace.editing.document import Document
from editor.workspace.editing.pack_document import PackDocument
from editor.workspace.editing.session import AnyTab, Session, tab_of
from editor.workspace.gallery.gallery import Gallery, LevelSet
from editor.workspace.viewing.viewing import Viewing

ScreenOf = Callable[[str], Mode]


class Navigator:
    def __init__(
        self,
        session: Session,
        gallery: Gallery,
        viewing: Viewing,
        shell: Shell,
        screen_of: ScreenOf,
    ) -> None:
        self._viewing, self._screen_of = viewing, screen_of
        self._session, self._gallery, self._shell = session, gallery, shell

    @property
    def screen(self) -> Mode:
        return self._screen_of(self._shell.mode)

    @property
    def subject(self) -> Document | SourcedLevel:
        """Returns the open tab or, in the gallery, the selected level."""
        return (
            self.screen.about == "level set" and self._gallery.selected
        ) or self._session.document

    @property
    def own_level(self) -> Level:
        """Returns the subject's level as Save would write it, without a lesson step's tiles."""
        subject = self.subject
        return subject.own if isinstance(subject, Document) else subject.level

    @property
    def pack(self) -> PackDocument | None:
        """Returns the pack being worked on, which new levels join."""
        is_at_work = self.screen.about == "tab" and not self._shell.presenting
        return self._session.pack if is_at_work else None

    @property
    def listed_pack(self) -> PackDocument | None:
        """Returns the pack whose levels are listed beside the board."""
        return self.pack if self.pack and self.screen.lists_pack else None

    def pack_on_show(self) -> Pack:
        """Returns the levels on screen, saved or not: the gallery's, the pack's, or the one."""
        gallery = self._gallery
        if self.screen.about == "level set" and gallery.shown_indices:
            entries = gallery.level_set.entries
            levels = tuple(entries[index].named_level for index in gallery.shown_indices)
            return Pack(levels, gallery.level_set.title)
        if self._session.pack:
            return self._session.pack.on_screen
        title = self.subject.title
        return Pack((replace(self.subject.level, name=title),), title)

    def edit(self, document: Document) -> None:
        self._session.add(document)
        if self.screen.about != "tab" or document.remark or document.variant_assumed:
            self._shell.switch("edit")

    def edit_pack(self, pack: PackDocument) -> None:
        self._session.add(pack)
        if not self.screen.lists_pack:
            self._shell.switch("edit")

    def begin_pack(self, contents: Pack) -> None:
        pack = PackDocument(contents)
        pack.mark_unsaved()
        self._session.add(pack)
        self._shell.switch("edit")

    def edit_new(self, document: Document) -> None:
        """Puts a level that has just been made in the pack on show, or else in a tab."""
        if pack := self.pack:
            self.add_to_pack(pack, [document])
        else:
            self.edit(document)

    def add_to_pack(self, pack: PackDocument, copied: Sequence[Document]) -> None:
        try:
            added = pack.add(each.own for each in copied)
        except InputError as error:
            self._shell.show(MessageDialog(f"Can't add to “{pack.title}”", sentence(error)))
            return
        for new, original in zip(added, copied, strict=True):
            new.variant_assumed, new.remark = original.variant_assumed, original.remark
        self._session.add(pack)
        self._shell.switch("edit")
        what = f"“{added[0].title}”" if len(added) == 1 else counted(len(added), "level")
        self._shell.notify(f"Added {what}. The pack has {counted(len(pack.documents), 'level')}.")

    def open_selected(self) -> None:
        """Opens the gallery's selected level in a tab."""
        try:
            document = self._gallery.document_for_selected()
        except InputError as error:
            self._shell.show(MessageDialog("Can't open the level", sentence(error)))
            return
        if self._session.add(document):
            self._shell.switch("edit")
        else:
            text = f"“{document.title}” is in the file, but not in that pack's open tab."
            self._shell.show(MessageDialog("Can't open the level", text))

    def enter(self, mode: str) -> None:
        """Switches mode. Solve and Play take the gallery's selected level, but Edit doesn't."""
        if (
            self.subject is not self._session.document
            and self._screen_of(mode).opens_selected_level
        ):
            self.open_selected()
            self._session.document.lesson_due = False  # It would lead to another mode.
        if not self._shell.dialog:
            self._shell.switch(mode)

    def with_tab(self, action: Action) -> Action:
        """Wraps an action on the open tab, so that the gallery opens its selected level first."""

        def run() -> None:
            if self.subject is not self._session.document:
                self.open_selected()
            if not self._shell.dialog:
                action()

        return run

    def watch(self, solver: Solver) -> None:
        """Shows, in Solve, a route or a recorded search that the user gave for the open level."""
        self._viewing.watch(solver, self._session.document)
        self._shell.switch("solve")

    def show_tab(self, opened: AnyTab) -> None:
        self._session.tab = tab_of(opened)
        if self.screen.about != "tab":
            self._shell.switch("edit")

    def show_level_set(self, level_set: LevelSet) -> None:
        self.confirm_leaving_set(partial(self.replace_level_set, level_set))

    def replace_level_set(self, level_set: LevelSet) -> None:
        self._gallery.show(level_set)
        self._shell.switch("gallery")

    def confirm_leaving_set(self, then: Action) -> None:
        """Calls `then`, but asks first if the gallery has unsaved levels."""
        if not (unsaved := self._gallery.unsaved):
            then()
            return

        def go_back() -> None:
            self._gallery.filter = "all"
            self._shell.switch("gallery")

        count = counted(len(unsaved), f"{self._gallery.level_set.title.lower()} level")
        text = "What is in the gallery has not all been saved to files."
        choices = [Choice("Discard", then), Choice("Back to them", go_back)]
        self._shell.show(MessageDialog(f"Discard {count}?", text, choices))

    def show_file(self, loaded: Loaded, path: Path) -> None:
        self.show_levels(path.name, sourced_levels(loaded, str(path)))

    def show_levels(self, title: str, entries: list[SourcedLevel], fileless: bool = False) -> None:
        first = entries[0]
        assumed = f"The file names no variant: assumed {first.level.variant.described}. "
        remark = assumed + first.remark if first.variant_assumed else first.remark
        self.show_level_set(LevelSet(title, tuple(entries), remark, fileless))

    def open_unsaved(self, loaded: Loaded, title: str) -> None:
        """Opens levels that have no file."""
        if loaded.pack:
            self.begin_pack(loaded.pack)
            return
        if loaded.is_set:
            self.show_levels(title, sourced_levels(loaded, ""), fileless=True)
            return
        document = Document(
            loaded.level, variant_assumed=loaded.variant_assumed, remark=loaded.remark
        )
        document.mark_unsaved()
        self.edit_new(document)

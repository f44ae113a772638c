"""Goes to another level, level set or mode, and asks first where work would be lost."""

from collections.abc import Callable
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
from editor.workspace.editing.session import Session
from editor.workspace.gallery.gallery import Gallery, LevelSet, level_set_of_pack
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

    def pack_on_show(self) -> Pack:
        """Returns the gallery's pack, or else the levels that it shows, or else the one level."""
        gallery, packing = self._gallery, self._gallery.packing
        if isinstance(self.subject, Document) and self.subject.pack:
            return self.subject.pack.on_screen
        if self.screen.about != "level set" or not (packing.chosen or gallery.shown_indices):
            title = self.subject.title
            return Pack((replace(self.subject.level, name=title),), title)
        entries = gallery.level_set.entries
        levels = tuple(
            entries[index].named_level for index in packing.chosen or gallery.shown_indices
        )
        pack = packing.file.pack if packing.file else Pack(())
        return replace(pack, levels=levels, name=packing.name or gallery.level_set.title)

    def edit(self, document: Document) -> None:
        self._session.add(document)
        if self.screen.about != "tab" or document.remark or document.variant_assumed:
            self._shell.switch("edit")

    def open_selected(self) -> None:
        """Opens the gallery's selected level in a tab."""
        try:
            document = self._gallery.document_for_selected()
        except InputError as error:
            self._shell.show(MessageDialog("Can't open the level", sentence(error)))
        else:
            self._session.add(document)
            self._shell.switch("edit")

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

    def show_tab(self, document: Document) -> None:
        self._session.document = document
        if self.screen.about != "tab":
            self._shell.switch("edit")

    def show_level_set(self, level_set: LevelSet) -> None:
        self.confirm_leaving_set(partial(self.replace_level_set, level_set))

    def replace_level_set(self, level_set: LevelSet) -> None:
        self._gallery.show(level_set)
        self._shell.switch("gallery")

    def confirm_leaving_set(self, then: Action) -> None:
        """Calls `then`, but asks first if the gallery has unsaved levels or an unsaved pack."""
        self._gallery.check_pack_file()
        unsaved, packing = self._gallery.unsaved, self._gallery.packing
        if not (unsaved or packing.modified):
            then()
            return

        def go_back() -> None:
            self._gallery.filter = "all"
            self._shell.switch("gallery")

        if not unsaved:
            title = f"Discard the changes to {self._gallery.level_set.title}?"
            text = "The pack's name or its list of levels has changed, and is not saved."
            if not packing.file:
                title, text = "Discard the new pack?", "It is not saved."
            elif packing.orphaned:
                title = f"Discard {self._gallery.level_set.title}?"
                text = "Its file is gone or can't be read, so this may be the only copy."
            choices = [Choice("Discard", then), Choice("Back to the pack", go_back)]
            self._shell.show(MessageDialog(title, text, choices))
            return
        count = counted(len(unsaved), f"{self._gallery.level_set.title.lower()} level")
        text = "What is in the gallery has not all been saved to files."
        choices = [Choice("Discard", then), Choice("Back to them", go_back)]
        self._shell.show(MessageDialog(f"Discard {count}?", text, choices))

    def show_file(self, loaded: Loaded, path: Path) -> None:
        if loaded.pack:
            self.show_level_set(level_set_of_pack(loaded, path))
        else:
            self.show_levels(path.name, sourced_levels(loaded, str(path)))

    def show_levels(self, title: str, entries: list[SourcedLevel], fileless: bool = False) -> None:
        first = entries[0]
        assumed = f"The file names no variant: assumed {first.level.variant.described}. "
        remark = assumed + first.remark if first.variant_assumed else first.remark
        self.show_level_set(LevelSet(title, tuple(entries), remark, fileless))

    def open_unsaved(self, loaded: Loaded, title: str) -> None:
        """Opens levels that have no file."""
        if loaded.is_set:
            self.show_levels(title, sourced_levels(loaded, ""), fileless=True)
            return
        document = Document(
            loaded.level, variant_assumed=loaded.variant_assumed, remark=loaded.remark
        )
        document.mark_unsaved()
        self.edit(document)

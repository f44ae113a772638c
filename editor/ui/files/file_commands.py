"""Implements New, Open, Save, Close and Quit, which ask before any work is lost."""

import contextlib
import os
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from editor.formats.files import text_of
from editor.formats.loaded import Loaded
from editor.formats.routes.cells import BackwardsRoute
from editor.game.errors import InputError
from editor.game.level import blank_level
from editor.game.variants import Variant
from editor.game.words import counted, file_stem, unused_name
from editor.resources import resource_folder
from editor.solvers.solver import Solver
from editor.ui.common.context import Context
from editor.ui.common.file_dialogs import FolderDialog, OpenDialog, SaveDialog
from editor.ui.common.variant_dialog import VariantDialog
from editor.ui.common.waiting import wait_for
from editor.ui.files.pack_commands import documents_in
from editor.ui.kit.commands import Action, Command, Commands
from editor.ui.kit.finder import FinderDialog
from editor.ui.kit.message import Choice, MessageDialog, sentence
from editor.workspace.editing.document import Document
from editor.workspace.editing.pack_document import PackDocument
from editor.workspace.editing.session import AnyTab, open_file
from editor.workspace.editing.watcher import file_stamp, note_own_write
from editor.workspace.gallery.gallery import LevelSet, read_folder
from editor.workspace.viewing.route_import import solver_from_text


class FileCommands:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._session, self._shell = context.session, context.shell

    def commands(self) -> list[Command]:
        session, show = self._session, self._shell.show
        command = partial(Command, while_typing=True)
        examples, with_tab = resource_folder("levels"), self._context.navigator.with_tab
        suffixes = tuple(suffix for plugin in self._context.plugins for suffix in plugin.suffixes)

        def on_a_tab() -> bool:
            return self._context.navigator.screen.about != "level set"

        return [
            command("file.new", "New level…", self._ask_new, ("Ctrl+N",)),
            command(
                "file.open",
                "Open…",
                lambda: show(OpenDialog(session.folder, self.open, suffixes)),
                ("Ctrl+O",),
            ),
            command(
                "file.recent",
                "Open a recent file…",
                self._ask_recent,
                enabled=lambda: self._context.settings.recent_files,
            ),
            command(
                "file.folder",
                "Open a folder…",
                lambda: show(FolderDialog("Open a folder", session.folder, self.open)),
            ),
            command(
                "file.examples", "Open an example…", lambda: show(OpenDialog(examples, self.open))
            ),
            command("file.save", "Save", with_tab(lambda: self._save(session.tab)), ("Ctrl+S",)),
            command(
                "file.save_as",
                "Save as…",
                with_tab(lambda: self._save_as(session.tab)),
                ("Ctrl+Shift+S",),
            ),
            command("file.duplicate", "Duplicate the level", self._duplicate, ("Ctrl+D",)),
            command(
                "file.reload",
                "Reload from disk",
                self._reload,
                enabled=lambda: on_a_tab() and session.tab.is_followed,
            ),
            command(
                "file.close",
                "Close",
                lambda: self.close(session.tab),
                ("Ctrl+W",),
                enabled=on_a_tab,
            ),
            command(
                "file.close_others",
                "Close others",
                lambda: self.close(*(tab for tab in session.tabs if tab is not session.tab)),
                enabled=lambda: on_a_tab() and len(session.tabs) > 1,
            ),
            command("file.close_all", "Close all", lambda: self.close(*session.tabs)),
            command("quit", "Quit", self.quit, ("Ctrl+Q",)),
        ]

    def _ask_recent(self) -> None:
        recent = Commands(lambda: self._shell.mode, settle=lambda: None)
        recent.add(self._recent)
        self._shell.show(FinderDialog(recent, recent.run, "recent file"))

    def _recent(self) -> list[Command]:
        """Lists the recent files that exist. The others are kept, as their drive may return."""
        paths = map(Path, filter(os.path.exists, self._context.settings.recent_files))
        return [
            Command(
                f"recent.{index}",
                f"{path.name} ({path.parent.name})",
                partial(self.open, path),
            )
            for index, path in enumerate(paths)
        ]

    def open(self, path: Path, dropped_on: PackDocument | None = None) -> None:
        """Opens a level, a pack, a level set, a route or a feature's file in the mode for it.

        Levels that are dropped on a pack are copied into it. Another pack gets its own tab.
        """
        context = self._context
        if any(plugin.open(path) for plugin in context.plugins):
            return
        if os.path.isdir(path):
            wait_for(
                context, f"Reading {path.name}", context.navigator.show_level_set, read_folder, path
            )
            return
        try:
            context.navigator.watch(self._route_in(path))
            return
        except BackwardsRoute as error:
            self._shell.show(MessageDialog(f"Can't follow {path.name}", sentence(error)))
            return
        except InputError:
            pass  # It may be a level.
        try:
            opened = open_file(path)
        except InputError as error:
            self._shell.show(MessageDialog(f"Can't open {path.name}", self._refusal(path, error)))
            return
        if (pack := dropped_on) and pack in self._session.tabs:
            if isinstance(opened, Loaded):
                context.navigator.add_to_pack(pack, documents_in(opened, path))
                return
            if isinstance(opened, Document):
                opened.commit_own(replace(opened.own, name=opened.title), "name")
                context.navigator.add_to_pack(pack, [opened])
                return
        context.settings.note_opened(path.absolute())
        if isinstance(opened, PackDocument):
            context.navigator.edit_pack(opened)
        elif isinstance(opened, Document):
            context.navigator.edit(opened)
        else:
            context.navigator.show_file(opened, path)

    def _route_in(self, path: Path) -> Solver:
        """Reads the file as a route or a search through the open level. Raises InputError."""
        with text_of(path) as text:
            return solver_from_text(text, path.name, self._context.document.grid)

    def _refusal(self, path: Path, error: InputError) -> str:
        if path.suffix.lower() == ".py":
            return f"{sentence(error)}\nTo run it as a solver, use Add a solver in Solve."
        if self._shell.mode == "solve":
            try:
                self._route_in(path)
            except InputError as cause:
                return f"As a route: {cause}.\nAs a level: {error}."
        return sentence(error)

    def _save(self, document: AnyTab, then: Action = lambda: None, agreed: object = None) -> None:
        """Saves in place, but asks first if another program has changed the file.

        The user has `agreed` to lose the file with this stamp, but not a still later one.
        """
        save_as = partial(self._save_as, document, then)
        if not (path := document.path):
            save_as()
        elif (stamp := file_stamp(path)) != agreed and document.changed_on_disk():
            text = "It has changed outside this tab since you opened it. Overwriting loses that."
            overwrite = Choice("Overwrite", partial(self._save, document, then, stamp))
            choices = [overwrite, Choice("Cancel"), Choice("Save as…", save_as)]
            self._shell.show(MessageDialog(f"{path.name} has changed on disk", text, choices))
        else:
            try:
                self._write(document, then, path)
            except InputError as error:
                comfort = f"Your {document.noun} is still open, and no file was changed."
                text = f"{sentence(error)} {comfort}"
                choices = [Choice("Cancel"), Choice("Save elsewhere…", save_as)]
                self._shell.show(MessageDialog(f"Can't save {path.name}", text, choices))

    def close(self, *documents: AnyTab) -> None:
        """Closes no tab until each unsaved one has been asked about, so Cancel loses nothing."""

        def close() -> None:
            for document in documents:
                self._close_at_once(document)

        self._ask_to_save(documents, close)

    def _close_at_once(self, tab: AnyTab) -> None:
        self._session.close(tab)
        if self._context.gallery.level_set.pack is tab:
            self._context.gallery.show(LevelSet("", ()))

    def quit(self) -> None:
        """Asks about unsaved work, then quits. Cmd+Q fires twice, so older questions close."""
        self._shell.dismiss_messages()
        finish = partial(self._context.navigator.confirm_leaving_set, self._shell.quit)
        self._ask_to_save(tuple(self._session.tabs), finish)

    def _duplicate(self) -> None:
        navigator = self._context.navigator
        if pack := navigator.pack:
            navigator.add_to_pack(pack, [pack.document])
            return
        title = navigator.subject.title
        taken = {title, *(document.title for document in self._session.documents)}
        copy = Document(replace(navigator.own_level, name=unused_name(title, taken)))
        copy.mark_unsaved()
        copy.lesson_due = False
        navigator.edit(copy)

    def _reload(self) -> None:
        try:
            self._session.tab.reload()
            self._shell.notify("Reloaded. Undo brings back what was here.")
        except InputError as error:
            self._shell.show(MessageDialog("Can't reload", sentence(error)))

    def _ask_to_save(self, documents: Sequence[AnyTab], then: Action) -> None:
        """Asks about each unsaved document in turn, and calls `then` unless the user cancels."""
        unsaved = [document for document in documents if document.needs_saving()]
        if not unsaved:
            then()
            return
        document, go_on = unsaved[0], partial(self._ask_to_save, unsaved[1:], then)
        self._context.navigator.show_tab(document)
        save = Choice("Save", partial(self._save, document, go_on))
        choices = [Choice("Don't save", go_on), Choice("Cancel"), save]
        text = "It has changes that will be lost if you don't save them."
        self._shell.show(MessageDialog(f"Save “{document.title}”?", text, choices))

    def _ask_new(self) -> None:
        def create(variant: Variant) -> None:
            self._context.navigator.edit_new(Document(blank_level(variant)))
            self._shell.switch("edit")

        start = self._session.document.level.variant
        self._shell.show(
            VariantDialog("New level", "Create", start, self._context.settings, create)
        )

    def _save_as(self, document: AnyTab, then: Action = lambda: None) -> None:
        name, folder, show = file_stem(document.title), self._session.folder, self._shell.show
        if document.path:
            name = document.path.stem
        elif document.source == folder / f"{name}.json":
            name += "-edited"  # Never suggest replacing the file that it was imported from.
        write = partial(self._write, document, then)
        show(SaveDialog(f"Save the {document.noun}", folder, f"{name}.json", write, show))

    def _write(self, document: AnyTab, then: Action, path: Path) -> None:
        """Writes the document, then calls `then`. Raises InputError if the write fails."""
        document.save(path)
        for tab in list(self._session.tabs):  # Save as may have replaced another tab's file.
            if (
                tab is not document
                and tab.path
                and tab.has_same_source(document)
                and not tab.modified
            ):
                self._close_at_once(tab)
        note_own_write(self._session.tabs, path)
        with contextlib.suppress(InputError):  # If this fails, the gallery stays as it is.
            self._context.gallery.read_again(path)
        self._context.settings.note_opened(path)
        if isinstance(document, PackDocument):
            self._shell.notify(f"Saved {counted(len(document.documents), 'level')} in {path}")
        else:
            self._shell.notify(f"Saved {path}")
        then()

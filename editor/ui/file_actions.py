"""New, open, save, close and quit, with a question before anything unsaved is lost."""

import re
from functools import partial
from pathlib import Path

from editor.game.errors import InputError
from editor.game.level import blank_level
from editor.game.variants import Variant
from editor.resources import resource_folder
from editor.ui.commands import Action, Command
from editor.ui.dialogs.browser import OpenDialog, SaveDialog
from editor.ui.dialogs.message import Choice, MessageDialog
from editor.ui.dialogs.variant import VariantDialog
from editor.ui.shell import Shell
from editor.workspace.document import Document
from editor.workspace.session import Session, open_document


def _nothing() -> None:
    pass


class FileActions:
    def __init__(self, session: Session, shell: Shell) -> None:
        self._session = session
        self._shell = shell
        self._question: MessageDialog | None = None

    def commands(self) -> list[Command]:
        command = partial(Command, while_typing=True)
        examples = resource_folder("levels")
        return [
            command("file.new", "New level…", self._ask_new, ("Ctrl+N",)),
            command("file.open", "Open…", lambda: self._ask_open(self._folder()), ("Ctrl+O",)),
            command("file.examples", "Open an example…", lambda: self._ask_open(examples)),
            command("file.save", "Save", lambda: self.save(self._session.document), ("Ctrl+S",)),
            command(
                "file.save_as",
                "Save as…",
                lambda: self._save_as(self._session.document),
                ("Ctrl+Shift+S",),
            ),
            command("file.close", "Close", lambda: self.close(self._session.document), ("Ctrl+W",)),
            command("quit", "Quit", self.quit, ("Ctrl+Q",)),
        ]

    def open(self, path: Path) -> None:
        try:
            self._session.add(open_document(path))
        except InputError as error:
            self._shell.show(MessageDialog(f"Can't open {path.name}", _sentence(error)))

    def save(self, document: Document, then: Action = _nothing) -> None:
        if document.path:
            self._write(document, then, document.path)
        else:
            self._save_as(document, then)

    def close(self, document: Document) -> None:
        self._guard(document, lambda: self._session.close(document))

    def quit(self) -> None:
        if not self._question or self._question.closed:
            self._guard_all(list(self._session.documents), self._shell.quit)

    def _guard_all(self, documents: list[Document], then: Action) -> None:
        unsaved = [document for document in documents if document.modified]
        if unsaved:
            self._guard(unsaved[0], lambda: self._guard_all(unsaved[1:], then))
        else:
            then()

    def _guard(self, document: Document, then: Action) -> None:
        if not document.modified:
            then()
            return
        self._session.document = document
        self._question = MessageDialog(
            f"Save “{document.title}”?",
            "It has changes that will be lost if you don't save them.",
            [
                Choice("Don't save", then),
                Choice("Cancel"),
                Choice("Save", lambda: self.save(document, then)),
            ],
        )
        self._shell.show(self._question)

    def _folder(self) -> Path:
        """Beside the newest level that the user opened."""
        documents = [self._session.document, *reversed(self._session.documents)]
        folders = (each.source.parent for each in documents if each.source)
        shipped = resource_folder("levels")
        return next((f for f in folders if not f.is_relative_to(shipped)), Path())

    def _ask_new(self) -> None:
        def create(variant: Variant) -> None:
            self._session.add(Document(blank_level(variant)))
            self._shell.switch("edit")

        self._shell.show(
            VariantDialog("New level", "Create", self._session.document.level.variant, create)
        )

    def _ask_open(self, folder: Path) -> None:
        self._shell.show(OpenDialog(folder, self.open))

    def _save_as(self, document: Document, then: Action = _nothing) -> None:
        name = document.path.name if document.path else f"{file_stem(document.title)}.json"
        write = partial(self._write, document, then)
        self._shell.show(SaveDialog(self._folder(), name, write, self._shell.show))

    def _write(self, document: Document, then: Action, path: Path) -> None:
        try:
            document.save(path)
        except InputError as error:
            elsewhere = Choice("Save elsewhere…", lambda: self._save_as(document, then))
            text = f"{_sentence(error)} Your level is still open, and no file was changed."
            self._shell.show(
                MessageDialog(f"Can't save {path.name}", text, [Choice("Cancel"), elsewhere])
            )
        else:
            self._shell.notify(f"Saved {path}")
            then()


def file_stem(title: str) -> str:
    return re.sub(r"\W+", "-", title.lower()).strip("-")[:60] or "level"


def _sentence(error: Exception) -> str:
    text = str(error)
    return f"{text[:1].upper()}{text[1:]}."

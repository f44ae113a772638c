"""Asks where to export to, makes the file in a worker, and says how that went."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from editor.formats import files
from editor.game.errors import InputError
from editor.game.words import file_stem
from editor.ui.common.context import Context
from editor.ui.common.file_dialogs import SaveDialog
from editor.ui.common.waiting import wait_for
from editor.ui.kit.message import MessageDialog, sentence
from editor.workspace.editing.watcher import note_own_write
from editor.workspace.jobs.worker import Task


class Exporter:
    def __init__(self, context: Context, contents: str = "") -> None:
        """`contents` says what the file will hold, such as "5 levels"."""
        self._context, self._contents = context, contents

    def ask(self, suffix: str, chosen: Callable[[Path], object], title: str = "") -> SaveDialog:
        context, show = self._context, self._context.shell.show

        def unless_open(path: Path) -> None:
            if any(tab.path and files.is_same(path, tab.path) for tab in context.session.tabs):
                raise InputError("it is the file of an open level or pack; choose another name")
            chosen(path)

        name = file_stem(title or context.navigator.subject.title) + suffix
        heading = f"Export {self._contents}".strip()
        show(dialog := SaveDialog(heading, context.session.folder, name, unless_open, show))
        return dialog

    def write(self, path: Path, data: bytes, advice: str = "") -> None:
        files.write(path, data)
        self.announce(path, advice)

    def announce(self, path: Path, advice: str = "") -> None:
        note_own_write(self._context.session.tabs, path)
        what = f"{self._contents} to {path}" if self._contents else path
        self._context.shell.notify(f"Exported {what}{advice}")

    def make(self, task: Task, suffix: str, title: str = "", advice: str = "") -> None:
        """Runs a task that returns a file's bytes, alone or with a list of their flaws."""

        def store(path: Path, made: bytes | tuple[bytes, list[str]]) -> None:
            data, flaws = made if isinstance(made, tuple) else (made, [])
            try:
                self.write(path, data, advice)
            except InputError as error:
                dialog.reopen(error)
                self._context.shell.show(dialog)
                return
            if flaws:
                text = "\n".join(map(sentence, flaws))
                self._context.shell.show(MessageDialog(f"Exported {path.name}, with gaps", text))

        def draw(path: Path) -> None:
            done = partial(store, path)
            wait_for(self._context, f"Making {path.name}", done, task.function, *task.arguments)

        dialog = self.ask(suffix, draw, title)

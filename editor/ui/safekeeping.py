"""The window's side of never losing work: recovery, and files that others change."""

from editor.game.words import counted
from editor.ui.context import Context
from editor.ui.dialogs.message import Choice, MessageDialog
from editor.workspace.document import Document
from editor.workspace.recovery import Recovery
from editor.workspace.watcher import Watcher


class Safekeeping:
    def __init__(self, context: Context, recovery: Recovery) -> None:
        self._context = context
        self._recovery = recovery
        self._watcher = Watcher()
        self._offer()

    def _offer(self) -> None:
        documents, unreadable = self._recovery.claim()
        shell = self._context.shell
        for path in unreadable:
            shell.notify(f"A recovery file can't be read by this version, and was kept: {path}")
        if not documents:
            self._recovery.drop_claimed()
            return
        titles = "".join(f"\n•  {document.title[:80]}" for document in documents)
        choices = [
            Choice("Discard", self._recovery.drop_claimed),
            Choice("Later"),
            Choice("Restore", lambda: self._restore(documents)),
        ]
        text = f"The editor stopped with {counted(len(documents), 'level')} unsaved:{titles}"
        shell.show(MessageDialog("Restore unsaved work?", text, choices))

    def _restore(self, documents: list[Document]) -> None:
        session = self._context.session
        for document in documents:
            session.add(document)
            for twin in list(session.documents):
                if twin.source and twin.source == document.source and not twin.modified:
                    session.close(twin)
        if self.write():
            self._recovery.drop_claimed()

    def before_closing(self) -> None:
        if dialog := self._context.shell.dialog:
            dialog.keep_typing()
        self.write()

    def write(self) -> bool:
        return self._recovery.write(self._context.session.documents)

    def update(self, elapsed: float) -> None:
        documents, shell = self._context.session.documents, self._context.shell
        self._recovery.update(elapsed, documents)
        if self._recovery.problem and not shell.notice:
            shell.notify(self._recovery.problem)
        for notice in self._watcher.update(elapsed, [] if shell.dialog else documents):
            shell.notify(notice)

    def close(self) -> None:
        """However the window ends. Only a quit that the user saw through leaves nothing."""
        if self._context.shell.running:
            self.before_closing()
        else:
            self._recovery.discard()

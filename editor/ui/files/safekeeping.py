"""The window's side of never losing work: recovery, and files that others change."""

from editor.game.words import counted
from editor.ui.common.context import Context
from editor.ui.kit.message import Choice, MessageDialog
from editor.workspace.editing.recovery import Leftovers, Recovery
from editor.workspace.editing.session import remember_tabs
from editor.workspace.editing.watcher import DocumentWatcher
from editor.workspace.gallery.gallery import recovered_level_set
from editor.workspace.gallery.pack_watcher import PackWatcher

_SECONDS_BETWEEN_CHECKS = 1
_SECONDS_BETWEEN_WRITES = 0.75


class Safekeeping:
    def __init__(self, context: Context, recovery: Recovery) -> None:
        self._context = context
        self._recovery = recovery
        self._document_watcher, self._pack_watcher = DocumentWatcher(), PackWatcher(context.gallery)
        self._until_check = 0.0
        self._wait = 0.0
        self._offer(recovery.claim())

    def _offer(self, left: Leftovers) -> None:
        shell = self._context.shell
        for path in left.unreadable:
            shell.notify(f"A recovery file can't be read by this version, and was kept: {path}")
        if not (count := len(left.documents) + len(left.batch)):
            self._recovery.drop_claimed()
            return
        titles = [document.title[:80] for document in left.documents]
        if left.pack:
            titles.append(f"The pack {left.pack.name[:80]}".strip())
        elif left.batch:
            titles.append(f"{counted(len(left.batch), 'level')} in the gallery")
        choices = [
            Choice("Discard", self._recovery.drop_claimed),
            Choice("Later"),
            Choice("Restore", lambda: self._restore(left)),
        ]
        text = "\n•  ".join(
            [f"The editor stopped with {counted(count, 'level')} unsaved:", *titles]
        )
        shell.show(MessageDialog("Restore unsaved work?", text, choices))

    def _restore(self, left: Leftovers) -> None:
        session = self._context.session
        for document in left.documents:
            session.add(document)
            for twin in list(session.documents):
                if twin.shares_place_with(document) and not twin.modified:
                    session.close(twin)
        if left.batch:
            self._context.navigator.show_level_set(recovered_level_set(left.batch, left.pack))
            self._context.gallery.check_pack_file()
        if self.write():
            self._recovery.drop_claimed()

    def before_closing(self) -> None:
        if dialog := self._context.shell.dialog:
            dialog.window_closing()
        self.write()

    def write(self) -> bool:
        return self._recovery.write(
            self._context.session.documents, *self._context.gallery.to_recover
        )

    def update(self, elapsed: float) -> None:
        documents, shell = self._context.session.documents, self._context.shell
        self._wait -= elapsed
        if self._wait <= 0:
            self._wait = _SECONDS_BETWEEN_WRITES
            self.write()
            remember_tabs(self._context.session, self._context.settings)
        if self._recovery.problem and not shell.notice:
            shell.notify(self._recovery.problem)
        self._until_check -= elapsed
        if self._until_check <= 0 and not shell.dialog:
            self._until_check = _SECONDS_BETWEEN_CHECKS
            for notice in (*self._document_watcher.check(documents), *self._pack_watcher.check()):
                shell.notify(notice)

    def close(self) -> None:
        """However the window ends. Only a quit that the user saw through leaves nothing."""
        remember_tabs(self._context.session, self._context.settings)
        if self._context.shell.running:
            self.before_closing()
        else:
            self._recovery.discard()

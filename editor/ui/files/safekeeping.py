"""Writes and restores the recovery file, and notices files that other programs change."""

from editor.game.words import counted
from editor.ui.common.context import Context
from editor.ui.kit.message import Choice, MessageDialog
from editor.workspace.editing.pack_document import PackDocument
from editor.workspace.editing.recovery import Leftovers, Recovery
from editor.workspace.editing.session import remember_tabs
from editor.workspace.editing.watcher import DocumentWatcher
from editor.workspace.gallery.gallery import LevelSet

_SECONDS_BETWEEN_CHECKS = 1
_SECONDS_BETWEEN_WRITES = 0.75


class Safekeeping:
    def __init__(self, context: Context, recovery: Recovery) -> None:
        self._context = context
        self._recovery = recovery
        self._watcher = DocumentWatcher()
        self._until_check = 0.0
        self._until_write = 0.0
        self._settings_problem = ""
        self._offer(recovery.claim())

    def _offer(self, left: Leftovers) -> None:
        shell = self._context.shell
        for path in left.unreadable:
            shell.notify(f"A recovery file can't be read by this version, and was kept: {path}")
        if not (left.documents or left.batch):
            self._recovery.drop_claimed()
            return
        count, titles = len(left.batch), []
        for tab in left.documents:
            is_pack = isinstance(tab, PackDocument)
            count += len(tab.documents) if isinstance(tab, PackDocument) else 1
            titles.append(f"{tab.title[:80]} (a pack)" if is_pack else tab.title[:80])
        if left.batch:
            titles.append(f"{counted(len(left.batch), 'level')} in the gallery")
        choices = [
            Choice("Discard", self._recovery.drop_claimed),
            Choice("Later"),
            Choice("Restore", lambda: self._restore(left)),
        ]
        heading = f"The editor stopped with {counted(count, 'level')} unsaved:"
        text = "\n•  ".join([heading, *titles])
        shell.show(MessageDialog("Restore unsaved work?", text, choices))

    def _restore(self, left: Leftovers) -> None:
        session = self._context.session
        for document in left.documents:
            session.add(document)
            for twin in list(session.tabs):
                if twin.has_same_source(document) and not twin.modified:
                    session.close(twin)
        if left.batch:
            recovered = LevelSet("Recovered", tuple(left.batch), fileless=True)
            self._context.navigator.show_level_set(recovered)
        self._write()
        if self._recovery.wait():
            self._recovery.drop_claimed()

    def before_closing(self) -> None:
        for dialog in reversed(self._context.shell.dialogs):
            dialog.window_closing()
        self._write()
        self._recovery.wait()

    def _write(self) -> None:
        self._recovery.write(self._context.session.tabs, self._context.gallery.unsaved)

    def update(self, elapsed: float) -> None:
        documents, shell = self._context.session.tabs, self._context.shell
        self._until_write -= elapsed
        if self._until_write <= 0 and not self._recovery.writing:
            self._until_write = _SECONDS_BETWEEN_WRITES
            self._write()
            remember_tabs(self._context.session, self._context.settings)
        if self._recovery.problem and not shell.notice:
            shell.notify(self._recovery.problem)
        self._report_settings()
        self._until_check -= elapsed
        if self._until_check <= 0 and not shell.dialog:
            self._until_check = _SECONDS_BETWEEN_CHECKS
            for notice in self._watcher.check(documents):
                shell.notify(notice)

    def _report_settings(self) -> None:
        """Says once that the settings can't be saved, when there is nothing else to say."""
        shell, problem = self._context.shell, self._context.settings.problem
        if problem != self._settings_problem and not shell.notice:
            self._settings_problem = problem
            shell.notify(problem)

    def close(self) -> None:
        """Stores the open tabs, and keeps the recovery file unless the user chose to quit."""
        remember_tabs(self._context.session, self._context.settings)
        if self._context.shell.running:
            self.before_closing()
        else:
            self._recovery.discard()

"""What the window as a whole is doing: its mode, its dialogs, its last notice."""

from editor.ui.dialogs.base import Dialog
from editor.ui.dialogs.message import MessageDialog

_NOTICE_SECONDS = 5


class Shell:
    def __init__(self) -> None:
        self.mode = "edit"
        self.running = True
        self.presenting = False
        self.notice = ""
        self._notice_left = 0.0
        self._dialogs: list[Dialog] = []

    @property
    def dialog(self) -> Dialog | None:
        """The topmost one."""
        self._dialogs = [dialog for dialog in self._dialogs if not dialog.closed]
        return self._dialogs[-1] if self._dialogs else None

    def show(self, dialog: Dialog) -> None:
        self._dialogs.append(dialog)

    def dismiss_messages(self) -> None:
        """As Esc would, so that none of their choices is taken."""
        while isinstance(self.dialog, MessageDialog):
            self.dialog.close()

    def notify(self, text: str) -> None:
        self.notice, self._notice_left = text, _NOTICE_SECONDS

    def switch(self, mode: str) -> None:
        self.mode = mode

    def back_out(self) -> None:
        if self.presenting:
            self.presenting = False
        else:
            self.mode = "edit"

    def quit(self) -> None:
        self.running = False

    def update(self, elapsed: float) -> None:
        self._notice_left -= elapsed
        if self._notice_left <= 0:
            self.notice = ""

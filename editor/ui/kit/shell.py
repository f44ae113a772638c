"""Holds the state of the window as a whole: its mode, its dialogs and its last notice."""

from collections.abc import Sequence
from functools import partial

from editor.ui.kit.commands import Action
from editor.ui.kit.dialog import Dialog
from editor.ui.kit.message import Choice, MessageDialog

_NOTICE_SECONDS = 5


class Shell:
    def __init__(self, modes: Sequence[str]) -> None:
        self.modes = modes
        self.mode = modes[0]
        self.running = True
        self.presenting = False
        self.notice = ""
        self._notice_left = 0.0
        self._dialogs: list[Dialog] = []
        self._deferred: list[Action] = []

    @property
    def dialogs(self) -> list[Dialog]:
        """Returns the open dialogs and menus, with the topmost last."""
        self._dialogs = [dialog for dialog in self._dialogs if not dialog.closed]
        return self._dialogs.copy()

    @property
    def dialog(self) -> Dialog | None:
        return next(reversed(self.dialogs), None)

    def show(self, dialog: Dialog) -> None:
        dialog.ask_to_discard = partial(self._ask_to_discard, dialog.close)
        self._dialogs.append(dialog)

    def _ask_to_discard(self, discard: Action) -> None:
        choices = [Choice("Discard", discard), Choice("Keep writing")]
        self.show(MessageDialog("Discard what you typed?", "Undo can't bring it back.", choices))

    def confirm_dropping_words(self, then: Action) -> None:
        """Calls `then`, once the user has agreed to lose any words typed in an open dialog."""
        holder = next((dialog for dialog in self.dialogs if dialog.typed_words), None)

        def discard(dialog: Dialog) -> None:
            dialog.close()
            self.confirm_dropping_words(then)

        if holder:
            self._ask_to_discard(partial(discard, holder))
        else:
            then()

    def dismiss_messages(self) -> None:
        """Closes the messages on top as Esc would, so that none of their choices is taken."""
        while isinstance(self.dialog, MessageDialog):
            self.dialog.close()

    def defer(self, action: Action) -> None:
        """Runs the action later in this frame, once the mode on screen has been updated."""
        self._deferred.append(action)

    def run_deferred(self) -> None:
        actions, self._deferred = self._deferred, []
        for action in actions:
            action()

    def notify(self, text: str) -> None:
        self.notice, self._notice_left = text, _NOTICE_SECONDS

    def switch(self, mode: str) -> None:
        self.mode = mode

    def back_out(self) -> None:
        if self.presenting:
            self.presenting = False
        else:
            self.mode = self.modes[0]

    def quit(self) -> None:
        self.running = False

    def update(self, elapsed: float) -> None:
        self._notice_left -= elapsed
        if self._notice_left <= 0:
            self.notice = ""

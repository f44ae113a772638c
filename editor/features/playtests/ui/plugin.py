"""Takes in results in any mode, and keeps an invitation going while the user does other things."""

from pathlib import Path

from editor.features.playtests import chat_exports
from editor.features.playtests.results_files import leads_to_results
from editor.features.playtests.ui.pasting import paste_results
from editor.features.playtests.ui.state import ResultsState
from editor.ui.common.context import Context
from editor.ui.common.plugin import Plugin, StatusButton
from editor.ui.kit.commands import Command


class Playtests(Plugin):
    suffixes = chat_exports.SUFFIXES

    def __init__(self, context: Context) -> None:
        self._context, self._shell = context, context.shell
        self._loader = context.shared(ResultsState).loader

    def commands(self) -> list[Command]:
        from editor.features.playtests.ui.inviting import invitation_commands
        from editor.features.playtests.ui.packs import pack_commands

        return [*pack_commands(self._context), *invitation_commands(self._context)]

    def update(self) -> None:
        self._loader.poll_invitation()
        invitation, settings = self._loader.listening, self._context.settings
        if invitation and invitation.url and settings.last_invitation != str(invitation.folder):
            settings.last_invitation = str(invitation.folder)

    def close(self) -> None:
        self._loader.stop_listening()

    def offers(self, mode: str) -> bool:
        return mode != "results" or self._loader.in_use or self._shell.mode == mode

    def open(self, path: Path) -> bool:
        among_results = self._shell.mode == "results" and bool(self._loader.waiting)
        if not leads_to_results(path, among_results):
            return False
        self._loader.add(path, self._shell.mode)
        self._shell.switch("results")
        return True

    def paste(self, text: str) -> bool:
        return paste_results(self._context, text)

    @property
    def status_button(self) -> StatusButton | None:
        if not (invitation := self._loader.listening):
            return None
        tip = f"Players on {invitation.network} can open {invitation.url}"
        return StatusButton("Players can join · Stop", tip, self._loader.stop_listening)

"""Asks before anything listens on the network, and then serves the levels on show."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from editor.features.playtests.formats.page import level_title
from editor.features.playtests.live.addresses import own_addresses
from editor.features.playtests.live.invitation import Invitation
from editor.features.playtests.ui.state import ResultsState
from editor.formats.loaded import Pack
from editor.game.errors import InputError
from editor.game.words import counted
from editor.ui.common.context import Context
from editor.ui.kit.column import Column
from editor.ui.kit.commands import Command
from editor.ui.kit.controls import Controls
from editor.ui.kit.dialog import Dialog, draw_buttons, draw_frame
from editor.ui.kit.message import MessageDialog, sentence

_THIS_COMPUTER = "127.0.0.1"
_MOST_ADDRESSES = 4


def invitation_commands(context: Context) -> list[Command]:
    results = context.shared(ResultsState).loader
    return [
        Command("invite", "Invite players…", partial(offer_invitation, context)),
        Command(
            "invite.stop",
            "Stop inviting",
            results.stop_listening,
            enabled=lambda: results.listening,
        ),
    ]


def offer_invitation(context: Context) -> None:
    pack = context.navigator.pack_on_show()
    named = (replace(level, name=level_title(level, at)) for at, level in enumerate(pack.levels))
    if playable := tuple(level for level in named if level.grid.has_one_player):
        left_out = len(pack.levels) - len(playable)
        context.shell.show(_InviteDialog(context, replace(pack, levels=playable), left_out))
    else:
        context.shell.notify("To be played, a level needs exactly one player.")


class _InviteDialog(Dialog):
    def __init__(self, context: Context, pack: Pack, left_out: int) -> None:
        self._context, self._pack, self._left_out = context, pack, left_out
        self._addresses = [*own_addresses()[:_MOST_ADDRESSES], _THIS_COMPUTER]
        self._address = self._addresses[0]
        self._keeps_results = True

    def press(self, chord: str) -> None:
        if chord in ("Up", "Down"):
            at = self._addresses.index(self._address) + (1 if chord == "Down" else -1)
            self._address = self._addresses[at % len(self._addresses)]
        elif chord in ("PageUp", "PageDown"):
            self.close()  # A remote must be able to pass a lesson's invitation by.
        else:
            super().press(chord)

    def accept(self) -> None:
        context = self._context
        self.close()
        context.shared(ResultsState).loader.stop_listening()
        if not self._keeps_results:
            context.shared(ResultsState).loader.forget()
        try:
            context.shared(ResultsState).loader.follow(
                Invitation(self._pack, self._address), context.shell.mode
            )
        except InputError as error:
            context.shell.show(MessageDialog("Can't invite players", sentence(error)))
        else:
            context.shared(ResultsState).map = "invitation"
            context.shell.switch("results")

    def draw(self, controls: Controls) -> None:
        notes = list(self._notes())
        has_results = self._context.shared(ResultsState).loader.in_use
        height = 212 + 25 * (len(self._addresses) + has_results) + 18 * len(notes)
        body, row = draw_frame(controls, "Invite players", 480, height)
        column, levels = Column(controls, body), counted(len(self._pack.levels), "level")
        where = "computer" if self._address == _THIS_COMPUTER else "network"
        column.text(
            f"Anyone on this {where} who has the address can play “{self._pack.name[:60]}” "
            f"({levels}) in a browser. The editor listens until you stop it."
        )
        for note in notes:
            column.note(note)
        if has_results:
            toggle = partial(setattr, self, "_keeps_results", not self._keeps_results)
            label, tip = (
                "Count the earlier results too",
                "Clear this for a new class. No file is deleted.",
            )
            column.choice("keep", label, self._keeps_results, toggle, tip, several=True)
        column.gap()
        column.heading("Listen on")
        for address in self._addresses:
            choose = partial(setattr, self, "_address", address)
            note = "this computer alone" if address == _THIS_COMPUTER else ""
            column.choice(address, address, address == self._address, choose, note=note)
        draw_buttons(controls, row, [("Cancel", self.close), ("Invite", self.accept)])

    def _notes(self) -> Iterator[str]:
        if self._left_out:
            yield f"{counted(self._left_out, 'level')} without exactly one player will be left out."
        if self._context.shared(ResultsState).loader.listening:
            yield "The present invitation will end, and this one has a new address."
        if len(self._addresses) == 1:
            yield "This computer is on no network. Join the players' Wi-Fi first."
        if len(self._pack.levels) == 1:
            yield "To serve a whole pack, open it in the gallery first."

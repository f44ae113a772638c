"""Asks before anything listens on the network, and then serves the levels on show."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from editor.drawing.theme import Type
from editor.features.playtests.formats.page import level_title
from editor.features.playtests.live.addresses import THIS_COMPUTER, Adapter, own_adapters
from editor.features.playtests.live.invitation import Invitation
from editor.features.playtests.live.record import InvitationRecord, read_record
from editor.features.playtests.ui.state import ResultsState
from editor.formats.loaded import Pack
from editor.game.errors import InputError
from editor.game.words import counted
from editor.ui.common.context import Context
from editor.ui.kit.column import Column, Scroller
from editor.ui.kit.commands import Action, Command
from editor.ui.kit.controls import Controls
from editor.ui.kit.dialog import FRAME_HEIGHT, MARGIN, Dialog, draw_buttons, draw_frame
from editor.ui.kit.message import MessageDialog, sentence

_WIDTH, _ROW, _ADAPTERS_IN_SIGHT = 520, 25, 5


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


def _last_invitation(context: Context) -> InvitationRecord | None:
    """Returns the invitation that can be resumed, if its folder still has it."""
    folder = context.settings.last_invitation
    if not folder or context.shared(ResultsState).loader.listening:
        return None
    try:
        return read_record(Path(folder))
    except InputError as error:
        context.shell.notify(sentence(error))
        return None


def _title(pack: Pack) -> str:
    return f"“{pack.name[:60]}” ({counted(len(pack.levels), 'level')})"


class _InviteDialog(Dialog):
    def __init__(self, context: Context, pack: Pack, left_out: int) -> None:
        self._context, self._pack, self._left_out = context, pack, left_out
        self._loader, self._last = context.shared(ResultsState).loader, _last_invitation(context)
        self._adapters = [*own_adapters(), Adapter("This computer alone", THIS_COMPUTER)]
        self._addresses = [each.address for each in self._adapters]
        self._address = self._addresses[0] if len(self._addresses) <= 2 else None
        """Among several networks none is chosen, since only the user knows the players'."""
        self._keeps_results = True
        self._list = Scroller("adapters")

    def press(self, chord: str) -> None:
        if chord in ("Up", "Down"):
            at = self._addresses.index(self._address) if self._address else None
            at = 0 if at is None else (at + (1 if chord == "Down" else -1)) % len(self._addresses)
            self._address = self._addresses[at]
            self._list.reveal(at * _ROW, (at + 1) * _ROW)
        elif chord in ("PageUp", "PageDown"):
            self.close()  # A remote must be able to pass a lesson's invitation by.
        else:
            super().press(chord)

    def accept(self) -> None:
        if self._address:
            self._invite(self._pack, self._address, None)

    def _resume(self, last: InvitationRecord) -> None:
        if address := last.address if last.address in self._addresses else self._address:
            self._invite(last.pack, address, Path(self._context.settings.last_invitation))
        else:
            self._context.shell.notify("Choose the players' network first.")

    def _invite(self, pack: Pack, address: str, folder: Path | None) -> None:
        context = self._context
        self.close()
        self._loader.stop_listening()
        if not self._keeps_results:
            self._loader.forget()
        try:
            self._loader.follow(Invitation(pack, address, folder=folder), context.shell.mode)
        except InputError as error:
            context.shell.show(MessageDialog("Can't invite players", sentence(error)))
        else:
            context.shared(ResultsState).map = "invitation"
            context.shell.switch("results")

    def draw(self, controls: Controls) -> None:
        where = "computer" if self._address == THIS_COMPUTER else "network"
        text = (
            f"Anyone on this {where} who has the address can play {_title(self._pack)} "
            "in a browser. The editor listens until you stop it."
        )
        paragraphs = [(text, Type.BODY), *((note, Type.SMALL) for note in self._notes())]
        wrap, has_results = controls.painter.wrap, self._loader.in_use
        listed = _ROW * min(len(self._adapters), _ADAPTERS_IN_SIGHT)
        height = FRAME_HEIGHT + 48 + listed + _ROW * has_results
        for words, style in paragraphs:
            height += len(wrap(words, style, _WIDTH - 2 * MARGIN)) * style.line_height + 4
        body, row = draw_frame(controls, "Invite players", _WIDTH, height)
        column = Column(controls, body)
        for words, style in paragraphs:
            column.text(words, style, controls.theme.muted if style is Type.SMALL else None)
            column.gap(4)
        if has_results:
            toggle = partial(setattr, self, "_keeps_results", not self._keeps_results)
            label, tip = (
                "Count the earlier results too",
                "Clear this for a new class. No file is deleted.",
            )
            column.choice("keep", label, self._keeps_results, toggle, tip, several=True)
        column.gap()
        column.heading("Which network are the players on?")
        with self._list.column(controls, column.take(listed).inflate(16, 16), 8) as rows:
            for name, address in self._adapters:
                choose = partial(setattr, self, "_address", address)
                rows.choice(address, name, address == self._address, choose, note=address)
        buttons: list[tuple[str, Action]] = [("Cancel", self.close), ("Invite", self.accept)]
        if self._last:
            buttons.insert(1, ("Resume the last", partial(self._resume, self._last)))
        draw_buttons(controls, row, buttons, ready=self._address is not None)

    def _notes(self) -> Iterator[str]:
        if self._left_out:
            yield f"{counted(self._left_out, 'level')} without exactly one player will be left out."
        if self._loader.listening:
            yield "The present invitation will end, and this one has a new address."
        if len(self._addresses) == 1:
            yield "This computer is on no network. Join the players' Wi-Fi first."
        if len(self._pack.levels) == 1:
            yield "To serve a whole pack, open it first."
        if last := self._last:
            outcome = (
                f"at its old address on {last.address}, and open pages catch up"
                if last.address in self._addresses
                else f"at a new address, since this computer no longer has {last.address}"
            )
            yield f"Invite starts a new class. Resume serves {_title(last.pack)} again {outcome}."

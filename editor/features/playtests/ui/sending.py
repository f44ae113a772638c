"""Shows the player's results as a code to paste into a chat."""

from pygame import Rect

from editor.drawing.theme import Type
from editor.features.playtests.campaign import Campaign
from editor.features.playtests.formats import results_code
from editor.game.words import counted
from editor.ui.common.notices import card
from editor.ui.kit.clipboard import clipboard
from editor.ui.kit.column import PAD, ROW
from editor.ui.kit.commands import Action
from editor.ui.kit.controls import Controls
from editor.ui.play import panels

_CHAT_MESSAGE_LENGTH = 2000


class SendingCard:
    def __init__(self, campaign: Campaign, close: Action) -> None:
        self._campaign, self._close = campaign, close
        self._encode()

    def _encode(self) -> None:
        self._results, self._copied = self._campaign.results_so_far(), False
        self.code = results_code.write(self._results)

    def _copy(self) -> None:
        if self._results.player != self._campaign.log.results.player:
            self._encode()
        clipboard.put(self.code)
        self._copied = True

    def press(self, chord: str) -> None:
        if chord in ("Enter", "Ctrl+C") and self._results.attempts:
            self._copy()
        elif chord in ("Enter", "Esc"):
            self._close()

    def draw(self, controls: Controls, area: Rect) -> None:
        if self._results.player != self._campaign.log.results.player:
            self._encode()
        attempts, name = len(self._results.attempts), self._results.player
        box = Rect(0, 0, min(480, area.width - 2 * PAD), 300 if attempts else 130)
        box.center, buttons = area.center, [("back", "Back (Esc)", self._close)]
        with card(controls, box, controls.theme.accent) as column:
            column.text("Send your results", Type.TITLE)
            column.gap(6)
            if attempts:
                buttons.insert(0, ("copy", "Copy (Enter)", self._copy))
                column.text("Paste this code into a message to whoever gave you the game.")
                column.gap(6)
                controls.entry(
                    "results-code", column.take(100, 8), self.code, lambda _: None, lines=True
                )
                whose = "your name" if name else "no name: type one on the left if you like"
                column.note(f"It holds {counted(attempts, 'attempt')}, and {whose}.")
                if len(self.code) > _CHAT_MESSAGE_LENGTH:
                    column.note("If your chat finds it too long, send the file named below.")
                if self._copied:
                    column.text("Copied. Now paste it into your message.", colour=column.theme.good)
            else:
                column.text("There is nothing to send yet. Make a move first.")
            column.y = box.bottom - 14 - ROW
            panels.draw_buttons(column, buttons)

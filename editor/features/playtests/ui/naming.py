"""Asks whether a name that replaces another is a correction, or another player's."""

from functools import partial

from pygame import Rect

from editor.drawing.theme import Type
from editor.features.playtests.campaign import Campaign
from editor.ui.common.notices import card
from editor.ui.kit.column import PAD, ROW
from editor.ui.kit.commands import Action
from editor.ui.kit.controls import Controls
from editor.ui.play import panels


class NamingCard:
    def __init__(self, campaign: Campaign, name: str, close: Action) -> None:
        self._close, self._old, self._name = close, campaign.log.results.player, name
        self._hand_over = partial(self._answer, partial(campaign.hand_over, name))
        self._rename = partial(self._answer, partial(campaign.rename, name))
        self._is_known = campaign.log.file_of(name) is not None

    def _answer(self, action: Action) -> None:
        self._close()
        action()

    def press(self, chord: str) -> None:
        if chord == "Enter":
            self._hand_over()
        elif chord == "Esc":
            self._close()

    def draw(self, controls: Controls, area: Rect) -> None:
        box = Rect(0, 0, min(480, area.width - 2 * PAD), 170)
        box.center = area.center
        old, name = self._old or "Someone without a name", self._name or "Someone without a name"
        who = f"is {name}" if self._name else "plays without a name"
        if self._is_known:
            # A file is found by its player's name, so two players can't have the same.
            text = f"{name} has played here before. If that wasn't you, choose another name."
            buttons = [("other", "That's me (Enter)", self._hand_over)]
        else:
            text = f"{old} was playing here. Who {who}? Everyone keeps their own wins."
            buttons = [("other", "Someone else", self._hand_over), ("same", "Rename", self._rename)]
        with card(controls, box, controls.theme.accent) as column:
            column.text("Rename, or someone else?", Type.TITLE)
            column.gap(6)
            column.text(text)
            column.gap(6)
            column.note("To come back to your own game, type your name again.")
            column.y = box.bottom - 14 - ROW
            panels.draw_buttons(column, [*buttons, ("back", "Cancel (Esc)", self._close)])

"""Shows a message, or asks a question with a few answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from editor.drawing.theme import Type
from editor.ui.kit.column import Scroller
from editor.ui.kit.commands import Action
from editor.ui.kit.controls import Controls
from editor.ui.kit.dialog import FRAME_HEIGHT, MARGIN, Dialog, draw_buttons, draw_frame

_WIDTH = 480


@dataclass(frozen=True, slots=True)
class Choice:
    label: str
    action: Action | None = None


class MessageDialog(Dialog):
    """Shows a message above a row of buttons.

    Enter takes the last choice, Ctrl with a choice's initial takes that one, and Esc none.
    """

    def __init__(self, title: str, text: str, choices: Sequence[Choice] = (Choice("OK"),)) -> None:
        self.title = title
        self.text = text
        self._choices = choices
        self._scroller = Scroller("message")

    def accept(self) -> None:
        self._choose(self._choices[-1])

    def press(self, chord: str) -> None:
        named = [choice for choice in self._choices if chord == f"Ctrl+{choice.label[0]}"]
        if named:
            self._choose(named[-1])
        else:
            super().press(chord)

    def _choose(self, choice: Choice) -> None:
        self.close()
        if choice.action:
            choice.action()

    def draw(self, controls: Controls) -> None:
        lines = controls.painter.wrap(self.text, Type.BODY, _WIDTH - 2 * MARGIN)
        height = FRAME_HEIGHT + len(lines) * Type.BODY.line_height
        body, row = draw_frame(controls, self.title, _WIDTH, height)
        with self._scroller.column(controls, body, pad=0) as column:
            column.text(self.text)
        draw_buttons(controls, row, [(c.label, partial(self._choose, c)) for c in self._choices])


def sentence(cause: object) -> str:
    text = str(cause)
    return f"{text[:1].upper()}{text[1:]}."

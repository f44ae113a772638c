"""Draws messages on or below the board."""

from collections.abc import Iterator
from contextlib import contextmanager

from pygame import Rect

from editor.drawing.theme import Colour, Type
from editor.ui.kit.column import PAD, Column, cut_right
from editor.ui.kit.controls import Controls, Spot


@contextmanager
def card(controls: Controls, box: Rect, border: Colour | None = None) -> Iterator[Column]:
    controls.spot(Spot("card", box))
    controls.painter.box(box, controls.theme.panel, border or controls.theme.hovered, radius=10)
    yield Column(controls, box.inflate(-32, -28))


def draw_notice(
    controls: Controls, strip: Rect, title: str, text: str, offer: str | None = None
) -> None:
    """Says why something can't be shown. `offer` is the id of a command that might help."""
    controls.painter.box(strip, controls.theme.panel)
    column = Column(controls, strip.inflate(-2 * PAD, -8))
    row = column.take(22)
    controls.painter.text(title, row.midleft, Type.STRONG, controls.theme.accent)
    if offer:
        command = controls.commands[offer]
        controls.button("offer", cut_right(row, 140).inflate(0, 2), command.run, command.title)
    with controls.painter.clipped(strip):
        column.note(text)
    controls.spot(Spot("notice", Rect(strip.left, row.bottom, strip.width, strip.height), tip=text))

"""Work that takes a while, and the way to stop it."""

from pygame import Rect

from editor.drawing.theme import Type
from editor.ui.kit.column import Column, cut_right
from editor.ui.kit.commands import Action

SHOWN_AFTER_SECONDS = 0.4


def draw_progress(column: Column, name: str, text: str, share: float, stop: Action) -> None:
    row = column.take(26, 4)
    column.controls.button(name, cut_right(row, 52), stop, "Stop")
    at = row.left, row.top + 7
    column.painter.text(text, at, Type.SMALL, column.theme.muted, width=row.width)
    column.painter.bar(Rect(row.left, row.bottom - 6, row.width, 4), share, column.theme.accent)

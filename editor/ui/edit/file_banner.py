"""The most urgent thing to say about how the level relates to its file."""

from collections.abc import Sequence
from functools import partial

from editor.drawing.theme import Type
from editor.ui.kit.column import Column, cut_right
from editor.ui.kit.commands import Action
from editor.workspace.editing.document import Document


def _draw(column: Column, text: str, buttons: Sequence[tuple[str, Action]]) -> None:
    column.painter.icon("info", (column.left + 8, column.y + 9), column.theme.accent)
    column.text(text, Type.SMALL, indent=24)
    column.gap(4)
    row = column.take(24)
    for label, action in reversed(buttons):
        place = cut_right(row, column.painter.width_of(label) + 24, 4)
        column.controls.button(f"banner.{label}", place, action, label)
    column.rule()


def draw_file_banner(column: Column, document: Document) -> None:
    commands = column.controls.commands
    buttons: list[tuple[str, Action]]
    if document.tab.conflicted:
        keep = partial(setattr, document.tab, "conflicted", False)
        buttons = [("Reload", commands["file.reload"].run), ("Keep mine", keep)]
        _draw(column, f"This {document.tab.noun}'s file has changed outside this tab.", buttons)
    elif document.remark:
        _draw(column, document.remark, [("OK", partial(setattr, document, "remark", ""))])
    elif document.variant_assumed:
        keep = partial(setattr, document, "variant_assumed", False)
        buttons = [("Change", commands["level.variant"].run), ("Keep", keep)]
        _draw(
            column, f"No variant in the file: assumed {document.level.variant.described}", buttons
        )

"""A level's name and notes."""

from dataclasses import replace
from functools import partial

from editor.ui.column import ROW, Column
from editor.ui.controls import Controls
from editor.ui.dialogs.base import Dialog, draw_buttons, draw_frame
from editor.workspace.document import Document


class PropertiesDialog(Dialog):
    first_entry = "name"

    def __init__(self, document: Document) -> None:
        self._document = document
        self._name, self._notes = document.level.name, document.level.notes

    def accept(self) -> None:
        self.close()
        level = replace(self._document.level, name=self._name, notes=self._notes)
        self._document.commit(level, "change of name or notes")

    def keep_typing(self) -> None:
        self.accept()

    def press(self, chord: str) -> None:
        super().press(chord.removeprefix("Ctrl+"))

    def draw(self, controls: Controls) -> None:
        body, row = draw_frame(controls, "Name and notes", 520, 380)
        column = Column(controls, body)
        column.heading("Name")
        controls.entry("name", column.take(ROW, 12), self._name, partial(setattr, self, "_name"))
        column.heading("Notes")
        area = column.take(body.bottom - column.y)
        controls.entry("notes", area, self._notes, partial(setattr, self, "_notes"), lines=True)
        draw_buttons(controls, row, [("Cancel", self.close), ("OK", self.accept)])

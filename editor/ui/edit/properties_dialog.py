"""A level's name, intro and notes."""

from dataclasses import replace
from functools import partial
from typing import Any

from editor.ui.kit.column import ROW, Column
from editor.ui.kit.controls import Controls
from editor.ui.kit.dialog import Dialog, draw_buttons, draw_frame
from editor.workspace.editing.document import Document


class PropertiesDialog(Dialog):
    first_entry = "name"

    def __init__(self, document: Document) -> None:
        self._document = document

    def _write(self, key: str, text: str) -> None:
        """Stores the text as the document's draft, which the recovery file keeps."""
        changes: dict[str, Any] = {key: text}
        self._document.draft = replace(self._document.shown, **changes)

    def accept(self) -> None:
        self._document.commit(self._document.shown, "change of name, intro or notes")
        self.close()

    def close(self) -> None:
        super().close()
        self._document.draft = None

    def window_closing(self) -> None:
        self.accept()

    def press(self, chord: str) -> None:
        super().press(chord.removeprefix("Ctrl+"))

    def draw(self, controls: Controls) -> None:
        body, row = draw_frame(controls, "Name, intro and notes", 520, 440)
        column, level = Column(controls, body), self._document.shown
        column.heading("Name")
        rename = partial(self._write, "name")
        controls.entry("name", column.take(ROW, 12), level.name, rename, words=True)
        column.heading("Intro, which players see")
        introduce = partial(self._write, "intro")
        controls.entry("intro", column.take(ROW, 12), level.intro, introduce, words=True)
        column.heading("Notes, which they don't")
        area = column.take(body.bottom - column.y)
        controls.entry("notes", area, level.notes, partial(self._write, "notes"), lines=True)
        draw_buttons(controls, row, [("Cancel", self.cancel), ("OK", self.accept)])

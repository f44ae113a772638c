"""Lets the user find any command by typing part of its name."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from editor.ui.kit.column import ROW, Scroller
from editor.ui.kit.commands import Command, Commands
from editor.ui.kit.controls import Controls, Spot
from editor.ui.kit.dialog import Dialog
from editor.ui.kit.menu import draw_command_row


class FinderDialog(Dialog):
    first_entry = "query"

    def __init__(
        self, commands: Commands, run: Callable[[Command], object], noun: str = "command"
    ) -> None:
        self._commands, self._run_found, self._noun = commands, run, noun
        self._search("")

    def _search(self, query: str) -> None:
        self._query, self._index, self._scroller = query, 0, Scroller("found")
        words = query.lower().split()

        def rank(command: Command) -> tuple[bool, bool]:
            starts_so = command.title.lower().startswith(query.lower())
            return not starts_so, not self._commands.available(command)

        found = [c for c in self._commands if all(w in f"{c.title} {c.id}".lower() for w in words)]
        self._found = sorted(found, key=rank)

    def _run(self, command: Command) -> None:
        self.close()
        self._run_found(command)

    def accept(self) -> None:
        if self._found:
            self._run(self._found[self._index])

    def press(self, chord: str) -> None:
        if chord in ("Up", "Down") and self._found:
            self._index = (self._index + (1 if chord == "Down" else -1)) % len(self._found)
            self._scroller.reveal(self._index * ROW, (self._index + 1) * ROW)
        super().press(chord)

    def draw(self, controls: Controls) -> None:
        painter, theme = controls.painter, controls.theme
        painter.veil(painter.area, theme.shade, 110)
        controls.spot(Spot("outside", painter.area, self.close))
        box = Rect(
            painter.area.centerx - 260, 60, 520, 60 + ROW * max(1, min(12, len(self._found)))
        )
        controls.spot(Spot("finder", box))
        painter.box(box, theme.raised, theme.hovered, radius=10)
        field = Rect(box.left + 10, box.top + 10, box.width - 20, 32)
        controls.entry(
            "query", field, self._query, self._search, placeholder=f"Find a {self._noun}"
        )
        with self._scroller.column(
            controls, Rect(box.left, box.top + 46, box.width, box.height - 48), 6
        ) as column:
            if not self._found:
                column.note(f"No {self._noun} was found.", indent=12)
            for command in column.rows_in_sight(self._found, ROW):
                row = column.take(ROW)
                hovered = controls.spot(Spot(command.id, row, partial(self._run, command)))
                note = f"in {command.mode}   {command.shortcut}".strip() if command.mode else ""
                draw_command_row(
                    controls, row, command, hovered or command is self._found[self._index], note
                )

"""Choosing a tile and a health to play from."""

from collections.abc import Callable
from functools import partial

from editor.drawing.theme import Type
from editor.game.errors import InputError
from editor.game.grid import Cell, Grid
from editor.game.tiles import MAX_HEALTH
from editor.game.variants import number
from editor.game.words import typed_number
from editor.ui.kit.column import ROW, Column, split
from editor.ui.kit.controls import Controls
from editor.ui.kit.dialog import Dialog, draw_buttons, draw_frame
from editor.ui.kit.message import sentence
from editor.workspace.viewing.playtest import can_start_on


class OriginDialog(Dialog):
    first_entry = "health"

    def __init__(self, grid: Grid, cell: Cell, done: Callable[[tuple[Cell, int]], object]) -> None:
        self._grid, self._done = grid, done
        self._texts = {"health": str(MAX_HEALTH), "x": str(cell[0]), "y": str(cell[1])}

    def _origin(self) -> tuple[Cell, int] | InputError:
        ranges = (1, MAX_HEALTH), (0, self._grid.width - 1), (0, self._grid.height - 1)
        try:
            health, x, y = (
                int(number(name, typed_number(text), *allowed, whole=True))
                for (name, text), allowed in zip(self._texts.items(), ranges, strict=True)
            )
        except InputError as error:
            return error
        if not can_start_on(self._grid, (x, y)):
            return InputError(f"the hero can't start on the {self._grid[x, y].label} tile there")
        return (x, y), health

    def accept(self) -> None:
        if isinstance(origin := self._origin(), tuple):
            self.close()
            self._done(origin)

    def draw(self, controls: Controls) -> None:
        body, row = draw_frame(controls, "Play from a tile", 380, 206)
        column, origin = Column(controls, body), self._origin()
        labels, fields = split(column.take(20), 3, 8), split(column.take(ROW, 8), 3, 8)
        for (name, text), label, field in zip(self._texts.items(), labels, fields, strict=True):
            controls.painter.text(name.title(), label.midleft, Type.SMALL, controls.theme.muted)
            controls.entry(name, field, text, partial(self._texts.__setitem__, name))
        if isinstance(origin, InputError):
            column.text(sentence(origin), Type.SMALL, controls.theme.bad)
        draw_buttons(
            controls,
            row,
            [("Cancel", self.close), ("Play", self.accept)],
            isinstance(origin, tuple),
        )

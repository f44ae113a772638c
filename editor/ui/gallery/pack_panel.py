"""Draws the pack's name, its levels in order, and its buttons."""

from functools import partial

from pygame import Rect

from editor.drawing.theme import Type
from editor.game.words import counted
from editor.ui.gallery.selecting import Selecting
from editor.ui.kit.column import ROW, Column, Scroller, cut_left, cut_right, split
from editor.ui.kit.controls import Look, Spot
from editor.workspace.gallery.gallery import Gallery

_LINE = 24
_MOST_LINES = 7


class PackPanel:
    def __init__(self, gallery: Gallery, selecting: Selecting) -> None:
        self._gallery, self._selecting = gallery, selecting
        self._list = Scroller("pack.list")

    def reveal(self, index: int) -> None:
        if number := self._gallery.packing.numbers.get(index):
            self._list.reveal((number - 1) * _LINE, number * _LINE)

    def draw(self, column: Column) -> None:
        packing, controls = self._gallery.packing, column.controls
        count = counted(len(packing.chosen), "level")
        title = "Pack" if packing.file else "New pack"
        if packing.modified:
            column.heading(title, f"{count}, unsaved", column.theme.accent)
        else:
            column.heading(title, count)
        rename = partial(setattr, packing, "name")
        field = column.take(ROW, 6)
        controls.entry("pack.name", field, packing.name, rename, placeholder="The pack's name")
        area = column.take(min(len(packing.chosen), _MOST_LINES) * _LINE, 6)
        scrolls = len(packing.chosen) > _MOST_LINES
        with self._list.column(controls, area, pad=0) as lines:
            lines.width -= 10 if scrolls else 0
            for index in lines.rows_in_sight(packing.chosen, _LINE):
                self._draw_line(lines, lines.take(_LINE), index)
        first, second = split(column.take(ROW), 2)
        if packing.file:
            look: Look = "primary" if packing.modified else "solid"
            controls.command("pack.save", first, "Save", look)
            controls.command("pack.save_as", second, "Save as…")
        else:
            controls.command("pack.save", first, "Save the pack…", "primary")
            controls.command("gallery.select_none", second, "Select none")

    def _draw_line(self, column: Column, row: Rect, index: int) -> None:
        gallery, packing, controls = self._gallery, self._gallery.packing, column.controls
        painter, theme, number = column.painter, column.theme, packing.numbers[index]
        label, picked = gallery.labels[index], index == gallery.picked
        if self._selecting.spot(controls, "line", index, row.copy(), label) or picked:
            painter.box(row, theme.raised, theme.accent if picked else None, radius=5)
        shift, last = partial(self._selecting.shift, index), len(packing.chosen)
        for command, icon, action, enabled in (
            ("pack.remove", "cross", partial(packing.remove, index), True),
            ("pack.later", "down", partial(shift, 1), number < last),
            ("pack.earlier", "rise", partial(shift, -1), number > 1),
        ):
            place, tip = cut_right(row, _LINE, 0), controls.commands[command].tip
            spot = Spot(f"{command}:{index}", place, action if enabled else None, tip=tip)
            colour = theme.text if controls.spot(spot) else theme.muted
            painter.icon(icon, place.center, colour if enabled else theme.line, 14)
        digits = cut_left(row, painter.width_of(str(last), Type.STRONG) + 10)
        painter.text(str(number), digits.midright, Type.STRONG, theme.accent, "midright")
        painter.text(label, row.midleft, width=row.width)

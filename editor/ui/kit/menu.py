"""Shows a menu that opens from the top bar or from a button."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pygame import Rect

from editor.drawing.theme import Type
from editor.ui.kit.column import Scroller
from editor.ui.kit.commands import Command, Commands
from editor.ui.kit.controls import Controls, Spot
from editor.ui.kit.dialog import Dialog

Items = Sequence[Command | str | None]
"""A string is a heading, and None is a separator."""
_ROW, _SEPARATOR, _PAD = 26, 9, 5


def draw_command_row(
    controls: Controls, row: Rect, command: Command, highlighted: bool, note: str = ""
) -> None:
    painter, theme = controls.painter, controls.theme
    available = controls.commands.available(command)
    if highlighted:
        painter.box(row, theme.hovered, radius=5)
    colour = theme.text if available else theme.faint
    if command.checked and command.checked():
        painter.icon("tick", (row.left + 14, row.centery), theme.accent, 13)
    at = row.right - 10, row.centery
    shortcut = painter.text(note or command.shortcut, at, Type.SMALL, theme.muted, "midright")
    room = row.width - shortcut.width - 46
    painter.text(command.title, (row.left + 28, row.centery), colour=colour, width=room)


class MenuDialog(Dialog):
    def __init__(
        self,
        commands: Commands,
        menus: Mapping[str, Callable[[], Items]],
        titles: Mapping[str, Rect],
        title: str,
    ) -> None:
        self._commands, self._menus, self._titles = commands, menus, titles
        self._pointer = (-1, -1)
        self._open(title)

    def _open(self, title: str) -> None:
        self._title = title
        self._items = self._menus[title]()
        self._listed = [item for item in self._items if isinstance(item, Command)]
        self._highlighted: Command | None = None
        self._scroller = Scroller("menu")

    def accept(self) -> None:
        if self._highlighted:
            self._run(self._highlighted)

    def _run(self, command: Command) -> None:
        if self._commands.available(command):
            self.close()
            self._commands.run(command)

    def press(self, chord: str) -> None:
        usable = [item for item in self._listed if self._commands.available(item)]
        if chord in ("Left", "Right"):
            titles = list(self._menus)
            index = titles.index(self._title) + (1 if chord == "Right" else -1)
            self._open(titles[index % len(titles)])
        elif chord in ("Up", "Down") and usable:
            usable = usable if chord == "Down" else usable[::-1]
            index = usable.index(self._highlighted) + 1 if self._highlighted in usable else 0
            self._highlighted = usable[index % len(usable)]
            top = self._height(self._items[: self._items.index(self._highlighted)])
            self._scroller.reveal(top, top + _ROW)
        else:
            super().press(chord)

    def update(self, controls: Controls) -> None:
        if controls.pointer != self._pointer:
            self._pointer = controls.pointer
            for title, area in self._titles.items():
                if title != self._title and area.collidepoint(controls.pointer):
                    self._open(title)
            spot = controls.spot_at(controls.pointer)
            pointed = (item for item in self._listed if spot and spot.name == item.id)
            self._highlighted = next(pointed, None)

    @staticmethod
    def _height(items: Items) -> int:
        return sum(_ROW if item else _SEPARATOR for item in items)

    def draw(self, controls: Controls) -> None:
        painter, theme, anchor = controls.painter, controls.theme, self._titles[self._title]
        controls.spot(Spot("outside", painter.area, self.close))
        painter.box(anchor, None, theme.accent, radius=5)
        widest = max(painter.width_of(item.title + item.shortcut) for item in self._listed)
        upward = anchor.centery > painter.area.centery
        room = anchor.top if upward else painter.area.height - anchor.bottom
        height = min(self._height(self._items) + 2 * _PAD, room - 8)
        top = anchor.top - height - 2 if upward else anchor.bottom + 2
        box = Rect(anchor.left, top, min(420, widest + 90), height).clamp(painter.area)
        painter.box(box, theme.raised, theme.hovered, radius=8)
        with self._scroller.column(controls, box, _PAD) as column:
            for item in self._items:
                row = column.take(_ROW if item else _SEPARATOR)
                if isinstance(item, str):
                    painter.text(item.upper(), row.move(28, 0).midleft, Type.HEADING, theme.muted)
                elif item:
                    controls.spot(Spot(item.id, row, partial(self._run, item)))
                    highlighted = item is self._highlighted and self._commands.available(item)
                    draw_command_row(controls, row, item, highlighted)
                else:
                    painter.box(Rect(row.left + 6, row.centery, row.width - 12, 1), theme.hovered)


def draw_menu_button(
    controls: Controls,
    name: str,
    area: Rect,
    label: str,
    items: Items,
    show: Callable[[Dialog], object],
) -> None:
    def drop() -> None:
        show(MenuDialog(controls.commands, {name: lambda: items}, {name: area}, name))

    controls.button(name, area, drop, label, "down")

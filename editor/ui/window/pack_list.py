"""Lists the open pack's levels beside the board, to be picked, renamed and dragged into order."""

from dataclasses import dataclass, replace
from functools import partial

from pygame import Rect

from editor.analysis.difficulty import range_of
from editor.drawing.painter import Painter, Point
from editor.drawing.theme import Type
from editor.game.level import Level
from editor.game.words import counted
from editor.ui.common.context import Context
from editor.ui.common.miniatures import draw_thumbnail, draw_verdict
from editor.ui.kit.column import Scroller, cut_left, split
from editor.ui.kit.commands import Command
from editor.ui.kit.controls import Controls, Spot
from editor.ui.kit.menu import MenuDialog
from editor.workspace.editing.live_standings import LiveStandings
from editor.workspace.editing.pack_document import PackDocument, PackLevel

_ROW, _PAD, _FIELD = 62, 6, 24
_DRAG_SCROLL_PER_SECOND = 400
_NAME_ENTRY = "pack.level_name"
_MENU = "pack.rename_level file.duplicate pack.earlier pack.later pack.delete"


@dataclass(slots=True)
class _Drag:
    document: PackLevel
    spot: str
    target: int


class PackList:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._standings = LiveStandings(context.scheduler.new_job())
        self._scroller = Scroller("pack.list")
        self._rows = Rect()
        """The rows were last drawn in this area."""
        self._revealed: object = None
        self._drag: _Drag | None = None
        self._renaming: PackLevel | None = None

    def commands(self) -> list[Command]:
        return [
            Command(
                "pack.rename_level",
                "Rename the level",
                self._start_renaming,
                ("Ctrl+E",),
                enabled=lambda: self._context.navigator.listed_pack,
            )
        ]

    @property
    def animating(self) -> bool:
        return self._drag is not None

    def update(self, controls: Controls, elapsed: float) -> None:
        pack = self._context.navigator.listed_pack
        if self._drag and not (pack and controls.is_pressed(self._drag.spot)):
            self._drag = None
        if self._renaming and _NAME_ENTRY in controls.entries:
            self._renaming = self._renaming if controls.entries.focused == _NAME_ENTRY else None
        if not pack or self._renaming is not pack.document:
            self._renaming = None
        if not pack:
            self._standings.follow(())
            return
        if self._drag:
            y = controls.pointer[1]
            beyond = (y > self._rows.bottom) - (0 <= y < self._rows.top)
            self._scroller.scroll(beyond * _DRAG_SCROLL_PER_SECOND * elapsed)
            if beyond:
                self._aim(self._drag, controls.pointer)
        elif self._rows and self._revealed != (place := (pack.document, pack.index)):
            self._revealed = place
            self._scroller.reveal(pack.index * _ROW, (pack.index + 1) * _ROW)
        first = int(self._scroller.offset) // _ROW
        self._standings.follow(pack.own.pack.levels[first:][: self._rows.height // _ROW + 2])

    def _start_renaming(self) -> None:
        if pack := self._context.session.pack:
            self._renaming, self._revealed = pack.document, None

    def _press(self, document: PackLevel, spot: str, pointer: Point) -> None:
        """Shows the level at once, and from then on follows the pointer."""
        if self._drag:
            self._aim(self._drag, pointer)
        else:
            self._context.session.document = document
            self._drag = _Drag(document, spot, document.pack.index)

    def _aim(self, drag: _Drag, pointer: Point) -> None:
        y = max(self._rows.top, min(self._rows.bottom - 1, pointer[1])) - self._rows.top
        last = len(drag.document.pack.documents) - 1
        drag.target = min(last, int(y + self._scroller.offset) // _ROW)

    def _drop(self) -> None:
        drag, self._drag = self._drag, None
        if drag and drag.document is self._context.document:
            drag.document.pack.move_to(drag.target)

    def _show_menu(self, controls: Controls, document: PackLevel, row: Rect) -> None:
        self._context.session.document = document
        items = [controls.commands[name] for name in _MENU.split()]
        menu = MenuDialog(controls.commands, {"level": lambda: items}, {"level": row}, "level")
        self._context.shell.show(menu)

    def draw(self, controls: Controls, area: Rect, pack: PackDocument) -> None:
        painter, theme = controls.painter, controls.theme
        controls.paint_over(area)
        controls.spot(Spot("pack.panel", area))
        field = Rect(area.left + _PAD, area.top + _PAD, area.width - 2 * _PAD, _FIELD)
        controls.entry("pack.name", field, pack.name, pack.rename, False, "Name the pack")
        add, duplicate, delete = split(field.move(0, _FIELD + 4), 3)
        controls.command("pack.add_level", add, icon="plus")
        controls.command("file.duplicate", duplicate, icon="copy")
        controls.command("pack.delete", delete, icon="bin")
        footer = Rect(area.left, area.bottom - 20, area.width, 20)
        count = f"{pack.index + 1} of {counted(len(pack.documents), 'level')}"
        painter.text(count, footer.center, Type.SMALL, theme.muted, "center")
        self._rows = Rect(area.left, add.bottom + _PAD, area.width, footer.top - add.bottom - _PAD)
        order = list(pack.documents)
        if self._drag and self._drag.document in order:
            order.remove(self._drag.document)
            order.insert(self._drag.target, self._drag.document)
        with self._scroller.column(controls, self._rows, pad=0) as column:
            for document in column.rows_in_sight(order, _ROW):
                self._draw_row(controls, column.take(_ROW).inflate(-2 * _PAD, -2), document)

    def _draw_row(self, controls: Controls, row: Rect, document: PackLevel) -> None:
        painter, theme = controls.painter, controls.theme
        name, current = f"pack.level:{document.number - 1}", document is document.pack.document
        spot = Spot(name, row.copy(), double_click=self._start_renaming, release=self._drop)
        spot.drag = partial(self._press, document, name)
        spot.right_click = partial(self._show_menu, controls, document, row.copy())
        spot.tip = f"{document.title}\nDrag to move it, or double-click to rename it."
        if controls.spot(spot) or current:
            painter.box(row, theme.raised, theme.accent if current else None, radius=6)
        inner = row.inflate(-8, -8)
        field = Rect(inner.left, inner.centery - _FIELD // 2, inner.width, _FIELD)
        draw_thumbnail(painter, cut_left(inner, 38, 6), document.own.grid)
        if document is self._renaming:
            rename = partial(_rename, document)
            controls.entry(_NAME_ENTRY, field, document.own.name, rename, False, document.title)
            controls.entries.focus(_NAME_ENTRY)
            return
        painter.text(document.title, (inner.left, inner.top + 9), Type.SMALL, width=inner.width)
        self._draw_standing(painter, inner, document.own)

    def _draw_standing(self, painter: Painter, area: Rect, level: Level) -> None:
        verdict_at, muted = (area.left, area.centery), painter.theme.muted
        if not (standing := self._standings.of(level)):
            painter.text("checking…", verdict_at, Type.SMALL, muted)
            return
        draw_verdict(painter, verdict_at, standing.verdict, standing.passes)
        if (estimate := standing.difficulty) is not None:
            text = f"{range_of(estimate)}, {estimate:.2f}"
            if painter.width_of(text, Type.SMALL) > area.width:
                text = range_of(estimate)
            painter.text(text, (area.left, area.bottom - 9), Type.SMALL, muted, width=area.width)


def _rename(document: PackLevel, name: str) -> None:
    document.commit_own(replace(document.own, name=name.strip()), "rename the level")

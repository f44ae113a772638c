"""The full-screen picture for a class: the board, health, the caption and a few figures."""

from pygame import Rect

from editor.drawing.legend import ROW_HEIGHT, draw_legend, legend_rows
from editor.drawing.scene import draw_hearts
from editor.drawing.theme import Type
from editor.ui.common.screen import Highlights, Screen
from editor.ui.kit.column import Column, Scroller, cut_right
from editor.ui.kit.controls import Controls

_SIDE = 330
_BAND = 104
_HEART = 48


class Presentation:
    def __init__(self) -> None:
        self._scroller = Scroller("presentation")

    def draw(
        self,
        controls: Controls,
        screen: Screen,
        title: str,
        caption: str,
        place: tuple[int, int] | None,
    ) -> None:
        painter, area = controls.painter, controls.painter.area
        painter.surface.fill(controls.theme.backdrop)
        if screen.wants_width:
            side = Rect(0, area.bottom - _BAND, area.width, _BAND)
            area.height -= _BAND
        else:
            side = cut_right(area, _SIDE, 0)
        stage = screen.draw_picture(controls, area)
        painter.box(side, controls.theme.panel)
        with self._scroller.column(
            controls, Rect(side.topleft, (side.width, side.height - 14)), 16
        ) as column:
            if not screen.wants_width:
                _draw_figures(column, title, stage)
            column.text(caption or (title if screen.wants_width else ""), Type.CAPTION)
        hints = [f"{place[0] + 1} of {place[1]}"] if place else []
        if place and place[0] + 1 < place[1]:
            hints.append(f"{controls.commands['lesson.next'].shortcut} goes on")
        footer = stage.prompt or "  ·  ".join([*hints, "Esc leaves"])
        at = side.right - 16, side.bottom - 12
        painter.text(footer, at, Type.SMALL, controls.theme.muted, "midright")


def _draw_figures(column: Column, title: str, stage: Highlights) -> None:
    painter = column.painter
    painter.text(title, column.take(30, 4).midleft, Type.TITLE, width=column.width)
    if stage.health is not None:
        draw_hearts(painter, column.take(_HEART, 6).midleft, stage.health, _HEART)
    for label, figure in stage.figures.items():
        row = column.take(32)
        shown = painter.text(figure, row.midright, Type.FIGURE, anchor="midright")
        painter.text(
            label, row.midleft, Type.CAPTION, column.theme.muted, width=row.width - shown.width
        )
    for label, passed in stage.checks:
        row = column.take(19)
        painter.icon(
            "warning" if passed is None else "tick" if passed else "cross",
            (row.left + 7, row.centery),
            column.theme.verdict(passed),
            14,
        )
        painter.text(label, (row.left + 22, row.centery), width=row.width - 22)
    rows = len(legend_rows(painter, stage.keys, column.width))
    draw_legend(painter, column.take(rows * ROW_HEIGHT + 6 if rows else 0), stage.keys)
    column.rule()

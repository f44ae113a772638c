"""Parts of a column that fold away, and a slider."""

from collections.abc import Callable

from pygame import Rect

from editor.drawing.painter import Point
from editor.drawing.theme import Colour, Type
from editor.ui.kit.column import Column
from editor.ui.kit.commands import Action
from editor.ui.kit.controls import Controls, Spot


def draw_fold(
    column: Column,
    title: str,
    is_open: bool,
    toggle: Action,
    note: str = "",
    tone: Colour | None = None,
) -> bool:
    """A heading that opens and closes what follows. Returns `is_open`."""
    painter, theme, row = column.painter, column.theme, column.take(22, 2)
    lit = column.controls.spot(Spot(f"fold.{title}", row.inflate(8, 0), toggle))
    colour = theme.text if lit else theme.muted
    painter.icon("down" if is_open else "right", (row.left + 6, row.centery), colour, 12)
    painter.text(title.upper(), (row.left + 18, row.centery), Type.HEADING, colour)
    painter.text(note, row.midright, Type.STRONG, tone, "midright")
    return is_open


def draw_slider(
    controls: Controls,
    name: str,
    area: Rect,
    share: float,
    move: Callable[[float], object],
    tip: str,
) -> None:
    """`share` and what `move` is told go from 0 to 1."""
    track = Rect(area.left + 6, area.centery - 2, area.width - 12, 4)

    def drag(pointer: Point) -> None:
        move(max(0, min(1, (pointer[0] - track.left) / track.width)))

    controls.spot(Spot(name, area, drag=drag, tip=tip))
    controls.painter.bar(track, share, controls.theme.accent)
    knob = track.left + round(track.width * min(1, share)), track.centery
    controls.painter.icon("dot", knob, controls.theme.accent, 30)

"""Draws sliders, and progress bars with a button that stops the work."""

from collections.abc import Callable
from functools import partial

from pygame import Rect
from pygame_gui.elements import UIHorizontalSlider, UIProgressBar

from editor.drawing.painter import Point
from editor.drawing.theme import Type
from editor.ui.kit.column import Column, cut_right
from editor.ui.kit.commands import Action
from editor.ui.kit.controls import Controls, Spot

SHOWN_AFTER_SECONDS = 0.4
_HALF_WAY_SECONDS = 3
_FULLEST_WHILE_WAITING = 0.9


class _Bar(UIProgressBar):
    def status_text(self) -> str:
        return ""


def draw_bar(controls: Controls, name: str, area: Rect, share: float) -> None:
    bar = controls.widgets.get(f"{name}.bar", area, partial(_Bar, manager=controls.widgets))
    bar.percent_full = round(min(1, share), 2)
    bar.update(0)
    controls.widgets.draw(bar)


def draw_progress(column: Column, name: str, text: str, share: float, stop: Action) -> None:
    row = column.take(26, 4)
    column.controls.button(name, cut_right(row, 52), stop, "Stop")
    at = row.left, row.top + 7
    column.painter.text(text, at, Type.SMALL, column.theme.muted, width=row.width)
    draw_bar(column.controls, name, Rect(row.left, row.bottom - 6, row.width, 4), share)


def waiting_share(seconds: float) -> float:
    """Returns how full to draw the bar of a search. It slows as it fills, and never looks done.

    The clock can't say how much of a budget is left, since budgets count processor time.
    """
    return _FULLEST_WHILE_WAITING * seconds / (seconds + _HALF_WAY_SECONDS)


def draw_slider(
    controls: Controls,
    name: str,
    area: Rect,
    share: float,
    move: Callable[[float], object],
    tip: str,
) -> None:
    """Draws a slider at `share`, from 0 to 1. A drag calls `move` with the new share."""
    track, widgets = Rect(area.left + 6, area.centery - 2, area.width - 12, 4), controls.widgets
    slider = widgets.get(
        name, track.inflate(12, 8), lambda at: UIHorizontalSlider(at, 0.0, (0, 1), widgets)
    )

    def drag(pointer: Point) -> None:
        move(max(0, min(1, (pointer[0] - track.left) / track.width)))

    controls.spot(Spot(name, area, drag=drag, tip=tip))
    slider.set_current_value(min(1, share))
    draw_bar(controls, name, track, share)
    widgets.draw(slider.sliding_button)

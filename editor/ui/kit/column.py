"""Lays out rows from top to bottom, and scrolls them when they don't fit."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from pygame import Rect
from pygame_gui.elements import UICheckBox

from editor.drawing.painter import Point
from editor.drawing.theme import Colour, Type
from editor.ui.kit.commands import Action
from editor.ui.kit.controls import Controls, Spot

T = TypeVar("T")
PAD = 12
GAP = 8
ROW = 28
WHEEL_STEP = 48


def split(area: Rect, count: int, gap: int = 4) -> list[Rect]:
    """Divides the area into equal parts, side by side."""
    edges = [area.left + (area.width + gap) * index // count for index in range(count + 1)]
    return [
        Rect(edges[i], area.top, edges[i + 1] - edges[i] - gap, area.height) for i in range(count)
    ]


def cut_right(area: Rect, width: int, gap: int = GAP) -> Rect:
    """Removes a strip from the right of `area`, in place, and returns the strip."""
    piece = Rect(area.right - width, area.top, width, area.height)
    area.width -= width + gap
    return piece


def cut_left(area: Rect, width: int, gap: int = GAP) -> Rect:
    piece = Rect(area.topleft, (width, area.height))
    area.left, area.width = area.left + width + gap, area.width - width - gap
    return piece


def draw_left_edge(controls: Controls, panel: Rect) -> None:
    controls.painter.box(Rect(panel.topleft, (1, panel.height)), controls.theme.line)


class Column:
    def __init__(self, controls: Controls, area: Rect) -> None:
        self.controls = controls
        self.painter = controls.painter
        self.theme = controls.theme
        self.left, self.y, self.width = area.left, area.top, area.width

    def take(self, height: int, gap: int = 0) -> Rect:
        area = Rect(self.left, self.y, self.width, height)
        self.y += height + gap
        return area

    def rows_in_sight(self, items: Sequence[T], height: int) -> Iterator[T]:
        """Yields only the visible items of a long list, for the caller to `take` a row for each."""
        top = self.y
        shown = self.painter.visible(Rect(self.left, top, self.width, height * len(items)))
        if shown:
            first = (shown.top - top) // height
            self.y += first * height
            yield from items[first : (shown.bottom - top) // height + 1]
        self.y = top + height * len(items)

    def gap(self, height: int = GAP) -> None:
        self.y += height

    def rule(self) -> None:
        self.gap(10)
        self.painter.box(self.take(1, GAP).inflate(2 * PAD, 0), self.theme.line)

    def heading(self, title: str, note: str = "", colour: Colour | None = None) -> Rect:
        row = self.take(20, 4)
        self.painter.text(title.upper(), row.midleft, Type.HEADING, self.theme.muted)
        self.painter.text(note, row.midright, Type.STRONG, colour, "midright")
        return row

    def fold(
        self, title: str, is_open: bool, toggle: Action, note: str = "", tone: Colour | None = None
    ) -> bool:
        """Draws a heading that opens and closes what follows. Returns `is_open`."""
        row = self.take(22, 2)
        hovered = self.controls.spot(Spot(f"fold.{title}", row.inflate(8, 0), toggle))
        colour = self.theme.text if hovered else self.theme.muted
        self.painter.icon("down" if is_open else "right", (row.left + 6, row.centery), colour, 12)
        self.painter.text(title.upper(), (row.left + 18, row.centery), Type.HEADING, colour)
        self.painter.text(note, row.midright, Type.STRONG, tone, "midright")
        return is_open

    def text(
        self,
        text: str,
        style: Type = Type.BODY,
        colour: Colour | None = None,
        indent: int = 0,
        spare: int = 0,
    ) -> Rect:
        """Draws a wrapped paragraph, and leaves a width of `spare` free on its right."""
        top = self.y
        for line in self.painter.wrap(text, style, self.width - indent - spare):
            self.painter.text(
                line, self.take(style.line_height).move(indent, 0).midleft, style, colour
            )
        return Rect(self.left, top, self.width, self.y - top)

    def note(self, text: str, indent: int = 0) -> Rect:
        return self.text(text, Type.SMALL, self.theme.muted, indent)

    def pair(self, label: str, value: object, colour: Colour | None = None) -> Rect:
        row = self.take(21)
        shown = self.painter.text(str(value), row.midright, Type.STRONG, colour, "midright")
        room = row.width - shown.width - GAP
        self.painter.text(label, row.midleft, colour=self.theme.muted, width=room)
        return row

    def fields(self, labels: dict[str, str], texts: dict[str, str], gap: int) -> None:
        """Draws up to three labelled text entries side by side. They edit `texts`."""
        above, areas = split(self.take(20), 3, GAP), split(self.take(ROW, gap), 3, GAP)
        for name, label, area in zip(labels, above, areas, strict=False):
            self.painter.text(labels[name], label.midleft, Type.SMALL, self.theme.muted)
            self.controls.entry(name, area, texts[name], partial(texts.__setitem__, name))

    def choice(
        self,
        name: str,
        label: str,
        chosen: bool,
        action: Action,
        tip: str = "",
        note: str = "",
        several: bool = False,
    ) -> None:
        """Draws a radio button, or a check box if `several` can be chosen."""
        row = self.take(25)
        if self.controls.spot(Spot(name, row.inflate(8, 0), action, tip=tip)):
            self.painter.box(row.inflate(8, 0), self.theme.raised, radius=5)
        self.draw_choice_row(row, label, chosen, note, name if several else "")

    def draw_choice_row(
        self, row: Rect, label: str, chosen: bool, note: str, box: str = ""
    ) -> None:
        """Draws the label after a radio mark, or after a check box that is named `box`."""
        mark, widgets = Rect(row.left + 1, row.centery - 7, 14, 14), self.controls.widgets
        if box:
            check_box = widgets.get(box, mark, partial(UICheckBox, text="", manager=widgets))
            check_box.set_state(chosen)
            widgets.draw(check_box)
            if chosen:
                self.painter.icon("tick", mark.center, self.theme.on_accent, 11)
        else:
            colour = self.theme.accent if chosen else self.theme.muted
            self.painter.icon("chosen" if chosen else "ring", mark.center, colour)
        shown = self.painter.text(note, row.midright, Type.SMALL, self.theme.muted, "midright")
        self.painter.text(label, (row.left + 24, row.centery), width=row.width - 26 - shown.width)

    def toggle(self, command_id: str, label: str, several: bool = True) -> None:
        commands = self.controls.commands
        command = commands[command_id]
        on = bool(command.checked and command.checked())
        self.choice(command_id, label, on, lambda: commands.run(command), command.tip, "", several)


class Scroller:
    """Remembers how far one area is scrolled."""

    def __init__(self, name: str) -> None:
        self._name = name
        self.offset = 0.0
        self._overflow = 0
        self.width = self._height = 0
        """These are the size of its column in the last frame."""

    def scroll(self, distance: float) -> None:
        self.offset = max(0, min(self._overflow, self.offset + distance))

    @property
    def page(self) -> int:
        """Returns how far to scroll for the next screenful, so that a row cut in two is seen."""
        return max(ROW, self._height - ROW)

    def has_more(self, direction: int) -> bool:
        return self.offset < self._overflow if direction > 0 else self.offset > 0

    def fit(self, height: int) -> None:
        """Tells it its column's height ahead of drawing, so that `reveal` is right at once."""
        self._height = height

    def reveal(self, top: int, bottom: int) -> None:
        """Scrolls a span into view. It may be new, so the next frame applies the limit."""
        self.offset = max(0, min(top, max(self.offset, bottom - self._height)))

    @contextmanager
    def column(self, controls: Controls, area: Rect, pad: int = PAD) -> Iterator[Column]:
        controls.spot(Spot(self._name, area, wheel=lambda n: self.scroll(-n * WHEEL_STEP)))
        inner = area.inflate(-2 * pad, -2 * pad).move(0, -int(self.offset))
        column, self.width = Column(controls, inner), inner.width
        with controls.painter.clipped(area):
            yield column
        self._height = inner.height
        self._overflow = max(0, column.y - inner.bottom)
        self.scroll(0)
        if self._overflow:
            self._draw_bar(controls, Rect(area.right - 10, area.top + 2, 10, area.height - 4))

    def _draw_bar(self, controls: Controls, track: Rect) -> None:
        length = max(24, track.height**2 // (track.height + self._overflow))
        travel = max(1, track.height - length)

        def drag(pointer: Point) -> None:
            share = (pointer[1] - track.top - length / 2) / travel
            self.scroll(share * self._overflow - self.offset)

        top = track.top + round(travel * self.offset / self._overflow)
        knob = Rect(track.left, top, track.width, length)
        draw_knob(controls, Spot(f"{self._name}.bar", track, drag=drag), knob)


def draw_knob(controls: Controls, track: Spot, knob: Rect) -> None:
    colour = controls.theme.muted if controls.spot(track) else controls.theme.faint
    controls.painter.box(Rect(knob.right - 6, knob.top, 4, knob.height), colour, radius=2)

"""Draws charts with axes, ticks and a legend, both in the window and for export."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import pygame
from pygame import Rect, Surface, Vector2

from editor.analysis.charts import LINES, Chart, SeriesMarker
from editor.drawing.painter import Painter
from editor.drawing.text import render
from editor.drawing.theme import LIGHT, Colour, Type, font, mix

_DASHES = {"dashed": (7, 5), "dotted": (2, 4)}
_SAMPLE_WIDTH = 22
_PAPER, _PAPER_SCALE = (560, 380), 3
PlotPoint = tuple[float, float]


def ticks(values: Sequence[float], most: int) -> list[float]:
    """Returns round tick values that span the given ones. Whole values get whole ticks."""
    low, high = min(values, default=0), max(values, default=1)
    if low == high:
        low, high = max(min(low, 0), low - 1), high + 1
    rough = (high - low) / max(1, most)
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough * 0.999)
    if high > 1 and all(value == int(value) for value in values):
        step = max(1, step)
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    return [round(count * step, 9) for count in range(first, last + 1)]


@dataclass(frozen=True, slots=True)
class Axes:
    box: Rect
    across: list[float]
    up: list[float]

    def place(self, x: float, y: float) -> PlotPoint:
        right = (x - self.across[0]) / (self.across[-1] - self.across[0])
        risen = (y - self.up[0]) / (self.up[-1] - self.up[0])
        return self.box.left + right * self.box.width, self.box.bottom - risen * self.box.height


def _tick_text(value: float) -> str:
    return f"{value:,.0f}" if value == int(value) else f"{value:g}"


def draw_chart(painter: Painter, area: Rect, chart: Chart, style: Type = Type.SMALL) -> Axes:
    line, points = style.line_height, [at for series in chart.series for at in series.points]
    xs, ys = [*chart.x_span, *(x for x, _ in points)], [*chart.y_span, *(y for _, y in points)]
    top = _draw_legend(painter, area, chart, style) + line // 2 + 2
    height = max(1, area.bottom - (2 if chart.across else 1) * line - 6 - top)
    up = ticks(ys, max(2, height // (line + 4)) if height < 8 * line else 6)
    widest = max(painter.width_of(_tick_text(y), style) for y in up)
    left = area.left + (line if chart.up else 0) + 10 + widest
    x_label = painter.width_of(_tick_text(round(max(xs, default=0))), style)
    spacing = max(2 * line + 4, x_label + line)
    box = Rect(left, top, max(1, area.right - spacing // 2 - left), height)
    axes = Axes(box, ticks(xs, max(2, min(8, box.width // spacing))), up)
    _draw_axes(painter, area, axes, chart, style)
    for series in reversed(chart.series):  # The first series lies on top.
        places = [axes.place(x, y) for x, y in series.points]
        _draw_series(painter, series.marker, getattr(painter.theme, series.tone), places)
    return axes


def _draw_legend(painter: Painter, area: Rect, chart: Chart, style: Type) -> int:
    """Draws a key to the chart's series, and returns the y of its lower edge."""
    x, y = area.left, area.top + style.line_height // 2
    for series in chart.series:
        length = _SAMPLE_WIDTH if series.marker in LINES else 10
        width = length + 5 + painter.width_of(series.label, style)
        if x > area.left and x + width > area.right:
            x, y = area.left, y + style.line_height
        sample = [(x, y), (x + length, y)] if series.marker in LINES else [(x + 5, y)]
        _draw_series(painter, series.marker, getattr(painter.theme, series.tone), sample)
        painter.text(series.label, (x + length + 5, y), style)
        x += width + 12
    return y + style.line_height // 2


def _draw_axes(painter: Painter, area: Rect, axes: Axes, chart: Chart, style: Type) -> None:
    theme, box = painter.theme, axes.box
    for value in axes.up:
        y = round(axes.place(axes.across[0], value)[1])
        painter.line([(box.left, y), (box.right, y)], mix(theme.backdrop, theme.line, 0.5))
        painter.line([(box.left - 3, y), (box.left, y)], theme.faint)
        painter.text(_tick_text(value), (box.left - 6, y), style, theme.muted, "midright")
    for value in axes.across:
        x = round(axes.place(value, axes.up[0])[0])
        painter.line([(x, box.bottom), (x, box.bottom + 3)], theme.faint)
        painter.text(_tick_text(value), (x, box.bottom + 4), style, theme.muted, "midtop")
    painter.line([box.topleft, box.bottomleft, box.bottomright], theme.faint)
    painter.text(chart.across, (box.centerx, area.bottom), style, theme.muted, "midbottom")
    title = render(chart.up, font(style, painter.type_scale), theme.muted, painter.px(area.height))
    painter.image(pygame.transform.rotate(title, 90), (area.left, box.centery), "midleft")


def _dashes(places: Sequence[PlotPoint], on: int, off: int) -> Iterator[list[PlotPoint]]:
    walked = 0.0
    for start, end in pairwise(map(Vector2, places)):
        length = start.distance_to(end)
        begin = -(walked % (on + off))
        while begin < length:
            if begin + on > 0 and length:
                shares = max(0, begin) / length, min(length, begin + on) / length
                yield [(at.x, at.y) for at in (start.lerp(end, share) for share in shares)]
            begin += on + off
        walked += length


def _draw_series(
    painter: Painter, marker: SeriesMarker, colour: Colour, places: Sequence[PlotPoint]
) -> None:
    if marker not in LINES or len(places) == 1:
        for place in dict.fromkeys(places):
            _draw_point(painter, marker, colour, place)
    elif places:
        for piece in _dashes(places, *_DASHES[marker]) if marker in _DASHES else [places]:
            painter.line(piece, colour, 2)


def _draw_point(painter: Painter, marker: SeriesMarker, colour: Colour, place: PlotPoint) -> None:
    def around(*offsets: PlotPoint) -> list[PlotPoint]:
        return [(place[0] + x, place[1] + y) for x, y in offsets]

    if marker == "cross":
        painter.line(around((-3, -3), (3, 3)), colour)
        painter.line(around((-3, 3), (3, -3)), colour)
    elif marker == "square":
        painter.line(around((-4, -4), (4, -4), (4, 4), (-4, 4), (-4, -4)), colour)
    elif marker == "triangle":
        painter.line(around((0, -5), (5, 4), (-5, 4), (0, -5)), colour)
    else:
        radius, pen = (5, painter.px(1)) if marker == "ring" else (3, 0)
        pygame.draw.circle(painter.surface, colour, painter.point(place), painter.px(radius), pen)


def on_paper(charts: Sequence[Chart], caption: str = "") -> Surface:
    """Draws charts side by side on white, at twice the size and then reduced to smooth them."""
    (width, height), scale = _PAPER, 2 * _PAPER_SCALE
    whole = width * len(charts)
    lines = Painter(Surface((1, 1)), LIGHT, scale).wrap(caption, Type.BODY, whole - 32)
    footer = len(lines) * Type.BODY.line_height + 8 if caption else 0
    painter = Painter(Surface((whole * scale, (height + footer) * scale), 0, 32), LIGHT, scale)
    painter.surface.fill(LIGHT.backdrop)
    for index, chart in enumerate(charts):
        area = Rect(index * width, 0, width, height).inflate(-32, -24)
        draw_chart(painter, area, chart, Type.CAPTION)
    for row, text in enumerate(lines):
        painter.text(text, (16, height + row * Type.BODY.line_height), anchor="topleft")
    return pygame.transform.smoothscale_by(painter.surface, 0.5)

"""Shows the gallery's scatter plot, where a click on a point picks its level."""

import math
from collections.abc import Callable
from dataclasses import replace

from pygame import Rect

from editor.analysis.charts import Chart
from editor.drawing.theme import Type
from editor.ui.common.chart_view import ChartView
from editor.ui.kit.controls import Controls, Spot
from editor.workspace.gallery.gallery import Gallery
from editor.workspace.gallery.scatter import scatter, scatter_points

_REACH = 12
_SECONDS_BETWEEN_PLOTS = 0.3  # Scores that are still arriving would remake it in every frame.


class ScatterPlot:
    def __init__(self, gallery: Gallery, pick: Callable[[int], object]) -> None:
        self._gallery, self._pick, self._view = gallery, pick, ChartView()
        self._points: dict[int, tuple[float, float]] = {}
        self._chart = Chart("", "", ())
        self._plotted: tuple[object, object] = None, None
        self._seconds_left = 0.0

    def update(self, elapsed: float) -> None:
        gallery = self._gallery
        chosen = gallery.level_set, tuple(gallery.axes)
        state = chosen, (gallery.shown_indices, len(gallery.summaries))
        self._seconds_left -= elapsed
        due = self._seconds_left <= 0 or gallery.finished or chosen != self._plotted[0]
        if due and state != self._plotted:
            self._plotted, self._seconds_left = state, _SECONDS_BETWEEN_PLOTS
            self._points = scatter_points(gallery)
            # The drop-downs above the plot already name its axes.
            self._chart = replace(scatter(gallery), across="", up="")

    def draw(self, controls: Controls, area: Rect) -> None:
        painter, theme, picked = controls.painter, controls.theme, self._gallery.picked
        painter.box(area, theme.backdrop, radius=6)
        if not (points := self._points):
            text = "No level has both values yet"
            painter.text(text, area.center, Type.SMALL, theme.muted, "center")
            return
        axes = self._view.draw(painter, area.inflate(-12, -8), self._chart, lambda: self._chart)

        def pointed() -> int | None:
            """Returns the nearest level in reach. Levels that share a point take turns."""
            gaps = {i: math.dist(axes.place(*at), controls.pointer) for i, at in points.items()}
            nearest = min(gaps, key=lambda index: (gaps[index], index <= picked, index))
            return nearest if gaps[nearest] <= _REACH else None

        def click() -> None:
            if (index := pointed()) is not None:
                self._pick(index)

        hovered = pointed() if controls.spot(Spot("scatter", area, click)) else None
        for index, colour in (hovered, theme.text), (picked, theme.accent):
            if index in points:
                x, y = axes.place(*points[index])
                painter.icon("ring", (round(x), round(y)), colour, 26)

"""Shows a chart in the window."""

from collections.abc import Callable
from dataclasses import replace

from pygame import Rect, Surface

from editor.analysis.charts import Chart
from editor.drawing.painter import Painter
from editor.drawing.plots import Axes, draw_chart


class ChartView:
    """Keeps a chart's picture, since drawing its points in every frame would be slow."""

    def __init__(self) -> None:
        self._drawn: tuple[object, Surface, Axes] | None = None

    def draw(self, painter: Painter, area: Rect, state: object, build: Callable[[], Chart]) -> Axes:
        """Calls `build` only when `state` has changed. Returns the axes as they lie on screen."""
        state = state, area.size, painter.theme, painter.scale
        if not self._drawn or self._drawn[0] != state:
            paper = Painter(Surface(painter.point(area.size), 0, 32), painter.theme, painter.scale)
            paper.surface.fill(painter.theme.backdrop)
            self._drawn = state, paper.surface, draw_chart(paper, Rect((0, 0), area.size), build())
        _, image, axes = self._drawn
        painter.image(image, area.topleft, "topleft")
        return replace(axes, box=axes.box.move(area.topleft))

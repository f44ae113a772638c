"""Draws one of the two charts, with a line at the generation on show that can be dragged."""

from pygame import Rect

from editor.drawing.painter import Point
from editor.features.generations.charts import curves
from editor.features.generations.lineage import Lineage
from editor.ui.common.chart_view import ChartView
from editor.ui.kit.controls import Controls, Spot


class Curve:
    def __init__(self, index: int) -> None:
        self._index, self._view = index, ChartView()

    def draw(self, controls: Controls, area: Rect, lineage: Lineage) -> None:
        painter, state = controls.painter, (lineage, lineage.revision)
        axes = self._view.draw(painter, area, state, lambda: curves(lineage)[self._index])
        if not lineage.current:
            return

        def scrub(pointer: Point) -> None:
            gaps = [abs(axes.place(each.number, 0)[0] - pointer[0]) for each in lineage.generations]
            lineage.seek(gaps.index(min(gaps)) if gaps else 0)

        box, x = axes.box, axes.place(lineage.current.number, 0)[0]
        controls.spot(Spot(f"curve.{self._index}", box.inflate(12, 0), drag=scrub))
        painter.line([(x, box.top - 4), (x, box.bottom)], controls.theme.muted)

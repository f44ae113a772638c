"""The two charts, with a line at the generation on show."""

from pygame import Rect, Surface

from editor.drawing.painter import Painter, Point
from editor.drawing.plots import Axes, draw_chart
from editor.ui.kit.controls import Controls, Spot
from editor.workspace.generations.charts import curves
from editor.workspace.generations.lineage import Lineage


class Curve:
    """It is drawn anew only when its figures or its size change."""

    def __init__(self, which: int) -> None:
        self._which = which
        self._state: object = None
        self._drawn: tuple[Surface, Axes] | None = None

    def draw(self, controls: Controls, area: Rect, lineage: Lineage) -> None:
        painter, theme = controls.painter, controls.theme
        state = lineage, lineage.revision, area.size, theme, painter.scale
        if state != self._state or not self._drawn:
            image = Surface(painter.point(area.size), 0, 32)
            image.fill(theme.backdrop)
            paper, chart = Painter(image, theme, painter.scale), curves(lineage)[self._which]
            axes = draw_chart(paper, Rect((0, 0), area.size), chart)
            self._state, self._drawn = state, (image, axes)
        image, axes = self._drawn
        painter.image(image, area.topleft, "topleft")
        if not lineage.current:
            return

        def x_of(number: int) -> float:
            return area.left + axes.place(number, 0)[0]

        def scrub(pointer: Point) -> None:
            gaps = [abs(x_of(each.number) - pointer[0]) for each in lineage.generations]
            lineage.seek(gaps.index(min(gaps)) if gaps else 0)

        box, x = axes.box.move(area.topleft), x_of(lineage.current.number)
        controls.spot(Spot(f"curve.{self._which}", box.inflate(12, 0), drag=scrub))
        painter.line([(x, box.top - 4), (x, box.bottom)], theme.muted)

"""A scatter plot of two metrics, whose points can be clicked."""

from collections.abc import Callable

from pygame import Rect

from editor.drawing.icons import icon
from editor.drawing.painter import Point
from editor.drawing.theme import Type
from editor.ui.kit.controls import Controls, Spot

Sample = tuple[int, float, float, bool]
"""An entry's index, its two values, and whether it passes."""
_REACH = 14


class Plot:
    """Where each sample lies in a box. Samples that coincide take turns when clicked."""

    def __init__(self, samples: list[Sample], size: Point) -> None:
        self.ranges = [
            (min(values), max(values)) for values in list(zip(*samples, strict=True))[1:3]
        ]
        self.places: dict[int, Point] = {}
        self.dots: dict[tuple[Point, bool], None] = {}
        for index, x, y, passes in samples:
            across, up = (
                (value - low) / (high - low) if high > low else 0.5
                for value, (low, high) in zip((x, y), self.ranges, strict=True)
            )
            self.places[index] = round(across * size[0]), round((1 - up) * size[1])
            self.dots[self.places[index], passes] = None

    def nearest(self, point: Point, after: int) -> int | None:
        def gap(index: int) -> int:
            x, y = self.places[index]
            return abs(x - point[0]) + abs(y - point[1])

        best = min(self.places, key=lambda index: (gap(index), index <= after), default=None)
        return best if best is not None and gap(best) <= _REACH else None


def inner_box(area: Rect) -> Rect:
    return Rect(area.left + 44, area.top + 10, area.width - 56, area.height - 36)


def draw_scatter(
    controls: Controls, area: Rect, plot: Plot, picked: int, pick: Callable[[int], object]
) -> None:
    painter, theme, box = controls.painter, controls.theme, inner_box(area)
    painter.box(area, theme.backdrop, radius=6)
    if not plot.places:
        painter.text(
            "No level has both figures yet", area.center, Type.SMALL, theme.muted, "center"
        )
        return
    (left, right), (low, high) = plot.ranges
    painter.line(
        [(box.left - 8, box.top), (box.left - 8, box.bottom + 8), (box.right, box.bottom + 8)],
        theme.line,
    )
    for value, at, anchor in (
        (high, (box.left - 12, box.top), "midright"),
        (low, (box.left - 12, box.bottom), "midright"),
        (left, (box.left - 4, box.bottom + 17), "midleft"),
        (right, (box.right + 4, box.bottom + 17), "midright"),
    ):
        painter.text(
            f"{value:.3g}" if value < 1000 else f"{value / 1000:.0f}k",
            at,
            Type.TINY,
            theme.muted,
            anchor,
        )
    size = painter.px(14)
    images = {True: icon("dot", size + 2, theme.good), False: icon("cross", size - 2, theme.bad)}
    for (x, y), passes in plot.dots:
        painter.image(images[passes], (box.left + x, box.top + y))

    def pointed() -> int | None:
        return plot.nearest((controls.pointer[0] - box.left, controls.pointer[1] - box.top), picked)

    def click() -> None:
        if (index := pointed()) is not None:
            pick(index)

    hovered = pointed() if controls.spot(Spot("scatter", area, click)) else None
    for index, colour in (hovered, theme.text), (picked, theme.accent):
        if index in plot.places:
            painter.icon(
                "ring",
                (box.left + plot.places[index][0], box.top + plot.places[index][1]),
                colour,
                22,
            )

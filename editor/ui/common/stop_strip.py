"""The strip of stops under the board, which can be pointed at, clicked and scrolled."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from editor.analysis.itinerary import Waypoint, describe, itinerary
from editor.drawing.legend import Key
from editor.drawing.strip import NARROWEST_PLACE, draw_row, places
from editor.drawing.theme import Type
from editor.game.rules import Run
from editor.ui.kit.controls import Controls, Spot

_MARGIN, _PAGER_WIDTH = 8, 30
_SPOT = "stop:"


def pointed_waypoint(controls: Controls, run: Run) -> Waypoint | None:
    """Returns the waypoint that the pointer is on, given that the strip tells this run."""
    spot, waypoints = controls.spot_at(controls.pointer), itinerary(run)
    if not (spot and spot.name.startswith(_SPOT)):
        return None
    index = int(spot.name.removeprefix(_SPOT))
    return waypoints[index] if index < len(waypoints) else None


class StopStrip:
    """A click on a stop calls `on_click` with the moves that lead up to it, its own included.

    `tips` describe each stop, for a mode that has no legend to do so.
    """

    def __init__(self, on_click: Callable[[str], object] | None = None, tips: bool = False) -> None:
        self.on_click, self._tips = on_click, tips
        self._first = 0
        self._run: Run | None = None
        self._followed: Waypoint | None = None

    def pointed(self, controls: Controls) -> Waypoint | None:
        return pointed_waypoint(controls, self._run) if self._run else None

    def state(self, controls: Controls) -> object:
        """Returns what `draw` reads beside its arguments."""
        return self._first, self.pointed(controls)

    def draw(
        self, controls: Controls, area: Rect, route: Key | None, current: Waypoint | None = None
    ) -> None:
        """Draws the route of this legend key, and scrolls to `current` whenever that changes."""
        controls.painter.box(area, controls.theme.panel)
        if not (route and (run := route.run)):
            return
        pointed = pointed_waypoint(controls, run)
        waypoints, row = itinerary(run), area.inflate(-2 * _MARGIN, 0)
        if len(waypoints) * NARROWEST_PLACE > row.width:
            row = row.inflate(-2 * _PAGER_WIDTH, 0)
        count = min(len(waypoints), row.width // NARROWEST_PLACE)
        self._place(run, count, None if pointed else current)
        if count < len(waypoints):
            self._draw_pagers(controls, area, count, len(waypoints) - count)
        shown, boxes = waypoints[self._first : self._first + count], places(row, count)
        for index, (waypoint, box) in enumerate(zip(shown, boxes, strict=True), self._first):
            click = partial(self.on_click, run.moves[: waypoint.move]) if self.on_click else None
            tip = f"Move {waypoint.move}. {describe(run, waypoint).capitalize()}"
            controls.spot(Spot(f"{_SPOT}{index}", box.copy(), click, tip=tip if self._tips else ""))
        draw_row(controls.painter, run, shown, boxes, route.colour, pointed or current)

    def _place(self, run: Run, count: int, current: Waypoint | None) -> None:
        waypoints = itinerary(run)
        if not self._run or run.moves != self._run.moves:
            self._first, self._followed = 0, None
        self._run = run
        if current and current != self._followed and current in waypoints:
            index = waypoints.index(current)
            self._first = max(index + 2 - count, min(index - 1, self._first))
        self._followed = current or self._followed
        self._first = max(0, min(len(waypoints) - count, self._first))

    def _draw_pagers(self, controls: Controls, area: Rect, count: int, last: int) -> None:
        controls.spot(Spot("stops", area.copy(), wheel=lambda by: self._scroll(-round(2 * by))))
        painter = controls.painter
        left = Rect(area.left + 2, area.top + 3, _PAGER_WIDTH, area.height - 6)
        right = left.move(area.width - _PAGER_WIDTH - 4, 0)
        for icon, box, by, hidden, when in (
            ("left", left, 2 - count, self._first, "earlier"),
            ("right", right, count - 2, last - self._first, "later"),
        ):
            if not hidden:
                continue
            controls.button(f"stops.{when}", box, partial(self._scroll, by))
            # The count is written out, since nobody can point at a slide for a tip.
            for words, down in (f"{hidden:,}", 9), ("more", 20):
                painter.text(words, (box.centerx, box.top + down), Type.TINY, anchor="center")
            painter.icon(icon, (box.centerx, box.bottom - 9), controls.theme.text, 12)

    def _scroll(self, by: int) -> None:
        self._first += by

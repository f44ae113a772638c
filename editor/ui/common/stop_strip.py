"""The strip of stops under the board, which can be pointed at, clicked and scrolled."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from editor.analysis.itinerary import Waypoint, describe, itinerary
from editor.drawing.legend import Key
from editor.drawing.strip import NARROWEST_PLACE, draw_row, places
from editor.game.rules import Run
from editor.ui.kit.controls import Controls, Spot

_MARGIN, _PAGER_WIDTH = 8, 22


class StopStrip:
    """A click on a stop calls `on_click` with the moves that lead up to it, its own included."""

    def __init__(self, on_click: Callable[[str], object] | None = None) -> None:
        self.on_click = on_click
        self._first = 0
        self._route = ""
        self._followed: Waypoint | None = None
        self._shown: dict[str, Waypoint] = {}

    def pointed(self, controls: Controls) -> Waypoint | None:
        spot = controls.spot_at(controls.pointer)
        return self._shown.get(spot.name) if spot else None

    def state(self, controls: Controls) -> object:
        """Returns what `draw` reads beside its arguments."""
        return self._first, self.pointed(controls)

    def draw(
        self, controls: Controls, area: Rect, route: Key | None, current: Waypoint | None = None
    ) -> None:
        """Draws the route of this legend key, and scrolls to `current` whenever that changes."""
        controls.painter.box(area, controls.theme.panel if route else controls.theme.backdrop)
        pointed, self._shown = self.pointed(controls), {}
        if not (route and (run := route.run)):
            return
        waypoints, row = itinerary(run), area.inflate(-2 * _MARGIN, 0)
        if len(waypoints) * NARROWEST_PLACE > row.width:
            row = row.inflate(-2 * _PAGER_WIDTH, 0)
        count = min(len(waypoints), row.width // NARROWEST_PLACE)
        self._place(run, count, None if pointed else current)
        if count < len(waypoints):
            self._draw_pagers(controls, area, count, len(waypoints) - count)
        shown, boxes = waypoints[self._first : self._first + count], places(row, count)
        for index, (waypoint, box) in enumerate(zip(shown, boxes, strict=True), self._first):
            self._shown[name := f"stop:{index}"] = waypoint
            click = partial(self.on_click, run.moves[: waypoint.move]) if self.on_click else None
            tip = f"Move {waypoint.move}. {describe(run, waypoint).capitalize()}"
            controls.spot(Spot(name, box.copy(), click, tip=tip))
        draw_row(controls.painter, run, shown, boxes, route.colour, pointed or current)

    def _place(self, run: Run, count: int, current: Waypoint | None) -> None:
        waypoints = itinerary(run)
        if run.moves != self._route:
            self._route, self._first = run.moves, 0
        if current and current != self._followed and current in waypoints:
            index = waypoints.index(current)
            self._first = max(index + 2 - count, min(index - 1, self._first))
        self._followed = current or self._followed
        self._first = max(0, min(len(waypoints) - count, self._first))

    def _draw_pagers(self, controls: Controls, area: Rect, count: int, last: int) -> None:
        controls.spot(Spot("stops", area.copy(), wheel=lambda by: self._scroll(-round(2 * by))))
        left = Rect(area.left + 2, area.top + 8, _PAGER_WIDTH, area.height - 16)
        right = left.move(area.width - _PAGER_WIDTH - 4, 0)
        for icon, box, by, hidden, when in (
            ("left", left, 2 - count, self._first, "earlier"),
            ("right", right, count - 2, last - self._first, "later"),
        ):
            scroll, tip = partial(self._scroll, by), f"{hidden:,} {when}"
            controls.button(f"stops.{when}", box, scroll, icon=icon, enabled=hidden > 0, tip=tip)

    def _scroll(self, by: int) -> None:
        self._first += by

"""Edit mode: the palette, the board with its problems drawn on it, and the live metrics."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pkgutil import resolve_name
from typing import Any

import pygame
from pygame import Event, Rect

from editor import feature_table
from editor.drawing.camera import gains_from
from editor.drawing.legend import Key, draw_legend, route_key, told_route
from editor.drawing.overlays import OVERLAYS
from editor.drawing.overlays.overlay import NONE
from editor.drawing.overlays.what_if import WHAT_IF
from editor.game.tiles import Tile
from editor.ui.common.context import Context
from editor.ui.common.mode import Highlights
from editor.ui.common.screen import Screen
from editor.ui.common.stop_strip import StopStrip
from editor.ui.edit import moment_picker, palette
from editor.ui.edit.file_banner import draw_file_banner
from editor.ui.edit.gauge import change_keys
from editor.ui.edit.highlights import verdict_highlights
from editor.ui.edit.intending import Intending
from editor.ui.edit.level_commands import LevelCommands
from editor.ui.edit.overlaying import Overlaying
from editor.ui.edit.painting import Painting
from editor.ui.edit.panel import EditPanel
from editor.ui.edit.spotlight import Spotlight
from editor.ui.edit.verdicts_panel import VerdictsPanel
from editor.ui.kit.column import PAD, Column, Scroller, draw_left_edge
from editor.ui.kit.commands import Command
from editor.ui.kit.controls import Controls
from editor.ui.kit.layout import Layout
from editor.workspace.editing.live_gauge import LiveGauge, pointed_change
from editor.workspace.editing.toolbox import Tool


def _draw_keys(controls: Controls, area: Rect, keys: Sequence[Key]) -> None:
    controls.painter.box(area, controls.theme.panel)
    draw_legend(controls.painter, area.inflate(-2 * PAD, 0), keys)


class EditScreen(Screen):
    name = "edit"
    draws_regions = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.painting = Painting(context)
        self.panels: list[EditPanel] = [
            resolve_name(each)(context, self.new_job) for each in feature_table.extensions("edit")
        ]
        self.gauge = LiveGauge(context.verdicts, self.new_job)
        self.intending = Intending(context, self.new_job())
        self._verdicts = VerdictsPanel(context, self.gauge, self.intending)
        self._overlaying = Overlaying(context, self.new_job)
        self.stops = StopStrip(self._show_stop)
        self._told: Key | None = None
        self._left, self._right = Scroller("edit.left"), Scroller("edit.right")

    @property
    def _blocking(self) -> EditPanel | None:
        return next((panel for panel in self.panels if panel.blocks_painting), None)

    def commands(self) -> list[Command]:
        changes = LevelCommands(self.context, self.painting.toolbox)
        return [
            *changes.commands(),
            *(command for panel in self.panels for command in panel.commands()),
            *self.painting.commands(),
            *self._overlaying.commands(),
            *self.intending.commands(),
        ]

    def update(self, elapsed: float) -> None:
        self.context.viewing.tile = self.painting.toolbox.paints
        for panel in self.panels:
            panel.update(elapsed)
        self.intending.update()
        pointer = self.painting.cursor or self.context.board.hovered
        self._overlaying.update(pointer, paused=bool(self._blocking))
        document, viewing = self.context.document, self.context.viewing
        what_if = viewing.tile if viewing.overlay == WHAT_IF.name else None
        change = pointed_change(document.grid, pointer, what_if)
        self.gauge.follow(document, change, bool(self._blocking) or self.context.shell.presenting)

    def status(self) -> str:
        return moment_picker.ADVICE if self._overlaying.moments.line else self.painting.advice()

    def view_settings(self) -> dict[str, Any]:
        return {"overlay": self.context.viewing.overlay}

    def settle(self) -> None:
        self.painting.toolbox.release()

    def handle(self, event: Event) -> None:
        blocking, drawing = self._blocking, self.painting.toolbox.gesture
        if not (blocking or drawing) and self._overlaying.moments.handle(event):
            return
        if self.context.shell.presenting:
            return
        if not blocking:
            self.painting.handle(event)
        elif event.type == pygame.MOUSEBUTTONDOWN and self.context.board.pointer:
            self.context.shell.notify(blocking.blocks_painting)

    def draw(self, controls: Controls, layout: Layout) -> None:
        document = self.context.document
        controls.region("edit.left", layout.left, self._left.offset, lambda: None)
        with self._left.column(controls, layout.left) as column:
            palette.draw_buttons(column, self.painting.toolbox, document)
            row_height = max(36, min(44, (layout.left.bottom - column.y - PAD) // len(Tile)))
            palette.draw_tiles(column, document.grid, self.painting.toolbox.tile, row_height)
        draw_right = partial(self._draw_right, controls, layout.right)
        spotlight = controls.region("edit.right", layout.right, self._right_state(), draw_right)
        area, stops, strip = self._board_stops_and_legend(controls, layout)
        if not self._blocking:
            area = area.copy()
            spotlight = self.intending.draw_chart(controls, area) or spotlight
        with controls.painter.clipped(self._draw_backdrop(controls, area)):
            keys = self.draw_picture(controls, area, spotlight).keys
        keys = self._draw_stops_or_keys(controls, stops, keys)
        draw_strip = partial(self._overlaying.draw_strip, controls, strip, keys)
        shown = keys, self.context.viewing.overlay, self._overlaying.moments.run
        controls.region("edit.strip", strip, shown, draw_strip)

    @property
    def lists_pack(self) -> bool:
        return not self.intending.shows_chart

    def list_area(self, controls: Controls, layout: Layout) -> Rect:
        return layout.pack_list(self._board_stops_and_legend(controls, layout)[0])

    def _board_stops_and_legend(
        self, controls: Controls, layout: Layout
    ) -> tuple[Rect, Rect, Rect]:
        """Stands the legend beside a tall level, where that makes its tiles larger."""
        usual, beside = layout.board_stops_and_strip(), layout.board_stops_and_side()
        areas = (controls.painter.pixels(each[0]) for each in (usual, beside))
        has_room = not self.intending.shows_chart
        return beside if has_room and gains_from(self.context.document.grid, *areas) else usual

    @property
    def tells_route(self) -> bool:
        return OVERLAYS[self.context.viewing.overlay].shows_routes

    def draw_stops(self, controls: Controls, area: Rect, keys: Sequence[Key]) -> None:
        self._told = None
        self.stops.draw(controls, area, told_route(keys))

    def _draw_stops_or_keys(self, controls: Controls, area: Rect, keys: Sequence[Key]) -> list[Key]:
        """Draws the stops of the route on the board, or of the line that leads to a moment.

        With neither, the pointed cell's entries get the room. Returns the keys left for the legend.
        """
        route, current, moments = told_route(keys), None, self._overlaying.moments
        if not (route or self._blocking) and (line := moments.line):
            route, current = route_key(line, controls.theme.route, ""), moments.waypoint
        self._told = route
        if not route and (pointed := [key for key in keys if key.pointed]):
            controls.region(
                "edit.stops", area, pointed, partial(_draw_keys, controls, area, pointed)
            )
            return [key for key in keys if not key.pointed]
        draw = partial(self.stops.draw, controls, area, route, current)
        controls.region("edit.stops", area, (route, current, self.stops.state(controls)), draw)
        return list(keys)

    def _show_stop(self, moves: str) -> None:
        if self._told and self._told.run and not self._blocking:
            self._overlaying.moments.show(self._told.run.moves, len(moves))

    def _draw_backdrop(self, controls: Controls, area: Rect) -> Rect:
        """Fills the area behind the board.

        Returns the part of the area that the board and its labels can cover.
        """
        painter, view = controls.painter, self.context.board
        view.area = painter.pixels(area)
        near = painter.in_units(view.view.board(self.context.document.grid)).inflate(32, 32)
        controls.region(
            "edit.backdrop", area, near, lambda: painter.box(area, painter.theme.backdrop)
        )
        return near

    def _right_state(self) -> object:
        document, verdicts = self.context.document, self._verdicts.state(self._overlaying.depth)
        banner = document.tab.conflicted, document.remark, document.variant_assumed
        return (
            document,
            document.level.variant,
            banner,
            self.intending.shows_chart,
            verdicts,
            [panel.state for panel in self.panels],
            self._right.offset,
        )

    def _draw_right(self, controls: Controls, area: Rect) -> Spotlight | None:
        draw_left_edge(controls, area)
        with self._right.column(controls, area) as column:
            return self._draw_panel(column)

    def _draw_panel(self, column: Column) -> Spotlight | None:
        if blocking := self._blocking:
            blocking.draw(column)
            return None
        draw_file_banner(column, self.context.document)
        spotlight = self._verdicts.draw(column, self._overlaying.depth)
        for panel in self.panels:
            panel.draw(column)
        return spotlight

    def draw_picture(
        self, controls: Controls, area: Rect, spotlight: Spotlight | None = None
    ) -> Highlights:
        blocking, verdicts = self._blocking, self.context.verdicts
        if blocking and (preview := blocking.draw_preview(controls, area)):
            return preview
        keys = self._draw_board(controls, area, spotlight or Spotlight())
        rules, score = verdicts.rule_check, verdicts.score.value
        highlights = verdict_highlights(rules.value, score, rules.running)
        return replace(highlights, keys=keys, prompt=blocking.blocks_painting if blocking else "")

    def _draw_board(self, controls: Controls, area: Rect, spotlight: Spotlight) -> list[Key]:
        facts, overlay = self._overlaying.facts(), OVERLAYS[self.context.viewing.overlay]
        facts = replace(facts, waypoint=self.stops.pointed(controls))
        if self.context.viewing.hides_figures and overlay.shows_routes:
            overlay = NONE
        with self.context.board.drawing(controls.painter, area, facts.grid) as (painter, view):
            if spotlight.run:
                keys = spotlight.draw_run(painter, view)
            elif spotlight.draw:
                keys = spotlight.draw(painter, view)
            else:
                keys = overlay.draw(painter, view, facts)
            spotlight.draw_cells(painter, view)
            if not self.context.shell.presenting:
                paints = not self._overlaying.moments.claims(self.context.board.hovered)
                keys = [*keys, *self.painting.draw(painter, view, paints)]
                pinning = self.painting.toolbox.tool is Tool.PIN and not spotlight.draw
                keys += self.intending.draw_pins(painter, view, with_claims=pinning)
                keys += change_keys(self.gauge, self.context.document.level, painter.theme)
        return keys

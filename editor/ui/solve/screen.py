"""Solve mode: choose a solver, then watch its route, its search, or a race."""

from collections.abc import Sequence
from functools import partial
from pkgutil import resolve_name
from typing import Any

import pygame
from pygame import Event, Rect

from editor import feature_table
from editor.drawing.legend import Key
from editor.drawing.theme import Type
from editor.game.errors import InputError
from editor.ui.common.context import Context
from editor.ui.common.mode import Highlights
from editor.ui.common.screen import Screen
from editor.ui.kit.clipboard import clipboard
from editor.ui.kit.column import PAD, ROW, Column, Scroller, cut_left
from editor.ui.kit.commands import Command
from editor.ui.kit.controls import Controls
from editor.ui.kit.layout import Layout
from editor.ui.kit.message import MessageDialog, sentence
from editor.ui.solve.panel import SolvePanel
from editor.ui.solve.playback_commands import playback_commands
from editor.ui.solve.race_view import RaceView
from editor.ui.solve.route_view import RouteView
from editor.ui.solve.search_view import SearchView
from editor.ui.solve.solver_list import SolverList
from editor.ui.solve.view import SolveView
from editor.workspace.viewing.pause import Pause
from editor.workspace.viewing.playback import Playback
from editor.workspace.viewing.route_import import solver_from_text

_OUTDATED, _FADE = "This run is outdated. Running again…", 150


class SolveScreen(Screen):
    name = "solve"
    opens_selected_level = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._solvers = SolverList(context)
        self.panels: list[SolvePanel] = [
            resolve_name(each)(context, self.new_job) for each in feature_table.extensions("solve")
        ]
        self.routes = RouteView(context, self.new_job, self.panels)
        self.search = SearchView(context, self.new_job, self.panels)
        self.race = RaceView(context, self.new_job)
        self._added: list[SolveView] = [
            resolve_name(each)(context, self.new_job, self.panels)
            for each in feature_table.extensions("solve views")
        ]
        self.views = {
            view.name: view for view in (self.routes, self.search, *self._added, self.race)
        }
        self._left = Scroller("solve.left")

    @property
    def _view(self) -> SolveView:
        """Returns the chosen view, or else the nearest that can show the chosen solver."""
        wanted = self.views.get(self.context.viewing.view, self.search)
        solver = self._solvers.lineup.chosen
        return next(view for view in (wanted, self.search, self.routes) if view.can_show(solver))

    @property
    def playback(self) -> Playback:
        return self._view.playback

    @property
    def wants_width(self) -> bool:
        return self._view.wants_width

    @property
    def shows_board(self) -> bool:
        return self._view is not self.race

    @property
    def animating(self) -> bool:
        return self.playback.playing

    def commands(self) -> list[Command]:
        command = partial(Command, mode="solve")

        def on_show(view: str) -> bool:
            return self._view is self.views[view]

        return [
            *playback_commands(lambda: self.playback),
            *(
                command(
                    f"solve.{name}",
                    f"Watch the {name}",
                    partial(self._watch, name),
                    (view.key,),
                    checked=partial(on_show, name),
                )
                for name, view in self.views.items()
            ),
            command(
                "solve.play",
                "Play from here",
                self._play_from_here,
                ("Enter",),
                enabled=lambda: self._view.moves_so_far() is not None,
            ),
            command("paste.route", "Paste a route", self._paste, ("Ctrl+V",)),
            *self._solvers.commands(),
            *(command for view in self.views.values() for command in view.commands()),
            *(command for panel in self.panels for command in panel.commands()),
        ]

    def _watch(self, view: str) -> None:
        if not self.views[view].can_show(self._solvers.lineup.chosen):
            self._solvers.choose(self.views[view].usual_solver)
        self.context.viewing.view = view

    def _play_from_here(self) -> None:
        if playtest := self.context.viewing.playtest(self.context.document):
            playtest.start(self._view.moves_so_far() or "")
            self.context.shell.switch("play")

    def _paste(self) -> None:
        context = self.context
        if context.paste_elsewhere(clipboard.get()):
            return
        try:
            context.navigator.watch(
                solver_from_text(clipboard.get(), "Pasted", context.document.grid)
            )
        except InputError as error:
            context.shell.show(MessageDialog("Can't paste a route", sentence(error)))

    def status(self) -> str:
        return self._view.status()

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN and self.context.board.pointer:
            self._view.click_board()

    def update(self, elapsed: float) -> None:
        """Advances the solvers, the panels and the view, and pauses where a lesson's step asks."""
        self._solvers.update(elapsed)
        for panel in self.panels:
            panel.update()
        chosen, current = self._solvers.lineup.chosen, self._view
        self.search.is_beside_code = any(view.can_show(chosen) for view in self._added)
        for view in self.views.values():
            if view is not current:
                view.leave()
        current.update(elapsed, self._solvers.lineup)
        viewing = self.context.viewing
        if viewing.cued_pause is not None and current.is_ready:
            pause, viewing.cued_pause = viewing.cued_pause, None
            try:
                current.follow_cue(pause)
            except InputError as error:
                viewing.cue_problem = str(error)

    def leave(self) -> None:
        super().leave()
        self.context.viewing.cued_pause = None

    def view_settings(self) -> dict[str, Any]:
        viewing, lineup, view = self.context.viewing, self._solvers.lineup, self._view
        compared = lineup.compared if view is self.routes else None
        settings: dict[str, Any]
        if view is self.race:
            shown = lineup.racers
            settings = {"racers": tuple(racer.name for racer in shown)}
        else:
            shown = (lineup.chosen, compared) if compared else (lineup.chosen,)
            settings = {"solver": lineup.chosen.name, "compare": compared and compared.name}
        settings["view"] = view.name
        if view is self.search:
            settings |= {"aspect": viewing.aspect, "numbers": viewing.numbers}
        knobs = {knob: getattr(viewing, knob) for solver in shown for knob in solver.knobs}
        return {**settings, **knobs, "pause": view.pause_here()}

    def advance(self, first: Pause, last: Pause, direction: int) -> bool:
        if self.context.viewing.cued_pause is not None:
            return True  # The search is still running, and its steps mustn't be skipped.
        try:
            return self._view.advance(first, last, direction)
        except InputError:
            return False

    def progress(self, first: Pause, last: Pause) -> tuple[int, int] | None:
        if self.context.viewing.cued_pause is not None:
            return None
        try:
            return self._view.progress(first, last)
        except InputError:
            return None

    def draw_picture(self, controls: Controls, area: Rect) -> Highlights:
        highlights = self._view.draw_picture(controls, area)
        if not self._view.outdated:
            return highlights
        painter, theme = controls.painter, controls.theme
        painter.veil(area, theme.backdrop, _FADE)
        painter.tag(_OUTDATED, (area.centerx, area.top + 20), theme.accent, Type.STRONG)
        return Highlights(keys=highlights.keys)

    @property
    def tells_route(self) -> bool:
        return self._view is self.routes

    def draw_stops(self, controls: Controls, area: Rect, keys: Sequence[Key]) -> None:
        self._view.draw_stops(controls, area, keys)

    @property
    def lists_pack(self) -> bool:
        return self._view is not self.race and not self._view.widens_panel

    def _draw_view_buttons(self, column: Column) -> None:
        """Shares one row out by the lengths of their names."""
        row = column.take(ROW, 10).inflate(2 * PAD - 8, 0)
        widths = {name: column.painter.width_of(name.title(), Type.STRONG) for name in self.views}
        spare = (row.width - sum(widths.values())) // len(widths)
        for name, width in widths.items():
            column.controls.command(
                f"solve.{name}", cut_left(row, width + spare - 1, 1), name.title()
            )

    def draw(self, controls: Controls, layout: Layout) -> None:
        view = self._view
        centre, layout = layout.centre, view.arranged(layout)
        # A panel that is wider than a lesson's card leaves a gap beside it.
        gap = Rect(layout.right.left, 0, centre.width, layout.right.top).clip(centre)
        controls.painter.box(gap, controls.theme.panel)
        controls.painter.box(
            Rect(gap.topleft, (min(1, gap.width), gap.height)), controls.theme.line
        )
        area, stops, strip = layout.board_stops_and_strip()
        has_stops = view is not self.race and not view.widens_panel
        if not has_stops:
            area.union_ip(stops)
        if view is self.race and layout.right.top == layout.left.top:  # No lesson is in the way.
            area.width = strip.width = layout.right.right - area.left
            corner = Rect(layout.right.topleft, (layout.right.width, layout.tabs.height))
            controls.painter.box(corner, controls.theme.panel)
        highlights = self.draw_picture(controls, area)
        if has_stops:
            view.draw_stops(controls, stops, highlights.keys)
        if self.context.viewing.hides_figures:
            controls.painter.box(strip, controls.theme.panel)
        else:
            view.draw_strip(controls, strip)
        with self._left.column(controls, layout.left) as column:
            self._draw_view_buttons(column)
            if view is self.race:
                self.race.draw_choices(column, self._solvers)
            else:
                self._solvers.draw(column, for_search=view is not self.routes)
        view.draw_side(controls, layout.right, highlights.keys)
        if view.outdated:
            answer = layout.right.clip(layout.right.move(0, view.answer_top - layout.right.top))
            for faded in (strip,) if view is self.race else (strip, answer):
                controls.painter.veil(faded, controls.theme.panel, _FADE)
            if has_stops:
                controls.painter.veil(stops, controls.theme.panel, _FADE)

"""Solve mode: choose a solver, then watch its route, its search, or a race."""

from functools import partial
from pkgutil import resolve_name
from typing import Any

import pygame
from pygame import Event, Rect

from editor import feature_table
from editor.drawing.theme import Type
from editor.game.errors import InputError
from editor.solvers.builtin.benchmark import BENCHMARK
from editor.ui.common.context import Context
from editor.ui.common.mode import Highlights
from editor.ui.common.screen import Screen
from editor.ui.kit.clipboard import clipboard
from editor.ui.kit.column import ROW, Scroller, split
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

_VIEW_KEYS = {"route": "R", "search": "S", "race": "V"}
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
        self._views = {"route": self.routes, "search": self.search, "race": self.race}
        self._left, self._right = Scroller("solve.left"), Scroller("solve.right")

    @property
    def _view(self) -> SolveView:
        view = self._views[self.context.viewing.view]
        watchable = view is not self.search or self._solvers.lineup.chosen.leaves_trace
        return view if watchable else self.routes

    @property
    def playback(self) -> Playback:
        return self._view.playback

    @property
    def wants_width(self) -> bool:
        return self._view is self.race

    @property
    def shows_board(self) -> bool:
        return self._view is not self.race

    @property
    def animating(self) -> bool:
        return self.playback.playing

    def commands(self) -> list[Command]:
        command = partial(Command, mode="solve")

        def on_show(view: str) -> bool:
            return self._view is self._views[view]

        return [
            *playback_commands(lambda: self.playback),
            *(
                command(
                    f"solve.{view}",
                    f"Watch the {view}",
                    partial(self._watch, view),
                    (key,),
                    checked=partial(on_show, view),
                )
                for view, key in _VIEW_KEYS.items()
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
            *self.search.commands(),
            *(command for panel in self.panels for command in panel.commands()),
        ]

    def _watch(self, view: str) -> None:
        if view == "search" and not self._solvers.lineup.chosen.leaves_trace:
            self._solvers.choose(BENCHMARK.name)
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
            self.search.click_board()

    def update(self, elapsed: float) -> None:
        """Advances the solvers, the panels and the view, and pauses where a lesson's step asks."""
        self._solvers.update(elapsed)
        for panel in self.panels:
            panel.update()
        current = self._view
        for view in self._views.values():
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
            settings = {"view": "race", "racers": tuple(racer.name for racer in shown)}
        else:
            shown = (lineup.chosen, compared) if compared else (lineup.chosen,)
            settings = {"solver": lineup.chosen.name, "compare": compared and compared.name}
        if view is self.search:
            settings |= {"view": "search", "aspect": viewing.aspect, "numbers": viewing.numbers}
        knobs = {knob: getattr(viewing, knob) for solver in shown for knob in solver.knobs}
        return {**settings, **knobs, "pause": view.pause_here()}

    def advance(self, first: Pause, last: Pause, direction: int) -> bool:
        if self.context.viewing.cued_pause is not None:
            return True  # The search is still running, and its steps mustn't be skipped.
        try:
            return self._view.advance(first, last, direction)
        except InputError:
            return False

    def draw_picture(self, controls: Controls, area: Rect) -> Highlights:
        highlights = self._view.draw_picture(controls, area)
        if not self._view.outdated:
            return highlights
        painter, theme = controls.painter, controls.theme
        painter.veil(area, theme.backdrop, _FADE)
        painter.tag(_OUTDATED, (area.centerx, area.top + 20), theme.accent, Type.STRONG)
        return Highlights(keys=highlights.keys)

    def draw(self, controls: Controls, layout: Layout) -> None:
        (area, strip), view = layout.board_and_strip(), self._view
        if view is self.race and layout.right.top == layout.left.top:  # No lesson is in the way.
            area.width = strip.width = layout.right.right - area.left
            corner = Rect(layout.right.topleft, (layout.right.width, layout.tabs.height))
            controls.painter.box(corner, controls.theme.panel)
        highlights = self.draw_picture(controls, area)
        if self.context.viewing.hides_figures:
            controls.painter.box(strip, controls.theme.panel)
        else:
            view.draw_strip(controls, strip)
        with self._left.column(controls, layout.left) as column:
            for name, place in zip(_VIEW_KEYS, split(column.take(ROW, 10), 3), strict=True):
                controls.command(f"solve.{name}", place, name.title())
            if view is self.race:
                self.race.draw_choices(column, self._solvers)
            else:
                self._solvers.draw(column, for_search=view is self.search)
        if view is self.search:
            self.search.draw_panel(controls, layout.right, list(highlights.keys))
        elif view is self.routes:
            with self._right.column(controls, layout.right) as column:
                self.routes.draw_panel(column)
        if view.outdated:
            answer = layout.right.clip(layout.right.move(0, view.answer_top - layout.right.top))
            for faded in (strip,) if view is self.race else (strip, answer):
                controls.painter.veil(faded, controls.theme.panel, _FADE)

"""Solve mode: choose a solver, then watch its route, its search, or a race."""

from functools import partial
from typing import Any

import pygame
from pygame import Event, Rect

from editor.analysis.explain import why_not_searched
from editor.analysis.layout import layout_flaws
from editor.analysis.race import race
from editor.analysis.solvers import BENCHMARK, METHODS, answers
from editor.analysis.trace import trace_search
from editor.drawing import board
from editor.drawing.overlays.flaws import draw_layout_flaws
from editor.drawing.race import draw_race
from editor.drawing.routes import Trail, draw_trails
from editor.game.rules import Run, replay
from editor.game.words import counted
from editor.ui.common import timeline
from editor.ui.common.context import Context
from editor.ui.common.notices import draw_notice
from editor.ui.common.screen import Highlights, Screen
from editor.ui.kit.column import ROW, Column, Scroller, split
from editor.ui.kit.commands import Command
from editor.ui.kit.controls import Controls
from editor.ui.kit.layout import Layout
from editor.ui.kit.progress import SHOWN_AFTER_SECONDS, draw_progress
from editor.ui.solve.playback_commands import playback_commands
from editor.ui.solve.race_view import RaceView
from editor.ui.solve.route_view import RouteView, Shown
from editor.ui.solve.search_view import SearchView
from editor.ui.solve.solver_list import TITLES, draw_solvers
from editor.workspace.job import Job
from editor.workspace.playback import Playback
from editor.workspace.viewing import OWN_RUN

_SECONDS = 20
_VIEW_KEYS = {"route": "R", "search": "S", "race": "V"}


class SolveScreen(Screen):
    name = "solve"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.routes = RouteView(context.board, context.settings)
        self.search, self.race = SearchView(context.board), RaceView(context.viewing)
        self._searches = self.new_job(), self.new_job()
        self._first = Shown("", None, "")
        self._second: Shown | None = None
        self._left, self._right = Scroller("solve.left"), Scroller("solve.right")

    @property
    def playback(self) -> Playback:
        return {"search": self.search.playback, "race": self.race.playback}.get(
            self._view, self.routes.playback
        )

    @property
    def _view(self) -> str:
        view = self.context.viewing.view
        return "route" if view == "search" and not self.context.viewing.recordable else view

    @property
    def wants_width(self) -> bool:
        return self._view == "race"

    @property
    def shows_board(self) -> bool:
        return self._view != "race"

    @property
    def _own_run(self) -> Run | None:
        return self.context.viewing.own_run_on(self.context.document.grid)

    def commands(self) -> list[Command]:
        command = partial(Command, mode="solve")

        def on_show(view: str) -> bool:
            return self._view == view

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
            command("solver.next", "Next solver", partial(self._cycle, 1), ("]", "N")),
            command("solver.previous", "Previous solver", partial(self._cycle, -1), ("[", "P")),
            *(
                command(f"solver.{name}", f"Solver: {title}", partial(self._choose, name))
                for name, title in TITLES.items()
            ),
        ]

    def _watch(self, view: str) -> None:
        if view == "search" and not self.context.viewing.recordable:
            self._choose(BENCHMARK)
        self.context.viewing.view = view

    def _choose(self, name: str) -> None:
        viewing = self.context.viewing
        viewing.compared = viewing.solver if viewing.compared == name else viewing.compared
        viewing.solver = name

    def _cycle(self, step: int) -> None:
        names = [name for name in TITLES if name != OWN_RUN or self._own_run]
        self._choose(names[(names.index(self.context.viewing.solver) + step) % len(names)])

    def status(self) -> str:
        if self._view == "search":
            return "Click a tile to list the states that reach it. Space pauses, the arrows step."
        return "Space plays and pauses, the arrows step. Esc goes back to editing."

    @property
    def animating(self) -> bool:
        return self.playback.playing

    def handle(self, event: Event) -> None:
        if (
            event.type == pygame.MOUSEBUTTONDOWN
            and self.search.replay
            and self.context.board.pointer
        ):
            self.search.inspect(self.context.board.hovered)

    def update(self, elapsed: float) -> None:
        viewing, level, view = self.context.viewing, self.context.document.level, self._view
        main, spare = self._searches
        if not self._own_run:
            viewing.solver = BENCHMARK if viewing.solver == OWN_RUN else viewing.solver
            viewing.compared = None if viewing.compared == OWN_RUN else viewing.compared
        self._first, self._second = self._ask(main, viewing.solver), None
        stages = racers = None
        if view == "search":
            stages = spare.want(
                trace_search, level.grid, level.variant.solver, METHODS[viewing.solver].stage
            )
        elif view == "race":
            racers = spare.want(race, level.grid, level.variant.solver, viewing.racers)
        elif viewing.compared:
            self._second = self._ask(spare, viewing.compared)
        else:
            spare.drop()
        autoplay = not self.context.settings.reduced_motion
        self.search.update(elapsed, level.grid, stages, autoplay)
        self.race.update(elapsed, racers, autoplay)
        # A route that may yet be bettered is shown only once the search has taken a while.
        settled = not main.running or main.seconds > SHOWN_AFTER_SECONDS
        run = self._first.run if settled and view == "route" else None
        self.routes.update(elapsed, run, autoplay and not (main.running or self._second))

    def _ask(self, lane: Job[Any], name: str) -> Shown:
        level = self.context.document.level
        if name == OWN_RUN and (run := self._own_run):
            lane.drop()
            return Shown(TITLES[name], run, "It wins." if run.won else "It doesn't reach the exit.")
        if not (answer := lane.want(answers, name, level.grid, level.variant, _SECONDS)):
            return Shown(TITLES[name], None, lane.excuse)
        if answer.route:
            return Shown(TITLES[name], replay(level.grid, answer.route), answer.remark)
        review = self.context.verdicts.review.value
        best = review.proof.shortest if review else None
        known = f" Exact search wins in {counted(len(best), 'move')}." if best else ""
        return Shown(TITLES[name], None, answer.remark + known)

    def draw_picture(self, controls: Controls, area: Rect) -> Highlights:
        grid, other = self.context.document.grid, self._second.run if self._second else None
        if self.race.racers:
            draw_race(controls.painter, area, grid, self.race.racers, self.playback.index)
            return Highlights()
        if moment := self.search.moment:
            return self.search.draw_board(controls, area, moment)
        if self.routes.run:
            return self.routes.draw_board(controls, area, self._first, self._second)
        with self.context.board.drawing(controls.painter, area, grid) as (painter, view):
            draw_trails(painter, view, [Trail(other, controls.theme.second, True)] if other else [])
            board.draw_figures(painter.surface, view, grid)
            draw_layout_flaws(painter, view, grid)
        searching = any(lane.running for lane in self._searches)
        return Highlights(figures={self._first.title: "…" if searching else "no route"})

    def draw(self, controls: Controls, layout: Layout) -> None:
        area, strip = layout.with_strip(timeline.HEIGHT)
        if self._view == "race" and layout.right.top == layout.left.top:  # No lesson is in the way.
            area.width = strip.width = layout.right.right - area.left
            controls.painter.box(
                Rect(layout.right.topleft, (layout.right.width, layout.tabs.height)),
                controls.theme.panel,
            )
        stage = self.draw_picture(controls, area)
        self._draw_strip(controls, strip)
        with self._left.column(controls, layout.left) as column:
            for view, place in zip(_VIEW_KEYS, split(column.take(ROW, 10), 3), strict=True):
                controls.command(f"solve.{view}", place, view.title())
            if self._view == "race":
                self._draw_progress(column)
                self.race.draw_panel(column)
                return
            draw_solvers(column, self.context.viewing, self._own_run is not None)
        with self._right.column(controls, layout.right) as column:
            self._draw_progress(column)
            if moment := self.search.moment:
                self.search.draw_panel(
                    column, moment, self.context.document.level.variant.solver, stage.keys
                )
            elif self._view == "route":
                self.routes.draw_panel(column, self._first, self._second)

    def _draw_progress(self, column: Column) -> None:
        for index, lane in enumerate(self._searches):
            if lane.running and lane.seconds > SHOWN_AFTER_SECONDS:
                text = f"Searching for {lane.seconds:.0f} s"
                draw_progress(column, f"stop.{index}", text, lane.seconds / _SECONDS, lane.stop)
            elif lane.stopped:
                column.controls.button(
                    f"again.{index}", column.take(ROW, 8), lane.drop, "Search again"
                )

    def _draw_strip(self, controls: Controls, strip: Rect) -> None:
        grid, (main, spare) = self.context.document.grid, self._searches
        if self.race.racers:
            self.race.draw_timeline(controls, strip, self.race.racers)
        elif self.search.replay:
            self.search.draw_timeline(controls, strip, self.search.replay)
        elif self.routes.run:
            self.routes.draw_timeline(controls, strip, self.routes.run)
        elif self._view != "route" and layout_flaws(grid):
            draw_notice(controls, strip, "No search", why_not_searched(grid))
        elif self._view != "route" or main.running:
            draw_notice(
                controls, strip, "One moment", (main if self._view == "route" else spare).excuse
            )
        else:
            offer = (
                "solve.search"
                if self.context.viewing.recordable and not layout_flaws(grid)
                else None
            )
            draw_notice(controls, strip, "No route", self._first.remark, offer)

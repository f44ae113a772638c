"""Solve mode: choose a solver, then watch its route or its search."""

from functools import partial
from typing import Any

import pygame
from pygame import Event, Rect

from editor.analysis.explain import why_not_searched
from editor.analysis.layout import layout_flaws
from editor.analysis.solvers import METHODS, answers
from editor.analysis.trace import trace_search
from editor.drawing import board, overlays
from editor.drawing.routes import Trail, draw_trails
from editor.game.rules import Run, replay
from editor.game.words import counted
from editor.ui.column import ROW, Column, Scroller, split
from editor.ui.commands import Command
from editor.ui.context import Context
from editor.ui.controls import Controls
from editor.ui.layout import Layout
from editor.ui.panels import timeline
from editor.ui.panels.cards import draw_notice
from editor.ui.panels.progress import SHOWN_AFTER_SECONDS, draw_progress
from editor.ui.panels.solvers import TITLES, draw_solvers
from editor.ui.screens.base import Screen
from editor.ui.screens.route_view import RouteView, Shown
from editor.ui.screens.search_view import SearchView
from editor.ui.screens.transport import playback_commands
from editor.workspace.job import Job
from editor.workspace.playback import Playback
from editor.workspace.viewing import OWN_RUN

_SECONDS = 20


class SolveScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.routes, self.search = RouteView(context.board), SearchView(context.board)
        self._first = Shown("", None, "")
        self._second: Shown | None = None
        self._left, self._right = Scroller("solve.left"), Scroller("solve.right")

    @property
    def playback(self) -> Playback:
        return self.search.playback if self._watching else self.routes.playback

    @property
    def _recordable(self) -> bool:
        method = METHODS.get(self.context.viewing.solver)
        return method is not None and not method.style

    @property
    def _watching(self) -> bool:
        return self.context.viewing.watching_search and self._recordable

    @property
    def _own_run(self) -> Run | None:
        run = self.context.viewing.own_run
        return run if run and run.grid == self.context.document.grid else None

    def commands(self) -> list[Command]:
        viewing, command = self.context.viewing, partial(Command, mode="solve")
        watch = partial(setattr, viewing, "watching_search")
        return [
            *playback_commands(lambda: self.playback),
            command(
                "solve.route",
                "Watch the route",
                partial(watch, False),
                ("R",),
                "route",
                checked=lambda: not self._watching,
            ),
            command(
                "solve.search",
                "Watch the search",
                partial(watch, True),
                ("S",),
                "search",
                enabled=lambda: self._recordable,
                checked=lambda: self._watching,
            ),
            command("solver.next", "Next solver", partial(self._cycle, 1), ("PageDown",)),
            command("solver.previous", "Previous solver", partial(self._cycle, -1), ("PageUp",)),
            *(
                command(f"solver.{name}", f"Solver: {title}", partial(self._choose, name))
                for name, title in TITLES.items()
            ),
        ]

    def _choose(self, name: str) -> None:
        viewing = self.context.viewing
        viewing.compared = viewing.solver if viewing.compared == name else viewing.compared
        viewing.solver = name

    def _cycle(self, step: int) -> None:
        names = [name for name in TITLES if name != OWN_RUN or self._own_run]
        self._choose(names[(names.index(self.context.viewing.solver) + step) % len(names)])

    def status(self) -> str:
        if self._watching:
            return "Click a tile to list the states that reach it. Space pauses, the arrows step."
        return "Space plays and pauses, the arrows step. Esc goes back to editing."

    @property
    def animating(self) -> bool:
        return self.playback.playing

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN and self._watching and self.context.board.pointer:
            self.search.inspect(self.context.board.hovered)

    def update(self, elapsed: float) -> None:
        viewing, level = self.context.viewing, self.context.document.level
        main, spare = self.context.lanes
        if not self._own_run:
            viewing.solver = "benchmark" if viewing.solver == OWN_RUN else viewing.solver
            viewing.compared = None if viewing.compared == OWN_RUN else viewing.compared
        self._first, self._second, stages = self._ask(main, viewing.solver), None, None
        if self._watching:
            stage = METHODS[viewing.solver].stage
            stages = spare.want(trace_search, level.grid, level.variant.solver, stage)
        elif viewing.compared:
            self._second = self._ask(spare, viewing.compared)
        else:
            spare.drop()
        self.search.update(elapsed, level.grid, stages)
        # A route that may yet be bettered is shown only once the search has taken a while.
        settled = not main.running or main.seconds > SHOWN_AFTER_SECONDS
        run = self._first.run if settled and not self._watching else None
        self.routes.update(elapsed, run, autoplay=not (main.running or self._second))

    def _ask(self, lane: Job[Any], name: str) -> Shown:
        level = self.context.document.level
        if name == OWN_RUN and (run := self._own_run):
            lane.drop()
            return Shown(TITLES[name], run, "It wins." if run.won else "It doesn't reach the exit.")
        if answer := lane.want(answers, name, level.grid, level.variant, _SECONDS):
            if answer.route:
                return Shown(TITLES[name], replay(level.grid, answer.route), answer.remark)
            review = self.context.review.value
            best = review.proof.shortest if review else None
            known = f" Exact search wins in {counted(len(best), 'move')}." if best else ""
            return Shown(TITLES[name], None, answer.remark + known)
        return Shown(TITLES[name], None, lane.excuse)

    def draw(self, controls: Controls, layout: Layout) -> None:
        area, strip = layout.with_strip(timeline.HEIGHT)
        run, moment, keys = self.routes.run, self.search.moment, []
        if moment and self.search.replay:
            keys = self.search.draw_board(controls, area, moment)
            self.search.draw_timeline(controls, strip, self.search.replay)
        elif run:
            self.routes.draw_board(controls, area, run, self._second.run if self._second else None)
            self.routes.draw_timeline(controls, strip, run)
        else:
            self._draw_without_route(controls, area, strip)
        with self._left.column(controls, layout.left) as column:
            draw_solvers(column, self.context.viewing, self._own_run is not None)
        with self._right.column(controls, layout.right) as column:
            for name, place in zip(
                ("route", "search"), split(column.take(ROW, 10), 2), strict=True
            ):
                controls.command(f"solve.{name}", place, name.title())
            self._draw_progress(column)
            if moment:
                self.search.draw_panel(
                    column, moment, self.context.document.level.variant.solver, keys
                )
            elif not self._watching:
                self.routes.draw_panel(
                    column, Shown(self._first.title, run, self._first.remark), self._second
                )

    def _draw_progress(self, column: Column) -> None:
        for index, lane in enumerate(self.context.lanes):
            if lane.running and lane.seconds > SHOWN_AFTER_SECONDS:
                text = f"Searching for {lane.seconds:.0f} s"
                draw_progress(column, f"stop.{index}", text, lane.seconds / _SECONDS, lane.stop)
            elif lane.stopped:
                column.controls.button(
                    f"again.{index}", column.take(ROW, 8), lane.drop, "Search again"
                )

    def _draw_without_route(self, controls: Controls, area: Rect, strip: Rect) -> None:
        grid, (main, spare) = self.context.document.grid, self.context.lanes
        with self.context.board.drawing(controls.painter, area, grid) as (painter, view):
            if self._second and self._second.run:
                draw_trails(painter, view, [Trail(self._second.run, controls.theme.second, True)])
            board.draw_figures(painter.surface, view, grid)
            overlays.draw_layout_flaws(painter, view, grid)
        if self._watching:
            title = "No search" if spare.fresh else "Recording"
            draw_notice(
                controls, strip, title, why_not_searched(grid) if spare.fresh else spare.excuse
            )
        elif main.running:
            draw_notice(controls, strip, "One moment", main.excuse)
        else:
            offer = "solve.search" if self._recordable and not layout_flaws(grid) else None
            draw_notice(controls, strip, "No route", self._first.remark, offer)

"""Solve mode: choose a solver, then watch its route, its search, or a race."""

from functools import partial

import pygame
from pygame import Event, Rect

from editor.analysis.layout import layout_flaws
from editor.drawing import board
from editor.drawing.overlays.flaws import draw_layout_flaws
from editor.drawing.race import draw_race
from editor.drawing.routes import Trail, draw_trails
from editor.game.rules import replay
from editor.game.words import counted
from editor.solvers.benchmark import BENCHMARK
from editor.solvers.diagnosis import diagnosed_answer
from editor.solvers.race import Race, run_race
from editor.solvers.solver import Answer, Question, Solver, answers
from editor.solvers.table import SOLVERS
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
from editor.ui.solve.route_view import RouteView, SolverRoute
from editor.ui.solve.search_view import SearchView
from editor.ui.solve.solver_list import draw_solvers
from editor.workspace.job import Job
from editor.workspace.playback import Playback
from editor.workspace.viewing import Lineup

_SECONDS = 20
_VIEW_KEYS = {"route": "R", "search": "S", "race": "V"}


class SolveScreen(Screen):
    name = "solve"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.routes = RouteView(context.board, context.settings)
        self.search, self.race = SearchView(context.board), RaceView(context.viewing)
        self._finding: Job[Answer] = self.new_job()
        self._comparing: Job[Answer] = self.new_job()
        self._tracing: Job[Answer] = self.new_job()
        self._racing: Job[Race] = self.new_job()
        self._first: SolverRoute | None = None
        self._second: SolverRoute | None = None
        self._left, self._right = Scroller("solve.left"), Scroller("solve.right")

    @property
    def playback(self) -> Playback:
        return {"search": self.search.playback, "race": self.race.playback}.get(
            self._view, self.routes.playback
        )

    @property
    def _view(self) -> str:
        view = self.context.viewing.view
        return "route" if view == "search" and not self._lineup.chosen.leaves_trace else view

    @property
    def wants_width(self) -> bool:
        return self._view == "race"

    @property
    def shows_board(self) -> bool:
        return self._view != "race"

    @property
    def _lineup(self) -> Lineup:
        return self.context.viewing.lineup(self.context.document)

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
                command(f"solver.{s.name}", f"Solver: {s.title}", partial(self._choose, s.name))
                for s in SOLVERS
            ),
        ]

    def _watch(self, view: str) -> None:
        if view == "search" and not self._lineup.chosen.leaves_trace:
            self._choose(BENCHMARK.name)
        self.context.viewing.view = view

    def _choose(self, name: str) -> None:
        viewing = self.context.viewing
        viewing.compared = viewing.solver if viewing.compared == name else viewing.compared
        viewing.solver = name

    def _cycle(self, step: int) -> None:
        offered, chosen = self._lineup.offered, self._lineup.chosen
        self._choose(offered[(offered.index(chosen) + step) % len(offered)].name)

    def _compare(self, name: str) -> None:
        viewing = self.context.viewing
        viewing.compared, viewing.view = None if viewing.compared == name else name, "route"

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

    def _question(self, traced: bool = False) -> Question:
        level = self.context.document.level
        return Question(level.grid, level.variant, _SECONDS, traced)

    def update(self, elapsed: float) -> None:
        lineup, view = self._lineup, self._view
        self._first = self._ask(self._finding, lineup.chosen if view == "route" else None)
        self._second = self._ask(self._comparing, lineup.compared if view == "route" else None)
        if view == "search":
            self._tracing.want(diagnosed_answer, lineup.chosen, self._question(traced=True))
        else:
            self._tracing.drop()
        if view == "race":
            self._racing.want(run_race, lineup.racers, self._question(traced=True))
        else:
            self._racing.drop()
        autoplay, traced = not self.context.settings.reduced_motion, self._tracing.value
        self.search.update(elapsed, traced.traces if traced else (), autoplay)
        self.race.update(elapsed, self._racing.value, autoplay)
        # A route that may yet be bettered is shown only once the search has taken a while.
        settled = not self._finding.running or self._finding.seconds > SHOWN_AFTER_SECONDS
        run = self._first.run if self._first and settled else None
        self.routes.update(elapsed, run, autoplay and not (self._finding.running or self._second))

    def _ask(self, job: Job[Answer], solver: Solver | None) -> SolverRoute | None:
        level = self.context.document.level
        if not solver:
            job.drop()
            return None
        if not (answer := job.want(answers, solver, self._question())):
            return SolverRoute(solver.title, None, job.excuse)
        if answer.route:
            return SolverRoute(solver.title, replay(level.grid, answer.route), answer.remark)
        rule_check = self.context.verdicts.rule_check.value
        best = rule_check.proof.shortest if rule_check else None
        known = f" Exact search wins in {counted(len(best), 'move')}." if best else ""
        return SolverRoute(solver.title, None, answer.remark + known)

    def draw_picture(self, controls: Controls, area: Rect) -> Highlights:
        grid, other = self.context.document.grid, self._second.run if self._second else None
        if self.race.race:
            draw_race(controls.painter, area, self.race.race, self.playback.index)
            return Highlights()
        if moment := self.search.moment:
            return self.search.draw_board(controls, area, moment)
        if self.routes.run and self._first:
            return self.routes.draw_board(controls, area, self._first, self._second)
        with self.context.board.drawing(controls.painter, area, grid) as (painter, view):
            draw_trails(painter, view, [Trail(other, controls.theme.second, True)] if other else [])
            board.draw_figures(painter.surface, view, grid)
            draw_layout_flaws(painter, view, grid)
        searching = any(job.running for job in self._jobs)
        return Highlights(figures={self._lineup.chosen.title: "…" if searching else "no route"})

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
                self.race.draw_panel(column, self._lineup)
                return
            draw_solvers(column, self._lineup, self._choose, self._compare)
        with self._right.column(controls, layout.right) as column:
            self._draw_progress(column)
            if moment := self.search.moment:
                self.search.draw_panel(
                    column, moment, self.context.document.level.variant.solver, stage.keys
                )
            elif self._first:
                self.routes.draw_panel(column, self._first, self._second)

    def _draw_progress(self, column: Column) -> None:
        for index, job in enumerate(self._jobs):
            if job.running and job.seconds > SHOWN_AFTER_SECONDS:
                text = f"Searching for {job.seconds:.0f} s"
                draw_progress(column, f"stop.{index}", text, job.seconds / _SECONDS, job.stop)
            elif job.stopped:
                column.controls.button(
                    f"again.{index}", column.take(ROW, 8), job.drop, "Search again"
                )

    def _draw_strip(self, controls: Controls, strip: Rect) -> None:
        grid = self.context.document.grid
        if self.race.race:
            self.race.draw_timeline(controls, strip, self.race.race)
        elif self.search.replay:
            self.search.draw_timeline(controls, strip, self.search.replay)
        elif self.routes.run:
            self.routes.draw_timeline(controls, strip, self.routes.run)
        elif self._first and not self._finding.running:
            watchable = self._lineup.chosen.leaves_trace and not layout_flaws(grid)
            offer = "solve.search" if watchable else None
            draw_notice(controls, strip, "No route", self._first.remark, offer)
        elif traced := self._tracing.value:
            draw_notice(controls, strip, "No search", traced.remark)
        elif self._racing.error:
            draw_notice(controls, strip, "No race", f"{self._racing.error}.")
        else:
            jobs = {"route": self._finding, "search": self._tracing}
            draw_notice(controls, strip, "One moment", jobs.get(self._view, self._racing).excuse)

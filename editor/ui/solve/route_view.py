"""Solve's view of a route: the hero walks it, with its slips or beside another."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any

from pygame import Rect

from editor.analysis.itinerary import itinerary
from editor.analysis.layout import layout_flaws
from editor.analysis.route_review import RouteReview
from editor.drawing.legend import Key, draw_legend, route_key, told_route
from editor.drawing.routes import Trail
from editor.drawing.scene import (
    HEARTS_WIDTH,
    draw_hearts,
    draw_hero_and_items,
    draw_run,
    hero_position,
)
from editor.drawing.slips import draw_slips, slip_keys
from editor.drawing.theme import Type
from editor.game.rules import Run, replay
from editor.game.words import counted
from editor.solvers.diagnosis.examination import Examination, examine_route
from editor.solvers.solver import Broken, Failed, Solver
from editor.ui.common import run_tables, timeline
from editor.ui.common.context import Context
from editor.ui.common.mode import Highlights
from editor.ui.common.notices import draw_notice
from editor.ui.common.stop_strip import StopStrip
from editor.ui.kit.column import ROW, Column, Scroller
from editor.ui.kit.controls import Controls, Spot
from editor.ui.kit.progress import SHOWN_AFTER_SECONDS
from editor.ui.solve.panel import SolvePanel
from editor.ui.solve.view import Rerun, SolveView, draw_job, draw_script_output
from editor.workspace.jobs.job import Job
from editor.workspace.viewing.playback import Playback
from editor.workspace.viewing.viewing import Lineup


class RouteView(SolveView):
    name, key = "route", "R"

    def __init__(
        self, context: Context, new_job: Callable[[], Job[Any]], panels: Sequence[SolvePanel]
    ) -> None:
        super().__init__(context)
        self._panels, self._side = panels, Scroller("solve.right")
        self.playback = Playback((1, 2, 4, 6, 10, 20, 40), 6)
        self.run: Run | None = None
        self._first: Rerun[Examination] = self.new_rerun(new_job())
        self._second: Rerun[Examination] = self.new_rerun(new_job())
        self._lineup = context.viewing.lineup(context.document)
        self._loaded: Hashable = None
        self.stops = StopStrip(lambda moves: self.playback.seek(len(moves)), tips=True)

    def _run_of(self, rerun: Rerun[Examination]) -> Run | None:
        route = rerun.value.answer.route if rerun.value else None
        return replay(self.context.document.grid, route) if route else None

    @property
    def _review(self) -> RouteReview | None:
        """Returns the review to show. A proven route has none, and nor has one beside another."""
        first = self._first.value
        shown = first and self.run and not (first.answer.proven_best or self._lineup.compared)
        return first.review if first and shown else None

    def _remark(self, rerun: Rerun[Examination]) -> str:
        if not rerun.value:
            return rerun.job.status_text
        answer, check = rerun.value.answer, self.context.verdicts.rule_check.value
        if check and check.proof.shortest and not answer.route:
            moves = counted(len(check.proof.shortest), "move")
            return f"{answer.remark} Exact search wins in {moves}."
        return answer.remark

    def _ask(self, rerun: Rerun[Examination], solver: Solver | None) -> None:
        if solver:
            rerun.want(self.subject(solver), examine_route, solver, self.question(solver))
        else:
            rerun.drop()

    def update(self, elapsed: float, lineup: Lineup) -> None:
        self._lineup, job = lineup, self._first.job
        self._ask(self._first, lineup.chosen)
        self._ask(self._second, lineup.compared)
        again = self._loaded == self._first.subject
        # A route that may yet be bettered is shown only once the search has taken a while.
        settled = again or not job.running or job.seconds > SHOWN_AFTER_SECONDS
        run = self._run_of(self._first) if settled else None
        if run != self.run:
            self.run = run
            if run and again:
                self.playback.resize(len(run.moves))
            elif run or not again:
                playing = self.autoplay and not job.running
                self.playback.load(len(run.moves) if run else 0, playing)
                self._loaded = self._first.subject if run else None
        self.playback.update(elapsed)
        if run and self.playback.playing:
            self.context.board.reveal(hero_position(run, self.playback.position))

    @property
    def is_ready(self) -> bool:
        return not self._first.job.running

    @property
    def autoplay(self) -> bool:
        held = self._lineup.compared or self.context.viewing.hides_figures
        return super().autoplay and not held

    def status(self) -> str:
        return "Space plays and pauses, the arrows step. Paste or drop a route to check it."

    def moves_so_far(self) -> str | None:
        return self.run.moves[: self.playback.index] if self.run else None

    def leave(self) -> None:
        self._first.drop()
        self._second.drop()
        self.run = self._loaded = None

    def draw_picture(self, controls: Controls, area: Rect) -> Highlights:
        theme, run, now = controls.theme, self.run, self.playback.index
        other, compared = self._run_of(self._second), self._lineup.compared
        board = self.context.board
        if self.context.viewing.hides_figures:
            self._draw_without_route(controls, area)
            return Highlights()
        if not run:
            if other:
                with board.drawing(controls.painter, area, other.grid) as (painter, view):
                    pointed = self.stops.pointed(controls)
                    draw_run(
                        painter, view, other, board.hovered, colour=theme.second, pointed=pointed
                    )
            else:
                self.draw_plain_board(controls, area)
            result = "…" if self._first.job.running else "no route"
            keys = [route_key(other, theme.second, compared.title)] if compared and other else []
            return Highlights(figures={self._lineup.chosen.title: result}, keys=keys)
        beside = [Trail(other.path, theme.second, dashed=True)] if other else []
        moment = now if self.context.settings.reduced_motion else self.playback.position
        pointer = None if self.playback.playing else board.hovered
        with board.drawing(controls.painter, area, run.grid) as (painter, view):
            pointed = self.stops.pointed(controls)
            keys = draw_run(painter, view, run, pointer, moment, beside, pointed=pointed)
            keys += draw_slips(painter, view, self._review) if self._review else []
        first = route_key(run, theme.route, self._lineup.chosen.title)
        if not (compared and other):
            figures = {
                "Move": f"{now} of {len(run.moves)}",
                "Kills": f"{run.until(now).kills} of {run.kills}",
            }
            return Highlights(run.states[now].health, figures, [first, *keys])
        figures = {
            "Moves": f"{run.moves_played} vs {other.moves_played}",
            "Kills": f"{run.kills} vs {other.kills}",
        }
        keys = [first, route_key(other, theme.second, compared.title, dashed=True)]
        return Highlights(run.states[now].health, figures, keys)

    def _draw_without_route(self, controls: Controls, area: Rect) -> None:
        """Draws the hero where the route is paused, and nothing of where it leads."""
        if not self.run:
            self.draw_plain_board(controls, area)
            return
        grid, state = self.run.grid, self.run.states[self.playback.index]
        with self.context.board.drawing(controls.painter, area, grid) as (painter, view):
            draw_hero_and_items(painter, view, grid, state, state.position)

    def draw_stops(self, controls: Controls, area: Rect, keys: Sequence[Key]) -> None:
        now, waypoints = self.playback.index, itinerary(self.run) if self.run else ()
        reached = next((each for each in reversed(waypoints) if each.move <= now), None)
        self.stops.draw(controls, area, told_route(keys), reached)

    def draw_strip(self, controls: Controls, strip: Rect) -> None:
        if not (run := self.run):
            searched = self._first.value and not self._first.job.running
            watchable = self._lineup.chosen.leaves_trace and searched
            offer = (
                "solve.search"
                if watchable and not layout_flaws(self.context.document.grid)
                else None
            )
            title = "One moment" if self._first.job.running else "No route"
            draw_notice(controls, strip, title, self._remark(self._first), offer)
            return
        painter, theme = controls.painter, controls.theme
        caption = f"Move {self.playback.index} of {len(run.moves)}"
        track = timeline.draw_timeline(controls, strip, self.playback, caption)
        timeline.draw_health(painter, track, run)
        for index in run.bumps[:500]:
            x = timeline.x_of(track, self.playback, index + 0.5)
            painter.box(Rect(x - 1, track.bottom - 8, 2, 8), theme.text)
        for slip, key in slip_keys(self._review, theme) if self._review else ():
            at = timeline.x_of(track, self.playback, slip.move + 0.5), track.centery
            painter.tag(key.sign, at, key.colour)
        timeline.draw_playhead(painter, track, self.playback)

    def draw_side(self, controls: Controls, area: Rect, keys: Sequence[Key]) -> None:
        with self._side.column(controls, area) as column:
            self._draw_panel(column)

    def _draw_panel(self, column: Column) -> None:
        draw_job(column, "route", self._first.job)
        draw_job(column, "compared", self._second.job)
        self.answer_top = column.y
        theme, lineup, first = column.theme, self._lineup, self._first.value
        if lineup.compared:
            keys = (
                Key("line", theme.route, f"A: {lineup.chosen.title}"),
                Key("dashes", theme.second, f"B: {lineup.compared.title}"),
            )
            for key, rerun in zip(keys, (self._first, self._second), strict=True):
                draw_legend(column.painter, column.take(20), [key])
                column.text(self._remark(rerun), Type.SMALL, indent=23)
                column.gap(4)
            run_tables.draw_totals(column, {"A": self.run, "B": self._run_of(self._second)})
        else:
            column.text(lineup.chosen.title, Type.TITLE)
            column.gap(4)
            has_failed = bool(first and isinstance(first.answer.outcome, Failed | Broken))
            for panel in self._panels:
                panel.draw(column, has_failed)
            if self.run:
                column.note(self._remark(self._first))
                self._draw_review(column)
                column.gap(4)
                run_tables.draw_totals(column, {"": self.run})
        if first and (first.answer.printed or isinstance(first.answer.outcome, Broken)):
            draw_script_output(column, first.answer)
        if run := self.run:
            column.gap(6)
            column.controls.command("solve.play", column.take(ROW - 2), "Play from here")
            column.rule()
            row, now = column.heading("Health"), self.playback.index
            draw_hearts(
                column.painter, (row.right - HEARTS_WIDTH, row.centery), run.states[now].health
            )

    def _draw_review(self, column: Column) -> None:
        if not (review := self._review):
            return
        if review.remarks:
            column.note(" ".join(review.remarks))
        for slip, key in slip_keys(review, column.theme):
            column.gap(6)
            area = column.text(key.label.capitalize(), Type.STRONG, indent=24)
            area.union_ip(column.text(review.sentence(slip), Type.SMALL, indent=24))
            jump = partial(self.playback.seek, slip.move)
            if column.controls.spot(
                Spot(f"slip.{key.sign}", area, jump, tip="Go to just before it")
            ):
                column.painter.box(
                    Rect(area.left - 6, area.top, 2, area.height), column.theme.accent
                )
            column.painter.tag(key.sign, (area.left + 8, area.top + 9), key.colour)
        if review.run.won and not (review.first_wasted or review.undecided):
            column.note("No move is wasted: no win is shorter.")

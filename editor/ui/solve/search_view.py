"""Solve's debugger. It answers one question at a time, about one state at a time."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import Rect

from editor.drawing import marks
from editor.drawing.camera import View
from editor.drawing.legend import Key, draw_legend
from editor.drawing.painter import Painter
from editor.drawing.search import (
    draw_costs,
    draw_frontier,
    draw_heat,
    draw_next_in_queue,
    draw_observation,
    draw_state,
    draw_tree,
)
from editor.drawing.theme import Type
from editor.game.tiles import Tile
from editor.solvers.diagnosis.diagnosis import Topic
from editor.solvers.diagnosis.recording import Recording, record_search
from editor.solvers.solver import NOT_RECORDED, Broken, Solver
from editor.solvers.traces.snapshots import Snapshot, Timeline
from editor.ui.common import timeline
from editor.ui.common.context import Context
from editor.ui.common.mode import Highlights
from editor.ui.common.notices import draw_notice
from editor.ui.kit.column import PAD, ROW, Column, Scroller, cut_right, split
from editor.ui.kit.commands import Command
from editor.ui.kit.controls import Controls
from editor.ui.kit.menu import draw_menu_button
from editor.ui.solve import search_panels, search_slide, tree_panel
from editor.ui.solve.debugger import SECONDS_TO_WATCH, Debugger
from editor.ui.solve.panel import SolvePanel
from editor.ui.solve.view import Rerun, SolveView, draw_job, draw_script_output
from editor.workspace.jobs.job import Job
from editor.workspace.viewing.pause import FIRST_FAULT, Pause
from editor.workspace.viewing.playback import SEARCH_SPEEDS, Playback
from editor.workspace.viewing.search_pause import TOPICS, index_in_search
from editor.workspace.viewing.viewing import ASPECTS, Lineup

_RUNS = {
    "run.overestimate": (Topic.OVERESTIMATE, "Run to the first overestimate", "O"),
    "run.departure": (Topic.DEPARTURE, "Run to where it leaves the shortest wins", "D"),
}
_SHOWN_BY_CODE = ("queue", "tree")
_MOST_NODES_JOINED = 20_000
"""A larger tree joins every pair of tiles, and would slow the scrubbing."""


def _draw_costs(painter: Painter, view: View, snapshot: Snapshot, shown: int) -> list[Key]:
    """Leaves the hero's tile clear, as the panel has its figures."""
    trace, nodes = snapshot.trace, snapshot.node_on_each_tile()
    nodes.pop(trace.cell(shown), None)
    costs = {cell: search_panels.known_figures(snapshot, node) for cell, node in nodes.items()}
    waiting = {cell for cell, node in nodes.items() if trace.first_visit[node] > snapshot.visit}
    occupied = {cell for cell in nodes if trace.grid[cell] not in (Tile.EMPTY, Tile.PLAYER)}
    return draw_costs(painter, view, costs, waiting, occupied)


class SearchView(SolveView):
    name, key = "search", "S"

    def __init__(
        self, context: Context, new_job: Callable[[], Job[Any]], panels: Sequence[SolvePanel]
    ) -> None:
        super().__init__(context)
        self._panels = panels
        self.is_beside_code = False
        """If true, another view shows the solver's own queue, so Queue and Tree are folded away."""
        self._rerun: Rerun[Recording] = self.new_rerun(new_job())
        self.debugger: Debugger | None = None
        self.playback = Playback(SEARCH_SPEEDS, 60)
        self._before: tuple[Hashable, Debugger] | None = None
        """The last good run is kept, so that a typo in a script doesn't lose the user's place."""
        self._scrollers = {aspect: Scroller(f"search.{aspect}") for aspect in ASPECTS}
        self._revealed: object = None

    def can_show(self, solver: Solver) -> bool:
        return solver.leaves_trace

    def commands(self) -> list[Command]:
        command, viewing = partial(Command, mode="solve"), self.context.viewing

        def can_show(topic: Topic) -> bool:
            return self.debugger is not None and self.debugger.can_show(topic)

        def show(topic: Topic) -> None:
            assert self.debugger
            self.debugger.show(topic)
            viewing.aspect = "why"

        def on_show(aspect: str) -> bool:
            return viewing.aspect == aspect

        return [
            *(
                command(name, title, partial(show, topic), (key,), enabled=partial(can_show, topic))
                for name, (topic, title, key) in _RUNS.items()
            ),
            command(
                "run.tile",
                "Run to the clicked tile",
                lambda: self.debugger.run_to_tile() if self.debugger else None,
                ("T",),
                enabled=lambda: self.debugger and self.debugger.next_visit_to_tile() is not None,
            ),
            command(
                "search.details",
                "Show every try, and h's constant",
                lambda: setattr(viewing, "every_pop", not viewing.every_pop),
                checked=lambda: viewing.every_pop,
            ),
            command(
                "search.numbers",
                "Show g, h and f on the tiles",
                lambda: setattr(viewing, "numbers", not viewing.numbers),
                ("G",),
                checked=lambda: viewing.numbers,
            ),
            *(
                command(
                    f"aspect.{aspect}",
                    question,
                    partial(setattr, viewing, "aspect", aspect),
                    (str(number),),
                    enabled=lambda: self.debugger,
                    checked=partial(on_show, aspect),
                )
                for number, (aspect, question) in enumerate(ASPECTS.items(), 1)
            ),
        ]

    def update(self, elapsed: float, lineup: Lineup) -> None:
        solver, every_pop = lineup.chosen, self.context.viewing.every_pop
        subject = self.subject(solver)
        self._rerun.want(subject, record_search, solver, self.question(solver))
        recording = self._rerun.value
        loaded = self.debugger.timeline if self.debugger else None
        if not (recording and recording.chapters):
            self.debugger, self.playback = None, Playback(SEARCH_SPEEDS, 60)
            return
        if not (loaded and loaded.chapters is recording.chapters and loaded.every_pop == every_pop):
            self.debugger = Debugger(recording, every_pop, self.autoplay)
            if self._before and self._before[0] == subject:
                self.debugger.carry_on_from(self._before[1])
            self.playback = self.debugger.playback
            if not isinstance(recording.answer.outcome, Broken):
                self._before = subject, self.debugger
        assert self.debugger
        self.debugger.pointed = None
        self.playback.update(elapsed)
        if self.context.viewing.aspect == "tree" and self._revealed is not self.debugger.trunk:
            self._revealed = trunk = self.debugger.trunk
            top = trunk.row * tree_panel.ROW_HEIGHT
            self._scrollers["tree"].reveal(top, top + tree_panel.ROW_HEIGHT)

    @property
    def is_ready(self) -> bool:
        return not self._rerun.job.running

    def follow_cue(self, pause: Pause) -> None:
        if not (debugger := self.debugger):
            return
        debugger.choose_tile(None)
        debugger.go_to(debugger.snapshot.visit)
        if pause == "never":
            debugger.playback.fit_into(SECONDS_TO_WATCH, debugger.timeline.length)
            super().follow_cue(pause)
            return
        if pause == FIRST_FAULT:
            debugger.playback.seek(debugger.playback.length)
            if topic := next(iter(debugger.diagnosis.observations), None):
                debugger.show(topic)
            return
        super().follow_cue(pause)
        if topic := TOPICS.get(str(pause)):
            debugger.show(topic)

    def index_of(self, pause: Pause) -> int:
        debugger = self.debugger
        return index_in_search(pause, debugger.recording, debugger.timeline) if debugger else 0

    def pause_here(self) -> Pause:
        pause, debugger = super().pause_here(), self.debugger
        if not debugger:
            return "never"
        found = debugger.diagnosis.observations
        for name, topic in TOPICS.items():
            if debugger.observation and debugger.observation is found.get(topic):
                return name
        steps, snapshot = Timeline(debugger.timeline.chapters), debugger.snapshot
        return (
            pause
            if isinstance(pause, str)
            else steps.index_of(snapshot.chapter, snapshot.visit) + 1
        )

    def status(self) -> str:
        return "Point at a state to see its board, or click a tile. Space pauses, the arrows step."

    def moves_so_far(self) -> str | None:
        return self.debugger.snapshot.trace.moves_to(self.debugger.shown) if self.debugger else None

    def leave(self) -> None:
        self._rerun.drop()
        self.debugger = self._before = None

    def click_board(self) -> None:
        if self.debugger:
            self.debugger.choose_tile(self.context.board.hovered)
            if self.context.viewing.aspect == "why" and self.debugger.tile:
                self.context.viewing.aspect = "effort"

    def draw_picture(self, controls: Controls, area: Rect) -> Highlights:
        if not (debugger := self.debugger):
            self.draw_plain_board(controls, area)
            return Highlights()
        viewing, snapshot = self.context.viewing, debugger.snapshot
        aspect, trace, node = viewing.aspect, snapshot.trace, debugger.shown
        explains = aspect == "why" and not viewing.hides_figures
        observation = debugger.observation if explains else None
        presenting, numbers = self.context.shell.presenting, viewing.numbers
        heated = {"effort": True, "why": not observation, "queue": presenting}.get(aspect)
        trail = not (observation or aspect == "effort" or viewing.hides_figures or numbers)
        with self.context.board.drawing(controls.painter, area, trace.grid) as (painter, view):
            keys = [draw_heat(painter, view, snapshot.heat)] if heated else []
            if aspect == "queue":
                keys.append(draw_frontier(painter, view, trace, snapshot.queued))
            elif aspect == "tree" and (presenting or len(trace.parent) <= _MOST_NODES_JOINED):
                keys.append(draw_tree(painter, view, snapshot))
            keys += draw_state(painter, view, trace, node, trail)
            keys += draw_observation(painter, view, observation) if observation else []
            if numbers:
                keys += _draw_costs(painter, view, snapshot, node)
            elif aspect == "effort":
                marks.draw_numbers(painter, view, snapshot.heat)
            elif aspect == "queue" and not viewing.hides_figures:
                keys.append(draw_next_in_queue(painter, view, trace, snapshot.upcoming))
            if not (observation or presenting):
                tiles = [cell for cell in (debugger.tile, self.context.board.hovered) if cell]
                marks.outline(painter, view, tiles, controls.theme.route)
        return search_slide.highlights(debugger, aspect, keys)

    def draw_strip(self, controls: Controls, strip: Rect) -> None:
        job, recording = self._rerun.job, self._rerun.value
        if not (debugger := self.debugger):
            remark = recording.answer.remark if recording else job.status_text
            title = "One moment" if job.running else "No search"
            if recording and recording.answer.is_unrecorded:
                title, remark = "Not recorded", NOT_RECORDED
            draw_notice(controls, strip, title, remark)
            return
        painter, theme, steps = controls.painter, controls.theme, debugger.timeline
        unit = "Try" if steps.every_pop else "Step"
        caption = f"{unit} {self.playback.index + 1:,} of {steps.length:,}"
        track = timeline.draw_timeline(controls, strip, self.playback, caption)
        edges = [
            track.left + track.width * at // steps.length for at in (*steps.firsts, steps.length)
        ]
        for chapter, left, right in zip(steps.chapters, edges, edges[1:], strict=False):
            part = Rect(left, track.top, max(1, right - left - 2), track.height)
            current = chapter is debugger.snapshot.chapter
            painter.box(part, theme.hovered if current else theme.raised, radius=4)
            if part.width > 36:
                colour = theme.text if current else theme.muted
                painter.text(
                    chapter.trace.title, part.center, Type.SMALL, colour, "center", part.width
                )
        timeline.draw_playhead(painter, track, self.playback)

    def draw_side(self, controls: Controls, area: Rect, keys: Sequence[Key]) -> None:
        """Draws the state and the questions, which stay put, above the answer, which scrolls."""
        column, debugger = Column(controls, area.inflate(-2 * PAD, -2 * PAD)), self.debugger
        recording, aspect = self._rerun.value, self.context.viewing.aspect
        draw_job(column, "search", self._rerun.job)
        self.answer_top = column.y
        if not (debugger and recording):
            if recording:
                for panel in self._panels:
                    panel.draw(column, has_failed=False)
                draw_script_output(column, recording.answer)
            return
        self._draw_head(column, debugger)
        rest = Rect(
            area.left, column.y, area.width, max(0, area.bottom - column.y - len(keys) * 16 - 10)
        )
        hovered = self.context.board.hovered
        with self._scrollers[aspect].column(controls, rest) as body:
            broken = isinstance(recording.answer.outcome, Broken)
            if broken and aspect != "why":
                draw_script_output(body, replace(recording.answer, printed=""))
                body.gap()
            if aspect == "why":
                for panel in self._panels:
                    panel.draw(body, has_failed=not debugger.diagnosis.passes)
                search_panels.draw_diagnosis(body, debugger, headline=not broken)
                draw_script_output(body, recording.answer)
            elif aspect == "effort":
                search_panels.draw_tile_states(body, debugger)
            elif aspect == "queue":
                search_panels.draw_queue(body, debugger, hovered)
            else:
                tree_panel.draw_tree(body, debugger, hovered)
        column.y = rest.bottom + 4
        for key in keys:
            draw_legend(column.painter, column.take(16), [key])

    def _draw_head(self, column: Column, debugger: Debugger) -> None:
        controls, row = column.controls, column.take(24, 4)
        items = [*(controls.commands[name] for name in ("run.tile", *_RUNS)), None]
        items += [controls.commands[n] for n in ("solve.play", "search.numbers", "search.details")]
        folded = _SHOWN_BY_CODE if self.is_beside_code else ()
        shown = [
            each for each in ASPECTS if each not in folded or each == self.context.viewing.aspect
        ]
        items += [None, *(controls.commands[f"aspect.{each}"] for each in folded)] if folded else []
        draw_menu_button(
            controls, "run", cut_right(row, 84), "Run to", items, self.context.shell.show
        )
        title = self.context.viewing.lineup(self.context.document).chosen.title
        column.painter.text(title, row.midleft, Type.TITLE, width=row.width)
        search_panels.draw_state(column, debugger.snapshot, debugger.shown)
        column.gap(6)
        for aspect, place in zip(shown, split(column.take(ROW, 4), len(shown)), strict=True):
            controls.command(f"aspect.{aspect}", place, aspect.title())

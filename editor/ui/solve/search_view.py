"""Solve's view of the search itself, pop by pop."""

from collections.abc import Sequence

from pygame import Rect

from editor.drawing import marks
from editor.drawing.legend import ROW_HEIGHT, Key, draw_legend, legend_rows
from editor.drawing.search import draw_search
from editor.drawing.theme import Type
from editor.game.grid import Cell
from editor.solvers.moments import Moment, Timeline
from editor.solvers.trace import Fate, Trace
from editor.ui.common import timeline
from editor.ui.common.board_view import BoardView
from editor.ui.common.screen import Highlights
from editor.ui.kit.column import Column
from editor.ui.kit.controls import Controls
from editor.ui.solve import search_panels
from editor.workspace.playback import SEARCH_SPEEDS, Playback

_SECONDS_TO_WATCH = 30


class SearchView:
    def __init__(self, board: BoardView) -> None:
        self._board = board
        self.playback = Playback(SEARCH_SPEEDS, 60)
        self.replay: Timeline | None = None
        self.inspected: Cell | None = None

    @property
    def moment(self) -> Moment | None:
        return self.replay.at(self.playback.index) if self.replay else None

    def update(self, elapsed: float, traces: tuple[Trace, ...], autoplay: bool) -> None:
        if not traces:
            self.replay, self.inspected = None, None
            self.playback.load(0)
        elif not self.replay or self.replay.traces is not traces:
            self.replay, self.inspected = Timeline(traces), None
            self.playback.load(self.replay.length - 1, autoplay)
            self.playback.fit_into(_SECONDS_TO_WATCH, self.replay.length)
        self.playback.update(elapsed)

    def inspect(self, cell: Cell | None) -> None:
        self.inspected = None if cell == self.inspected else cell
        if self.inspected:
            self.playback.seek(self.playback.index)

    def draw_board(self, controls: Controls, area: Rect, moment: Moment) -> Highlights:
        with self._board.drawing(controls.painter, area, moment.trace.grid) as (painter, view):
            keys = draw_search(painter, view, moment)
            pointed = [cell for cell in (self.inspected, self._board.hovered) if cell]
            marks.outline(painter, view, pointed, controls.theme.route)
        figures = {
            f"{moment.trace.title} pops": f"{moment.visit + 1:,}",
            "New states": f"{moment.fates[Fate.EXPANDED]:,}",
            "This node's h": search_panels.figure_text(moment.trace, "h", moment.node),
        }
        return Highlights(moment.run.end.health, figures, keys)

    def draw_timeline(self, controls: Controls, strip: Rect, replay: Timeline) -> None:
        painter, theme = controls.painter, controls.theme
        caption = f"Pop {self.playback.index + 1:,} of {replay.length:,}"
        track = timeline.draw_transport(controls, strip, self.playback, caption)
        edges = [
            track.left + track.width * at // replay.length for at in (*replay.firsts, replay.length)
        ]
        for trace, left, right in zip(replay.traces, edges, edges[1:], strict=False):
            part = Rect(left, track.top, max(1, right - left - 2), track.height)
            current = trace is replay.at(self.playback.index).trace
            painter.box(part, theme.hovered if current else theme.raised, radius=4)
            colour = theme.text if current else theme.muted
            painter.text(trace.title, part.center, Type.SMALL, colour, "center", part.width)
        timeline.draw_playhead(painter, track, self.playback)

    def draw_panel(self, column: Column, moment: Moment, budget: int, keys: Sequence[Key]) -> None:
        def jump(pop: int) -> None:
            self.playback.seek(moment.first + pop)

        search_panels.draw_counts(column, moment, budget)
        column.gap(6)
        rows = len(legend_rows(column.painter, keys, column.width))
        draw_legend(column.painter, column.take(rows * ROW_HEIGHT), keys)
        column.rule()
        search_panels.draw_node(column, moment)
        column.rule()
        if self.inspected:
            search_panels.draw_tile_states(
                column, moment, self.inspected, jump, lambda: self.inspect(None)
            )
            return
        column.heading("How this stage ends")
        column.text(moment.trace.remark, Type.SMALL)
        column.rule()
        search_panels.draw_queue(column, moment, jump)

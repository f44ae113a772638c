"""Solve's view of a route: the hero walks it, beside another if one is compared."""

from dataclasses import dataclass

from pygame import Rect

from editor.drawing.legend import Key, draw_legend
from editor.drawing.routes import Trail
from editor.drawing.scene import draw_hearts, draw_moment, hero_position
from editor.drawing.theme import Type
from editor.game.rules import Run
from editor.ui.common import run_tables, timeline
from editor.ui.common.board_view import BoardView
from editor.ui.common.screen import Highlights
from editor.ui.kit.column import Column
from editor.ui.kit.controls import Controls
from editor.workspace.playback import Playback
from editor.workspace.settings import Settings


@dataclass(frozen=True, slots=True)
class SolverRoute:
    title: str
    run: Run | None
    remark: str


class RouteView:
    def __init__(self, board: BoardView, settings: Settings) -> None:
        self._settings = settings
        self._board = board
        self.playback = Playback((1, 2, 4, 6, 10, 20, 40), 6)
        self.run: Run | None = None

    def update(self, elapsed: float, run: Run | None, autoplay: bool) -> None:
        if run != self.run:
            self.run = run
            self.playback.load(len(run.moves) if run else 0, autoplay)
        self.playback.update(elapsed)
        if run and self.playback.playing:
            self._board.reveal(hero_position(run, self.playback.position))

    def draw_board(
        self, controls: Controls, area: Rect, first: SolverRoute, second: SolverRoute | None
    ) -> Highlights:
        theme, run, now = controls.theme, self.run, self.playback.index
        assert run
        other = second.run if second else None
        trails = [
            Trail(run, theme.route, walked=None if other or not self.playback.position else now)
        ]
        trails += [Trail(other, theme.second, dashed=True)] if other else []
        moment = now if self._settings.reduced_motion else self.playback.position
        with self._board.drawing(controls.painter, area, run.grid) as (painter, view):
            draw_moment(painter, view, run, moment, trails)
        if not (second and other):
            figures = {"Move": f"{now} of {len(run.moves)}", "Kills": str(run.until(now).kills)}
            return Highlights(run.states[now].health, figures)
        figures = {
            "Moves": f"{len(run.moves)} vs {len(other.moves)}",
            "Kills": f"{run.kills} vs {other.kills}",
        }
        keys = Key("line", theme.route, first.title), Key("dashes", theme.second, second.title)
        return Highlights(run.states[now].health, figures, keys)

    def draw_timeline(self, controls: Controls, strip: Rect, run: Run) -> None:
        caption = f"Move {self.playback.index} of {len(run.moves)}"
        track = timeline.draw_transport(controls, strip, self.playback, caption)
        timeline.draw_health(controls.painter, track, run)
        timeline.draw_playhead(controls.painter, track, self.playback)

    def draw_panel(self, column: Column, first: SolverRoute, second: SolverRoute | None) -> None:
        theme, now = column.theme, self.playback.index
        if second:
            keys = (
                Key("line", theme.route, "A: " + first.title),
                Key("dashes", theme.second, "B: " + second.title),
            )
            for key, shown in zip(keys, (first, second), strict=True):
                draw_legend(column.painter, column.take(20), [key])
                column.text(shown.remark, Type.SMALL, indent=23)
                column.gap(4)
            run_tables.draw_figures(column, {"A": first.run, "B": second.run})
        else:
            column.text(first.title, Type.TITLE)
            if first.run:
                column.note(first.remark)
                column.gap(4)
                run_tables.draw_figures(column, {"": first.run})
        if first.run and first.run == self.run:
            column.rule()
            row = column.heading("Along the way")
            draw_hearts(column.painter, (row.right - 90, row.centery), first.run.states[now].health)
            run_tables.draw_events(column, first.run, now, self.playback.seek)

"""Solve mode: the hero walks the benchmark solver's route."""

from editor.analysis.explain import why_no_route
from editor.benchmark.solver import STAGES
from editor.drawing import board, overlays
from editor.drawing.routes import Trail
from editor.drawing.scene import draw_hearts, draw_moment, hero_position
from editor.game.rules import Run, replay
from editor.ui.column import Scroller
from editor.ui.commands import Command
from editor.ui.context import Context
from editor.ui.controls import Controls
from editor.ui.layout import Layout
from editor.ui.panels import runs, timeline
from editor.ui.panels.cards import draw_notice
from editor.ui.screens.base import Screen
from editor.ui.screens.transport import playback_commands
from editor.workspace.playback import Playback


class SolveScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.playback = Playback((1, 2, 4, 6, 10, 20, 40), 6)
        self.run: Run | None = None
        self._left, self._right = Scroller("solve.left"), Scroller("solve.right")

    def commands(self) -> list[Command]:
        return playback_commands(lambda: self.playback)

    def status(self) -> str:
        return "Space plays and pauses, the arrows step. Esc goes back to editing."

    @property
    def animating(self) -> bool:
        return self.playback.playing

    def enter(self) -> None:
        self.run = None
        self.playback.load(0)

    def update(self, elapsed: float) -> None:
        score = self.context.score.value
        run = replay(score.grid, score.route) if score and score.route else None
        if run != self.run:
            self.run = run
            self.playback.load(len(run.moves) if run else 0, playing=True)
        self.playback.update(elapsed)
        if run and self.playback.playing:
            self.context.board.reveal(hero_position(run, self.playback.position))

    def draw(self, controls: Controls, layout: Layout) -> None:
        run, score, now = self.run, self.context.score.value, self.playback.index
        area, strip = layout.with_strip(timeline.HEIGHT)
        grid = self.context.document.grid
        with self.context.board.drawing(controls.painter, area, grid) as (painter, view):
            if run:
                trail = Trail(run, controls.theme.route, walked=now)
                draw_moment(painter, view, run, self.playback.position, [trail])
            else:
                board.draw_figures(painter.surface, view, grid)
                overlays.draw_layout_flaws(painter, view, grid)
        with self._left.column(controls, layout.left) as column:
            column.heading("Benchmark solver")
            for stage, pops in zip(
                STAGES, score.solution.pops if score and score.solution else (), strict=False
            ):
                column.pair(stage.name, f"{pops:,}")
        if not run:
            text = why_no_route(score) if score else "The solver is searching."
            draw_notice(controls, strip, "No route" if score else "One moment…", text)
            return
        track = timeline.draw_transport(
            controls, strip, self.playback, f"Move {now} of {len(run.moves)}"
        )
        timeline.draw_health(controls.painter, track, run)
        timeline.draw_playhead(controls.painter, track, self.playback)
        with self._right.column(controls, layout.right) as column:
            draw_hearts(controls.painter, column.take(36, 8).midleft, run.states[now].health, 32)
            for label, figure in runs.run_figures(run).items():
                column.pair(label, figure)
            column.rule()
            column.heading("Along the way")
            runs.draw_events(column, run, now, self.playback.seek)

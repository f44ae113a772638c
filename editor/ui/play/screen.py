"""Play mode: the dungeon by hand."""

from functools import partial

import pygame
from pygame import Event, Rect

from editor.analysis.layout import count_flaw
from editor.drawing import board, marks
from editor.drawing.effects import Effects
from editor.drawing.overlays.flaws import draw_layout_flaws
from editor.drawing.scene import draw_hearts, draw_moment
from editor.game.rules import MOVE_NAMES, Run
from editor.game.tiles import Tile
from editor.solvers.fixed import fixed_route
from editor.ui.common import run_tables
from editor.ui.common.context import Context
from editor.ui.common.notices import draw_notice
from editor.ui.common.screen import Highlights, Screen
from editor.ui.kit.column import PAD, ROW, Scroller, cut_right
from editor.ui.kit.commands import Command
from editor.ui.kit.controls import Controls
from editor.ui.kit.layout import Layout
from editor.ui.play import panels
from editor.ui.play.coach import Coach
from editor.workspace.playtest import Playtest

_LETTER_KEYS = {"L": "A", "R": "D", "U": "W", "D": "S"}
_PLAYED = "your-run"
_SECONDS_A_STEP = 0.11


class PlayScreen(Screen):
    name = "play"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.playtest: Playtest | None = None
        self._effects = Effects()
        self._coach = Coach(context, self.new_job(), self._rewind)
        self._since_step = 0.0
        self._left, self._right = Scroller("play.left"), Scroller("play.right")

    def commands(self) -> list[Command]:
        settings, coach = self.context.settings, self._coach
        command = partial(Command, mode="play", enabled=lambda: self.playtest)
        moves = [
            command(
                f"play.{way}",
                f"Go {way}",
                partial(self._steer, move),
                (way.title(), _LETTER_KEYS[move]),
                repeats=True,
            )
            for move, way in MOVE_NAMES.items()
        ]
        begun = partial(command, enabled=self._moves_made)
        return [
            *moves,
            begun(
                "play.undo",
                "Undo a move",
                lambda: self._rewind(self._moves_made() - 1),
                ("Z", "Ctrl+Z", "Backspace"),
                "undo",
                repeats=True,
            ),
            begun("play.restart", "Restart", partial(self._rewind, 0), ("R",), "restart"),
            command(
                "play.hint",
                "Hint",
                lambda: coach.ask(self.playtest.run) if self.playtest else None,
                ("H",),
                enabled=lambda: self.playtest and coach.can_help(self.playtest.run),
            ),
            command(
                "play.warn",
                "Warn when no win is left",
                lambda: setattr(settings, "warn_when_lost", not settings.warn_when_lost),
                checked=lambda: settings.warn_when_lost,
            ),
            command(
                "play.rescue",
                "Back to the last chance",
                coach.rescue,
                ("B",),
                enabled=lambda: coach.last_chance is not None,
            ),
            begun("play.compare", "Open the run in Solve", self._open_in_solve, ("C",)),
        ]

    def _moves_made(self) -> int:
        return len(self.playtest.run.moves) if self.playtest else 0

    def _open_in_solve(self) -> None:
        viewing = self.context.viewing
        viewing.solver, viewing.compared = _PLAYED, "shortest"
        self.context.shell.switch("solve")

    def _steer(self, move: str) -> None:
        if self.playtest:
            self.playtest.planned = ""
            self._move(self.playtest, move)

    def _move(self, playtest: Playtest, move: str) -> None:
        if not playtest.over:
            before = playtest.run.end
            met = playtest.move(move)
            self._effects.show_move(before, playtest.run.end, move, met)
            self.context.board.reveal(playtest.run.end.position)

    def _rewind(self, moves: int) -> None:
        if self.playtest:
            self.playtest.rewind(moves)
            self._effects.clear()
            self.context.board.reveal(self.playtest.run.end.position)

    def status(self) -> str:
        return "Arrows, WASD or a click move. Z undoes, R restarts, Esc goes back to editing."

    @property
    def animating(self) -> bool:
        return self._effects.active or bool(self.playtest and self.playtest.planned)

    def handle(self, event: Event) -> None:
        playtest, cell = self.playtest, self.context.board.hovered
        if event.type == pygame.MOUSEBUTTONDOWN and playtest and cell and not playtest.over:
            playtest.planned, self._since_step = playtest.way_to(cell), _SECONDS_A_STEP
            if not playtest.planned and cell != playtest.run.end.position:
                self.context.shell.notify(
                    "A wall, a fight or a potion is in the way. Click what blocks it first."
                )

    def update(self, elapsed: float) -> None:
        grid = self.context.document.grid
        if not self.playtest or self.playtest.run.grid != grid:
            self.playtest = None if count_flaw(grid, Tile.PLAYER) else Playtest(grid)
            self._effects.clear()
        viewing = self.context.viewing
        if self.playtest and viewing.cued_moves is not None:
            self._rewind(0)
            self.playtest.planned, self._since_step = viewing.cued_moves, 0
        viewing.cued_moves = None
        self._effects.still = self.context.settings.reduced_motion
        self._effects.update(elapsed)
        self._since_step += elapsed
        if (playtest := self.playtest) and playtest.planned and self._since_step >= _SECONDS_A_STEP:
            self._move(playtest, playtest.planned[0])
            playtest.planned, self._since_step = playtest.planned[1:], 0
        if playtest and playtest.run.moves:
            self.context.document.routes[_PLAYED] = fixed_route(
                _PLAYED, "Your run", "The moves that you made in Play", playtest.run.moves
            )
        self._coach.update(playtest.run if playtest else None)

    def draw(self, controls: Controls, layout: Layout) -> None:
        area, strip = layout.board_and_strip()
        self.draw_picture(controls, area)
        if not self.playtest:
            flaw = count_flaw(self.context.document.grid, Tile.PLAYER)
            draw_notice(
                controls,
                strip,
                "Can't play yet",
                f"{flaw.text if flaw else ''}. Press Esc to edit.",
            )
            return
        run, rule_check = self.playtest.run, self.context.verdicts.rule_check.value
        shortest = rule_check.proof.shortest_run if rule_check else None
        self._draw_strip(controls, strip, run)
        with self._left.column(controls, layout.left) as column:
            panels.draw_remaining(column, run)
        with self._right.column(controls, layout.right) as column:
            self._coach.draw_panel(column)
            column.rule()
            run_tables.draw_figures(column, {"this run": run, "shortest": shortest})
            column.gap(6)
            controls.command("play.compare", column.take(ROW), "Open in Solve (C)")
            column.rule()
            column.heading("Along the way")
            run_tables.draw_events(column, run, len(run.moves), self._rewind)
        if self.playtest.over:
            hero = controls.painter.unscaled(self.context.board.view.centre(run.end.position))
            panels.draw_summary(controls, area, run, shortest, away_from=hero)

    def draw_picture(self, controls: Controls, area: Rect) -> Highlights:
        grid, hovered = self.context.document.grid, self.context.board.hovered
        with self.context.board.drawing(controls.painter, area, grid) as (painter, view):
            if not self.playtest:
                board.draw_figures(painter.surface, view, grid)
                draw_layout_flaws(painter, view, grid)
                return Highlights()
            run = self.playtest.run
            hero_at = self._effects.hero_position(run.end.position)
            draw_moment(painter, view, run, len(run.moves), hero_at=hero_at)
            if hovered and grid[hovered] is not Tile.SOLID and not self.playtest.over:
                marks.outline(painter, view, [hovered], controls.theme.on_board)
            self._coach.draw_on_board(painter, view, run)
            self._effects.draw(painter, view, grid)
        figures = {
            "Moves": str(len(run.moves)),
            "Kills": str(run.kills),
            "Treasure": str(run.treasures),
        }
        ending = {"Result": "escaped" if run.won else "died"} if self.playtest.over else {}
        return Highlights(run.end.health, figures | ending)

    def _draw_strip(self, controls: Controls, strip: Rect, run: Run) -> None:
        controls.painter.box(strip, controls.theme.panel)
        row = strip.inflate(-2 * PAD, ROW - strip.height)
        draw_hearts(controls.painter, row.midleft, run.end.health, 32)
        controls.command("play.restart", cut_right(row, 88, 4), "Restart")
        controls.command("play.undo", cut_right(row, 76, 4), "Undo")

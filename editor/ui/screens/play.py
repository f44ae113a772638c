"""Play mode: the dungeon by hand."""

from functools import partial

from pygame import Rect

from editor.analysis.layout import count_flaw
from editor.drawing import board, overlays
from editor.drawing.effects import Effects
from editor.drawing.scene import draw_hearts, draw_moment
from editor.drawing.theme import Type
from editor.game.rules import Run, Status
from editor.game.tiles import ITEMS, Tile
from editor.game.words import counted
from editor.ui.column import PAD, ROW, Column, Scroller, cut_right, split
from editor.ui.commands import Command
from editor.ui.context import Context
from editor.ui.controls import Controls
from editor.ui.layout import Layout
from editor.ui.panels import palette, runs
from editor.ui.panels.cards import card, draw_notice
from editor.ui.screens.base import Screen
from editor.workspace.playtest import Playtest

_MOVE_KEYS = {"L": ("Left", "A"), "R": ("Right", "D"), "U": ("Up", "W"), "D": ("Down", "S")}
_STRIP_HEIGHT = 56


class PlayScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.playtest: Playtest | None = None
        self.effects = Effects()
        self._left, self._right = Scroller("play.left"), Scroller("play.right")

    def commands(self) -> list[Command]:
        command = partial(Command, mode="play", repeats=True, enabled=lambda: self.playtest)
        moves = [
            command(
                f"play.{keys[0].lower()}", f"Go {keys[0].lower()}", partial(self._move, move), keys
            )
            for move, keys in _MOVE_KEYS.items()
        ]
        back = partial(command, enabled=self._moves_made)
        return [
            *moves,
            back(
                "play.undo",
                "Undo a move",
                lambda: self._rewind(self._moves_made() - 1),
                ("Z", "Ctrl+Z", "Backspace"),
                "undo",
            ),
            back("play.restart", "Restart", partial(self._rewind, 0), ("R",), "restart"),
        ]

    def _moves_made(self) -> int:
        return len(self.playtest.run.moves) if self.playtest else 0

    def _move(self, move: str) -> None:
        if self.playtest and self.playtest.run.end.status is Status.RUNNING:
            before = self.playtest.run.end
            met = self.playtest.move(move)
            self.effects.show_move(before, self.playtest.run.end, move, met)
            self.context.board.reveal(self.playtest.run.end.position)

    def _rewind(self, moves: int) -> None:
        if self.playtest:
            self.playtest.rewind(moves)
            self.effects.clear()
            self.context.board.reveal(self.playtest.run.end.position)

    def status(self) -> str:
        return "Arrows or WASD move, Z undoes, R restarts. Esc goes back to editing."

    @property
    def animating(self) -> bool:
        return self.effects.active

    def update(self, elapsed: float) -> None:
        grid = self.context.document.grid
        if not self.playtest or self.playtest.run.grid != grid:
            self.playtest = None if count_flaw(grid, Tile.PLAYER) else Playtest(grid)
            self.effects.clear()
        self.effects.update(elapsed)

    def draw(self, controls: Controls, layout: Layout) -> None:
        grid, run = self.context.document.grid, self.playtest.run if self.playtest else None
        area, strip = layout.with_strip(_STRIP_HEIGHT)
        with self.context.board.drawing(controls.painter, area, grid) as (painter, view):
            if run:
                hero_at = self.effects.hero_position(run.end.position)
                draw_moment(painter, view, run, len(run.moves), hero_at=hero_at)
                self.effects.draw(painter, view, grid)
            else:
                board.draw_figures(painter.surface, view, grid)
                overlays.draw_layout_flaws(painter, view, grid)
        if not run:
            flaw = count_flaw(grid, Tile.PLAYER)
            draw_notice(
                controls,
                strip,
                "Can't play yet",
                f"{flaw.text if flaw else ''}. Press Esc to edit.",
            )
            return
        self._draw_strip(controls, strip, run)
        with self._left.column(controls, layout.left) as column:
            _draw_remaining(column, run)
        with self._right.column(controls, layout.right) as column:
            column.heading("This run")
            for label, figure in runs.run_figures(run).items():
                column.pair(label, figure)
            column.rule()
            column.heading("Along the way")
            runs.draw_events(column, run, len(run.moves), self._rewind)
        if run.end.status is not Status.RUNNING:
            self._draw_summary(controls, area, run)

    def _draw_strip(self, controls: Controls, strip: Rect, run: Run) -> None:
        controls.painter.box(strip, controls.theme.panel)
        row = strip.inflate(-2 * PAD, ROW - _STRIP_HEIGHT)
        draw_hearts(controls.painter, row.midleft, run.end.health, 32)
        controls.command("play.restart", cut_right(row, 88, 4), "Restart")
        controls.command("play.undo", cut_right(row, 76, 4), "Undo")

    def _draw_summary(self, controls: Controls, area: Rect, run: Run) -> None:
        colour = controls.theme.verdict(run.won)
        box = Rect(0, 0, 340, 150)
        hero_y = controls.painter.unscaled(self.context.board.view.centre(run.end.position))[1]
        # On the half of the board where the hero isn't.
        box.center = area.centerx, area.top + area.height * (3 if hero_y < area.centery else 1) // 4
        with card(controls, box, colour) as column:
            column.text("You escaped!" if run.won else "You died", Type.TITLE, colour)
            column.gap(4)
            column.text(
                f"{counted(len(run.moves), 'move')}, {counted(run.kills, 'kill')}, "
                f"{run.treasures} of {run.grid.count(Tile.TREASURE)} treasure."
            )
            column.note(
                f"{runs.describe_move(run, len(run.moves) - 1)} with {run.end.health} health left."
            )
            column.y = box.bottom - 14 - ROW
            again, edit = split(column.take(ROW), 2, 8)
            controls.button(
                "summary.again", again, partial(self._rewind, 0), "Play again (R)", look="primary"
            )
            controls.command("back", edit, "Edit (Esc)")


def _draw_remaining(column: Column, run: Run) -> None:
    column.heading("Still in the dungeon")
    for tile in sorted(ITEMS):
        left = run.grid.count(tile) - run.events.count(tile)
        palette.draw_tile_row(column.controls, column.take(42).inflate(8, 0), tile, f"×{left}")
    column.gap()
    column.note("Health starts at 5 and can't go higher. At 0 you lose. Reach the exit to win.")

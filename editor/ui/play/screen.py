"""Shows Play mode, in which the user plays the current level."""

from functools import partial
from typing import Any

import pygame
from pygame import Event, Rect

from editor.analysis.layout import count_flaw
from editor.analysis.par import Par, par
from editor.drawing import board
from editor.drawing.overlays.flaws import draw_layout_flaws
from editor.drawing.scene import draw_hearts
from editor.drawing.theme import Type
from editor.game.grid import Cell
from editor.game.rules import MOVE_NAMES, Run
from editor.game.tiles import Tile
from editor.game.words import counted
from editor.ui.common import run_tables
from editor.ui.common.context import Context
from editor.ui.common.mode import Highlights
from editor.ui.common.notices import draw_notice
from editor.ui.common.screen import Screen
from editor.ui.kit.column import PAD, ROW, Column, Scroller, cut_right
from editor.ui.kit.commands import Command
from editor.ui.kit.controls import Controls
from editor.ui.kit.layout import Layout
from editor.ui.play import panels
from editor.ui.play.coach import Coach
from editor.ui.play.hero import IN_THE_WAY, MOVE_KEYS, UNDO_KEYS, Hero
from editor.ui.play.origin_dialog import OriginDialog
from editor.workspace.jobs.job import Job
from editor.workspace.viewing.playtest import Playtest
from editor.workspace.viewing.viewing import PLAYED

_ENDING_BUTTONS = {
    "play.restart": "Again (R)",
    "play.compare": "In Solve (C)",
    "back": "Edit (Esc)",
}


class PlayScreen(Screen):
    name = "play"
    opens_selected_level = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.playtest: Playtest | None = None
        self._hero = Hero(context.settings)
        self._coach = Coach(context, self.new_job, self._rewind)
        self._par: Job[Par] = self.new_job()
        self._followed: Cell | None = None
        self._left, self._right = Scroller("play.left"), Scroller("play.right")

    def commands(self) -> list[Command]:
        context, settings, coach = self.context, self.context.settings, self._coach
        command = partial(Command, mode="play", enabled=lambda: self.playtest)
        moves = [
            command(
                f"play.{way}",
                f"Go {way}",
                partial(self._steer, move),
                MOVE_KEYS[move],
                repeats=True,
                when_held=partial(self._steer, move, held=True),
            )
            for move, way in MOVE_NAMES.items()
        ]
        begun = partial(command, enabled=self._moves_made)
        return [
            *moves,
            Command(
                "level.play_from",
                "Play from the pointed tile…",
                self._ask_origin,
                ("Shift+P",),
                enabled=lambda: context.board.shown and context.viewing.playtest(context.document),
            ),
            command("play.sound", "Sound on or off", self._hero.toggle_sound, ("M",)),
            begun(
                "play.undo",
                "Undo a move",
                lambda: self._rewind(self._moves_made() - 1),
                UNDO_KEYS,
                "undo",
                repeats=True,
            ),
            begun("play.restart", "Restart", partial(self._rewind, 0), ("R",), "restart"),
            command(
                "play.choices",
                "Mark the choices that still win",
                coach.toggle_marks,
                ("H",),
                checked=lambda: coach.marking,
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
            command(
                "play.compare",
                "Open the run in Solve",
                self._open_in_solve,
                ("C",),
                enabled=self._moves_from_start,
            ),
        ]

    def _moves_made(self) -> int:
        return len(self.playtest.run.moves) if self.playtest else 0

    def _open_in_solve(self) -> None:
        viewing = self.context.viewing
        viewing.solver, viewing.compared = PLAYED, "shortest"
        viewing.view = "route"
        self.context.shell.switch("solve")

    def _ask_origin(self) -> None:
        context, playtest = self.context, self.context.viewing.playtest(self.context.document)
        assert playtest

        def begin(origin: tuple[Cell, int]) -> None:
            playtest.start(origin=origin)
            context.shell.switch(self.name)

        cell = context.board.hovered or playtest.run.end.position
        context.shell.show(OriginDialog(context.document.grid, cell, begin))

    def _steer(self, move: str, held: bool = False) -> None:
        if self.playtest:
            self._hero.steer(self.playtest, move, held)

    def _rewind(self, moves: int) -> None:
        if self.playtest:
            self._hero.rewind(self.playtest, moves)

    def view_settings(self) -> dict[str, Any]:
        return {"moves": self._moves_from_start()}

    def _moves_from_start(self) -> str:
        """Returns the moves so far, or none if the run began on another tile."""
        return self.playtest.run.moves if self.playtest and not self.playtest.origin else ""

    def status(self) -> str:
        return (
            "Arrows, WASD or a click move. Z undoes, R restarts. Right-click a tile to start there."
        )

    @property
    def animating(self) -> bool:
        return self._hero.effects.active or bool(self.playtest and self.playtest.planned)

    def handle(self, event: Event) -> None:
        playtest, cell = self.playtest, self.context.board.hovered
        if event.type != pygame.MOUSEBUTTONDOWN or not (playtest and cell):
            return
        if event.button == pygame.BUTTON_RIGHT:
            self._ask_origin()
        elif not self._hero.walk_to(playtest, cell):
            self.context.shell.notify(IN_THE_WAY)

    def leave(self) -> None:
        super().leave()
        self._hero.effects.clear()

    def update(self, elapsed: float) -> None:
        viewing = self.context.viewing
        if (playtest := viewing.playtest(self.context.document)) is not self.playtest:
            self._hero.effects.clear()
        cued, viewing.cued_moves, self.playtest = viewing.cued_moves, None, playtest
        self._coach.update(playtest.run if playtest else None)
        if not playtest:
            return
        if cued is not None:
            playtest.start()
            playtest.planned = cued
        self._hero.update(playtest, elapsed)
        if playtest.run.end.position != self._followed:
            self._followed = playtest.run.end.position
            self.context.board.reveal(self._followed)
        if playtest.run.won and not playtest.origin:
            self._par.want(par, playtest.run.grid)
        else:
            self._par.drop()

    def draw(self, controls: Controls, layout: Layout) -> None:
        area, stops, strip = layout.board_stops_and_strip()
        controls.painter.box(stops, controls.theme.backdrop)
        self.draw_picture(controls, area)
        if not self.playtest:
            flaw = count_flaw(self.context.document.grid, Tile.PLAYER)
            text = f"{flaw.text if flaw else ''}. Press Esc to edit."
            draw_notice(controls, strip, "Can't play yet", text)
            return
        run, rule_check = self.playtest.run, self.context.verdicts.rule_check.value
        shortest = (
            rule_check.proof.shortest_run if rule_check and not self.playtest.origin else None
        )
        self._draw_strip(controls, strip, run)
        with self._left.column(controls, layout.left) as column:
            panels.draw_remaining(column, run)
        with self._right.column(controls, layout.right) as column:
            self._draw_provenance(column, self.playtest)
            self._coach.draw_panel(column)
            column.rule()
            run_tables.draw_totals(column, {"this run": run, "shortest": shortest})
            column.gap(6)
            controls.command("play.compare", column.take(ROW), "Open in Solve (C)")
            column.rule()
            column.heading("Along the way")
            run_tables.draw_events(column, run, len(run.moves), self._rewind)
        if self.playtest.over:
            hero = controls.painter.unscaled(self.context.board.view.centre(run.end.position))
            commands = controls.commands
            buttons = [
                (name, label, commands[name].run)
                for name, label in _ENDING_BUTTONS.items()
                if commands.available(commands[name])
            ]
            panels.draw_summary(controls, area, run, self._par.value or Par(), hero, buttons)

    def _draw_provenance(self, column: Column, playtest: Playtest) -> None:
        if cut := playtest.moves_cut:
            text = f"Your edit took back the last {counted(cut, 'move')} of this run."
            column.text(text, Type.SMALL, column.theme.accent)
            column.gap()
        if playtest.origin:
            (x, y), health = playtest.origin
            column.text(
                f"Playing from {x}, {y} with {health} health.", Type.SMALL, column.theme.accent
            )
            column.gap(4)
            column.controls.button(
                "play.usual", column.take(ROW, 8), playtest.start, "From the real start"
            )

    def draw_picture(self, controls: Controls, area: Rect) -> Highlights:
        grid, hovered = self.context.document.grid, self.context.board.hovered
        with self.context.board.drawing(controls.painter, area, grid, axes=False) as (
            painter,
            view,
        ):
            if not self.playtest:
                board.draw_sprites(painter.surface, view, grid)
                draw_layout_flaws(painter, view, grid)
                return Highlights()
            run = self.playtest.run
            self._hero.draw(painter, view, self.playtest, hovered)
            self._coach.draw_on_board(painter, view)
        figures = {"Moves": str(len(run.moves)), "Kills": str(run.kills)}
        figures["Treasure"] = str(run.treasures)
        if self.playtest.over:
            figures["Result"] = "escaped" if run.won else "died"
        return Highlights(run.end.health, figures)

    def _draw_strip(self, controls: Controls, strip: Rect, run: Run) -> None:
        controls.painter.box(strip, controls.theme.panel)
        row = strip.inflate(-2 * PAD, ROW - strip.height)
        draw_hearts(controls.painter, row.midleft, run.end.health, 32)
        controls.command("play.restart", cut_right(row, 88, 4), "Restart")
        controls.command("play.undo", cut_right(row, 76, 4), "Undo")
        sound = "Sound off" if self.context.settings.muted else "Sound on"
        controls.command("play.sound", cut_right(row, 84, 4), sound, "flat")

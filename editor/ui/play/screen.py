"""Shows Play mode, which is the game on the open level or pack, with a designer's help round it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import pygame
from pygame import Event, Rect

from editor.analysis.layout import count_flaw
from editor.drawing import board
from editor.drawing.legend import Key
from editor.drawing.overlays.flaws import draw_layout_flaws
from editor.drawing.theme import Type
from editor.game.grid import Cell
from editor.game.tiles import Tile
from editor.game.words import counted
from editor.ui.common import run_tables
from editor.ui.common.context import Context
from editor.ui.common.mode import Highlights
from editor.ui.common.notices import draw_notice
from editor.ui.common.screen import Screen
from editor.ui.kit.column import ROW, Column, Scroller
from editor.ui.kit.commands import Command
from editor.ui.kit.controls import Controls
from editor.ui.kit.layout import Layout
from editor.ui.play import panels
from editor.ui.play.coach import Coach
from editor.ui.play.game import Game
from editor.ui.play.origin_dialog import OriginDialog
from editor.workspace.viewing.course import TabCourse
from editor.workspace.viewing.playtest import Playtest
from editor.workspace.viewing.viewing import PLAYED

_SUMMARY_BUTTONS = {"play.compare": "In Solve (C)", "back": "Edit (Esc)"}


class PlayScreen(Screen):
    name = "play"
    opens_selected_level = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._course = TabCourse(context.session, context.viewing)
        self._game = Game(self._course, context.settings, self.new_job())
        self._coach = Coach(context, self.new_job, self._game.rewind)
        self._followed: Cell | None = None
        self._left, self._right = Scroller("play.left"), Scroller("play.right")

    @property
    def playtest(self) -> Playtest | None:
        return self._game.playtest

    @property
    def shows_board(self) -> bool:
        return not self._course.at_the_end

    def is_emptied(self, cell: Cell) -> bool:
        return bool(self.playtest and cell in self.playtest.run.end.taken)

    def commands(self) -> list[Command]:
        context, settings, coach = self.context, self.context.settings, self._coach
        command = partial(Command, mode="play", enabled=lambda: self.playtest)
        return [
            *self._game.commands.values(),
            Command(
                "level.play_from",
                "Play from the pointed tile…",
                self._ask_origin,
                ("Shift+P",),
                enabled=lambda: context.board.shown and context.viewing.playtest(context.document),
            ),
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

    def view_settings(self) -> dict[str, Any]:
        return {"moves": self._moves_from_start()}

    def _moves_from_start(self) -> str:
        """Returns the moves so far, or none if the run began on another tile."""
        return self.playtest.run.moves if self.playtest and not self.playtest.origin else ""

    def status(self) -> str:
        if self._course.at_the_end:
            return "Enter plays on, and Esc goes back to Edit."
        return (
            "Arrows, WASD or a click move. Z undoes, R restarts. Right-click a tile to start there."
        )

    @property
    def animating(self) -> bool:
        return self._game.animating

    def handle(self, event: Event) -> None:
        playtest, cell = self.playtest, self.context.board.hovered
        if event.type != pygame.MOUSEBUTTONDOWN or not (playtest and cell):
            return
        if event.button == pygame.BUTTON_RIGHT:
            self._ask_origin()
        elif hindrance := self._game.walk_to(cell):
            self.context.shell.notify(hindrance)

    def leave(self) -> None:
        super().leave()
        self._game.leave()
        self._course.at_the_end = False

    def update(self, elapsed: float) -> None:
        viewing = self.context.viewing
        self._course.follow()
        cued, viewing.cued_moves, playtest = viewing.cued_moves, None, self.playtest
        self._coach.update(playtest.run if playtest else None)
        if playtest and cued is not None:
            playtest.start()
            playtest.planned = cued
        self._game.update(elapsed)
        if playtest and playtest.run.end.position != self._followed:
            self._followed = playtest.run.end.position
            self.context.board.reveal(self._followed)

    def draw(self, controls: Controls, layout: Layout) -> None:
        area, band, strip = layout.board_stops_and_strip()
        self.draw_picture(controls, area)
        self._game.draw_controls(controls, band, strip)
        if self._course.at_the_end:
            return
        if not self.playtest:
            flaw = count_flaw(self.context.document.grid, Tile.PLAYER)
            text = f"{flaw.text if flaw else ''}. Press Esc to edit."
            offer = "play.skip" if self._course.is_a_pack else None
            draw_notice(controls, strip, "Can't play yet", text, offer)
            return
        run, rule_check = self.playtest.run, self.context.verdicts.rule_check.value
        shortest = (
            rule_check.proof.shortest_run if rule_check and not self.playtest.origin else None
        )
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
            run_tables.draw_events(column, run, len(run.moves), self._game.rewind)
        commands = controls.commands
        more = [
            (name, label, commands[name].run)
            for name, label in _SUMMARY_BUTTONS.items()
            if commands.available(commands[name])
        ]
        self._game.draw_summary(controls, area, self.context.board.view, more)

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

    @property
    def tells_route(self) -> bool:
        return bool(self.playtest)

    def draw_stops(self, controls: Controls, area: Rect, keys: Sequence[Key]) -> None:
        self._game.draw_stops(controls, area)

    def draw_picture(self, controls: Controls, area: Rect) -> Highlights:
        if self._course.at_the_end:
            note = "This is how the pack ends for its players."
            edit = "back", "Edit (Esc)", self.context.shell.back_out
            self._game.draw_ending(controls, area, note, edit)
            return Highlights()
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
            self._game.draw_on_board(painter, view, hovered)
            self._coach.draw_on_board(painter, view)
        figures = {"Moves": str(len(run.moves)), "Kills": str(run.kills)}
        figures["Treasure"] = str(run.treasures)
        if self.playtest.over:
            figures["Result"] = "escaped" if run.won else "died"
        return Highlights(run.end.health, figures)

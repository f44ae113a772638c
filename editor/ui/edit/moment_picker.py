"""Lets the user go from moment to moment of a game in Edit, while the overlay of choices is on."""

from functools import partial

import pygame
from pygame import Event

from editor.analysis.itinerary import Waypoint, itinerary
from editor.analysis.moments import Moment, unsearched
from editor.drawing.overlays.moment import MOMENT
from editor.game.grid import Cell
from editor.game.rules import Run
from editor.ui.common.context import Context
from editor.ui.kit.commands import Command
from editor.workspace.viewing.playtest import Playtest, way_to

ADVICE = "Click a marked tile to go on from there. Other tiles can be painted."


class MomentPicker:
    """Holds a line of play, and how much of it has been played. The line survives edits."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._subject: object = None
        self._line: Playtest | None = None
        self._played = 0
        self._unsearched: Moment | None = None

    @property
    def line(self) -> Run | None:
        """Returns the whole line, or None unless the overlay is on show."""
        viewing = self._context.viewing
        if viewing.overlay != MOMENT.name or viewing.hides_figures:
            return None
        line = self._followed()
        return line.run if line else None

    @property
    def run(self) -> Run | None:
        """Returns the line as far as the moment on show."""
        return line.until(self._played) if (line := self.line) else None

    @property
    def waypoint(self) -> Waypoint | None:
        line = self.line
        return next((w for w in itinerary(line) if w.move == self._played), None) if line else None

    @property
    def moment(self) -> Moment | None:
        """Returns what can be shown of the moment at once, while its search is under way."""
        if not (run := self.run):
            return None
        known = self._unsearched
        if not known or (known.grid, known.state) != (run.grid, run.end):
            self._unsearched = unsearched(run.grid, run.end)
        return self._unsearched

    def _followed(self) -> Playtest | None:
        document = self._context.document
        if not document.grid.has_ends:
            return None
        subject = document, self._context.viewing.step_changes
        if not self._line or subject != self._subject:
            self._subject, self._line, self._played = subject, Playtest(document.grid), 0
        self._line.follow(document.grid)
        return self._line

    def commands(self) -> list[Command]:
        command = partial(Command, mode="edit", enabled=lambda: self.run and self.run.moves)
        return [
            command("moment.back", "Back a fight or potion", self._back, ("[",)),
            command("moment.start", "Back to the start", self._restart, ("Home", "{")),
        ]

    def _back(self) -> None:
        if run := self.run:
            self._played = max((stop for stop in run.stops if stop < len(run.moves)), default=0)

    def _restart(self) -> None:
        self._played = 0

    def show(self, route: str, played: int) -> None:
        """Turns the overlay on, at the moment after this many moves of the route."""
        if line := self._followed():
            self._context.viewing.overlay, self._played = MOMENT.name, played
            if route != line.run.moves:
                line.start(route)

    def claims(self, cell: Cell | None) -> bool:
        """Returns whether a click here doesn't paint. The hero's tile counts, for double clicks."""
        moment = self.moment
        return moment is not None and (cell in moment.choices or cell == moment.state.position)

    def handle(self, event: Event) -> bool:
        """Goes on to a clicked choice. Returns whether the event is dealt with."""
        if event.type != pygame.MOUSEBUTTONDOWN or event.button != pygame.BUTTON_LEFT:
            return False
        board, line, run = self._context.board, self.line, self.run
        cell, picks = board.view.cell_at(event.pos), pygame.key.get_mods() & pygame.KMOD_ALT
        if picks or not (line and run and board.pointer and self.claims(cell)):
            return False
        if cell == run.end.position:
            return True
        ahead = next((stop for stop in line.stops if stop > len(run.moves)), None)
        if ahead and line.path[ahead] == cell:
            self._played = ahead
        else:
            route = run.moves + way_to(run, cell)
            self.show(route, len(route))
        return True

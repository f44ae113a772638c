"""Holds the one game: its keys, its cards and its controls.

Play mode puts a designer's help round it, and `minidungeons play` a player's name and results.
"""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from editor.analysis.itinerary import itinerary
from editor.analysis.par import Par, par
from editor.drawing.camera import View
from editor.drawing.legend import route_key
from editor.drawing.painter import Painter
from editor.drawing.scene import draw_hearts
from editor.drawing.theme import Type
from editor.game.grid import Cell
from editor.game.rules import MOVE_NAMES
from editor.game.words import counted
from editor.ui.common.stop_strip import StopStrip
from editor.ui.kit.column import PAD, ROW, cut_left, cut_right
from editor.ui.kit.commands import Command
from editor.ui.kit.controls import Controls, Look
from editor.ui.play import panels
from editor.ui.play.hero import Hero
from editor.workspace.jobs.job import Job
from editor.workspace.storage.settings import Settings
from editor.workspace.viewing.course import Course
from editor.workspace.viewing.playtest import Playtest

_LETTERS = dict(zip("LRUD", "ADWS", strict=True))
_IN_THE_WAY = "A wall, a fight or a potion is in the way. Click what blocks it first."
_HEARTS_WIDTH = 164
_MOST_BUTTONS = 3


class Game:
    def __init__(self, course: Course, settings: Settings, par_job: Job[Par]) -> None:
        self._course, self._settings, self._par = course, settings, par_job
        self._hero = Hero(settings)
        self._stops = StopStrip(tips=True)
        self._animated: Playtest | None = None
        self.commands = {each.id: each for each in self._make_commands()}

    @property
    def playtest(self) -> Playtest | None:
        """Returns the play on show, which the ending hides."""
        return None if self._course.at_the_end else self._course.playtest

    @property
    def animating(self) -> bool:
        return self._hero.effects.active or bool(self.playtest and self.playtest.planned)

    def _make_commands(self) -> list[Command]:
        course, command = self._course, partial(Command, mode="play")
        moves = [
            command(
                f"play.{way}",
                f"Go {way}",
                partial(self._steer, move),
                (way.title(), _LETTERS[move]),
                enabled=lambda: self.playtest,
                repeats=True,
                when_held=partial(self._steer, move, held=True),
            )
            for move, way in MOVE_NAMES.items()
        ]
        return [
            *moves,
            command("play.sound", "Sound on or off", self._hero.toggle_sound, ("M",)),
            command(
                "play.undo",
                "Undo a move",
                lambda: self.rewind(self._moves_made() - 1),
                ("Z", "Ctrl+Z", "Backspace"),
                "undo",
                lambda: self._moves_made() and not (course.wins_are_final and self._is_won()),
                repeats=True,
            ),
            command("play.restart", "Restart", self._restart, ("R",), "restart", self._moves_made),
            command(
                "play.skip", "Skip the level", course.go_on, ("N",), None, lambda: course.is_a_pack
            ),
            command(
                "play.accept",
                "Go on, or try again",
                lambda: course.go_on() if self._can_go_on() else self._restart(),
                ("Enter",),
                enabled=lambda: self._can_go_on() or (self.playtest and self.playtest.over),
                priority=-1,  # A lesson's next step comes first.
            ),
        ]

    def _moves_made(self) -> int:
        return len(self.playtest.run.moves) if self.playtest else 0

    def _is_won(self) -> bool:
        return bool(self.playtest and self.playtest.run.won)

    def _can_go_on(self) -> bool:
        return self._course.at_the_end or (self._course.is_a_pack and self._is_won())

    def _steer(self, move: str, held: bool = False) -> None:
        if self.playtest:
            self._hero.steer(self.playtest, move, held)

    def _restart(self) -> None:
        self._course.restart()
        self._hero.effects.clear()

    def rewind(self, moves: int) -> None:
        if self.playtest:
            self._hero.rewind(self.playtest, moves)

    def walk_to(self, cell: Cell) -> str:
        """Starts a walk to the cell. Returns why it can't, or ""."""
        if not ((playtest := self.playtest) and cell in playtest.run.grid):
            return ""
        return "" if self._hero.walk_to(playtest, cell) else _IN_THE_WAY

    def leave(self) -> None:
        self._hero.effects.clear()
        self._par.drop()

    def update(self, elapsed: float) -> None:
        if (playtest := self.playtest) is not self._animated:
            self._hero.effects.clear()
            self._animated = playtest
        if playtest:
            self._hero.update(playtest, elapsed)
        if playtest and playtest.run.won and not playtest.origin:
            self._par.want(par, playtest.run.grid)
        else:
            self._par.drop()

    def draw_on_board(self, painter: Painter, view: View, hovered: Cell | None) -> None:
        if self.playtest:
            self._hero.draw(painter, view, self.playtest, hovered)

    def draw_stops(self, controls: Controls, area: Rect) -> None:
        """Tells the run so far, from its first move on."""
        if (playtest := self.playtest) and (run := playtest.run).moves:
            route = route_key(run, controls.theme.route, "")
            self._stops.draw(controls, area, route, itinerary(run)[-1])

    def draw_controls(self, controls: Controls, band: Rect, strip: Rect) -> None:
        """Draws the intro or the run's stops in the band under the board, and the controls."""
        course, painter, theme = self._course, controls.painter, controls.theme
        painter.box(band.union(strip), theme.panel)
        if not (playtest := self.playtest):
            return
        if course.intro and not (playtest.over and playtest.run.stops):
            panels.draw_intro(controls, band, course.intro)
        else:
            self.draw_stops(controls, band)
        row = strip.inflate(-2 * PAD, ROW - strip.height)
        left = cut_left(row, _HEARTS_WIDTH, 0)
        draw_hearts(painter, (left.left, left.centery - 8), playtest.run.end.health, 32)
        place = f"Level {course.index + 1} of {course.count} · " if course.is_a_pack else ""
        figures = place + counted(len(playtest.run.moves), "move")
        at = left.left, left.centery + 19
        painter.text(figures, at, Type.SMALL, theme.muted, width=left.width)
        buttons: list[tuple[str, str, int, Look]] = [
            ("play.restart", "Restart", 88, "solid"),
            ("play.undo", "Undo", 76, "solid"),
            ("play.sound", "Sound off" if self._settings.muted else "Sound on", 84, "flat"),
        ]
        if course.is_a_pack:
            buttons.insert(0, ("play.skip", "Skip", 52, "solid"))
        for name, label, width, look in buttons:
            if row.width >= width:
                command, box = self.commands[name], cut_right(row, width, 4)
                enabled = bool(command.enabled())
                controls.button(
                    name, box, command.run, label, command.icon, look, enabled, command.tip
                )

    def draw_summary(
        self, controls: Controls, area: Rect, view: View, more: Sequence[panels.Button] = ()
    ) -> None:
        """Draws the card of a finished run. `more` fills what room is left for buttons."""
        if not ((playtest := self.playtest) and playtest.over):
            return
        labels = {"play.restart": "Again (R)"}
        if self._can_go_on():
            labels = {"play.accept": "Go on (Enter)", **labels}
        elif not playtest.run.won:
            labels["play.undo"] = "Undo (Z)"
        own = [(name, label, self.commands[name].run) for name, label in labels.items()]
        hero = controls.painter.unscaled(view.centre(playtest.run.end.position))
        best, buttons = self._par.value or Par(), [*own, *more][:_MOST_BUTTONS]
        panels.draw_summary(controls, area, playtest.run, best, hero, buttons)

    def draw_ending(self, controls: Controls, area: Rect, note: str, other: panels.Button) -> None:
        controls.painter.box(area, controls.theme.backdrop)
        left = len(self._course.unwon)
        again = "Back to those (Enter)" if left else "From the start (Enter)"
        buttons = [("play.accept", again, self._course.go_on), other]
        panels.draw_ending(controls, area, left, note, buttons)

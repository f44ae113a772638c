"""Shows a pack as a full-window game, without hints or editing tools."""

from functools import partial

from pygame import Rect

from editor.analysis.par import Par, par
from editor.drawing import board
from editor.drawing.camera import fitted
from editor.drawing.scene import draw_hearts
from editor.drawing.theme import Type
from editor.features.playtests.campaign import Campaign
from editor.features.playtests.ui.sending import SendingCard
from editor.game.words import counted
from editor.ui.common.notices import card
from editor.ui.kit.clipboard import clipboard
from editor.ui.kit.column import PAD, ROW, Column, cut_left, cut_right
from editor.ui.kit.commands import Action
from editor.ui.kit.controls import Controls, Spot
from editor.ui.kit.dialog import Dialog
from editor.ui.play import panels
from editor.ui.play.hero import IN_THE_WAY, MOVE_KEYS, UNDO_KEYS, Hero
from editor.workspace.jobs.job import Job
from editor.workspace.storage.settings import Settings

_TOP, _SIDE, _FOOT, _PLAYER = 48, 216, 28, 2 * ROW + 12
_MOVES = {key: move for move, keys in MOVE_KEYS.items() for key in keys}


class PackGame(Dialog):
    covers_window = True

    def __init__(
        self,
        campaign: Campaign,
        settings: Settings,
        job: Job[Par],
        on_failed_write: Action | None = None,
    ) -> None:
        self.campaign, self._settings, self._par = campaign, settings, job
        self._hero = Hero(settings)
        self._on_failed_write = on_failed_write
        self._message = ""
        self._sending: SendingCard | None = None

    @property
    def window_title(self) -> str:
        campaign = self.campaign
        level = campaign.levels[campaign.index].title
        return campaign.title if campaign.at_the_end else f"{level} – {campaign.title}"

    @property
    def animating(self) -> bool:
        return self._hero.effects.active or bool(self.campaign.playtest.planned)

    def close(self) -> None:
        super().close()
        self.campaign.leave()
        self._par.drop()
        if self.campaign.log.problem and self._on_failed_write:
            self._on_failed_write()

    def window_closing(self) -> None:
        self.close()

    def _go_to(self, index: int) -> None:
        self._message, self._sending = "", None
        self.campaign.go_to(index)
        self._hero.effects.clear()

    def _restart(self) -> None:
        self._go_to(self.campaign.index)

    def _next(self) -> None:
        self._message = ""
        self.campaign.go_on()
        self._hero.effects.clear()

    def _undo(self) -> None:
        if not (playtest := self.campaign.playtest).run.won:
            self._hero.rewind(playtest, len(playtest.run.moves) - 1)

    def _send(self) -> None:
        self.campaign.playtest.planned = ""
        self._sending = SendingCard(self.campaign, partial(setattr, self, "_sending", None))

    def accept(self) -> None:
        if self.campaign.at_the_end or self.campaign.playtest.run.won:
            self._next()
        elif self.campaign.playtest.over:
            self._restart()

    def hold(self, chord: str) -> None:
        if self._sending:
            return
        if chord in _MOVES and not self.campaign.at_the_end:
            self._hero.steer(self.campaign.playtest, _MOVES[chord], held=True)
        elif chord in UNDO_KEYS:
            self._undo()

    def press(self, chord: str) -> None:
        if self._sending:
            self._sending.press(chord)
            return
        actions = {"R": self._restart, "N": self._next, "M": self._hero.toggle_sound}
        actions |= dict.fromkeys(UNDO_KEYS, self._undo)
        self._message = ""
        if chord in _MOVES and not self.campaign.at_the_end:
            self._hero.steer(self.campaign.playtest, _MOVES[chord])
        elif chord in actions:
            actions[chord]()
        else:
            super().press(chord)

    def update(self, controls: Controls) -> None:
        playtest = self.campaign.playtest
        self._hero.update(playtest, controls.elapsed)
        self.campaign.update(controls.elapsed)
        if not self.closed:
            self._par.want(par, playtest.run.grid)

    def draw(self, controls: Controls) -> None:
        painter, theme, area = controls.painter, controls.theme, controls.painter.area
        painter.surface.fill(theme.panel)
        self._draw_top(controls, Rect(0, 0, area.width, _TOP).inflate(-2 * PAD, ROW - _TOP))
        self._draw_foot(controls, Rect(PAD, area.bottom - _FOOT, area.width - 2 * PAD, _FOOT))
        middle = Rect(0, _TOP, area.width, area.height - _TOP - _FOOT)
        left, right = cut_left(middle, _SIDE, 0), cut_right(middle, _SIDE, 0)
        self._draw_player(
            Column(controls, Rect(PAD, left.bottom - _PLAYER, _SIDE - 2 * PAD, _PLAYER))
        )
        self._draw_levels(Column(controls, left.inflate(-2 * PAD, -2 * PAD)), left.height - _PLAYER)
        painter.box(middle, theme.backdrop)
        if self._sending:
            self._sending.draw(controls, middle)
        elif self.campaign.at_the_end:
            self._draw_end(controls, middle)
        else:
            self._draw_state(Column(controls, right.inflate(-2 * PAD, -2 * PAD)))
            self._draw_level(controls, middle)

    def _draw_top(self, controls: Controls, row: Rect) -> None:
        campaign, sound = self.campaign, "Sound off (M)" if self._settings.muted else "Sound on (M)"
        controls.button("pack.leave", cut_right(row, 96), self.close, "Leave (Esc)", look="flat")
        controls.button(
            "pack.sound", cut_right(row, 112), self._hero.toggle_sound, sound, look="flat"
        )
        controls.painter.text(campaign.title, row.midleft, Type.TITLE, width=_SIDE - PAD)
        if not campaign.at_the_end:
            title = campaign.levels[campaign.index].title
            at = controls.painter.area.centerx, row.centery
            controls.painter.text(title, at, Type.TITLE, None, "center", row.width - _SIDE - PAD)

    def _draw_foot(self, controls: Controls, row: Rect) -> None:
        campaign, theme = self.campaign, controls.theme

        def copy() -> None:
            clipboard.put(str(campaign.path))
            self._message = (
                "The path is copied. Nothing is sent anywhere: pass the file on yourself."
            )

        controls.spot(
            Spot("pack.results", row, copy, tip=f"{campaign.path}\nClick to copy the path.")
        )
        text = self._message or f"Your attempts are kept in {campaign.path}"
        colour = theme.muted
        if campaign.log.problem:
            text, colour = f"Your attempts can't be written: {campaign.log.problem}.", theme.bad
        controls.painter.text(text, row.midleft, Type.SMALL, colour, width=row.width)

    def _draw_levels(self, column: Column, height: int) -> None:
        campaign, painter, theme = self.campaign, column.painter, column.theme
        count, room = len(campaign.levels), max(1, (height - 48) // 25)
        column.heading(f"{len(campaign.won)} of {count} won")
        first = max(0, min(count - room, campaign.index - room // 2))
        for index in range(first, min(count, first + room)):
            row, here = column.take(25), index == campaign.index and not campaign.at_the_end
            box = row.inflate(8, 0)
            spot = Spot(f"pack.level:{index}", box, partial(self._go_to, index))
            if column.controls.spot(spot) or here:
                painter.box(box, theme.raised, theme.accent if here else None, radius=5)
            badge = row.left + 9, row.centery
            if index in campaign.won:
                painter.icon("tick", badge, theme.good, 14)
            else:
                painter.text(str(index + 1), badge, Type.SMALL, theme.muted, "center")
            title = campaign.levels[index].title
            if index in campaign.changed:
                tag = cut_right(row, painter.width_of("changed", Type.SMALL), 4)
                painter.text("changed", tag.midright, Type.SMALL, theme.accent, "midright")
            painter.text(title, (row.left + 26, row.centery), width=row.width - 26)

    def _draw_player(self, column: Column) -> None:
        controls, log, row = column.controls, self.campaign.log, column.take(ROW, 6)
        if log.given_name:
            label = f"Playing as {log.given_name}"
            column.painter.text(label, row.midleft, colour=column.theme.muted, width=row.width)
        else:
            name, rename = log.results.player, self.campaign.rename
            controls.entry(
                "pack.name", row, name, rename, live=False, placeholder="Your name", words=True
            )
        controls.button("pack.send", column.take(ROW), self._send, "Send results")

    def _draw_state(self, column: Column) -> None:
        controls, run = column.controls, self.campaign.playtest.run
        draw_hearts(column.painter, column.take(36, 4).midleft, run.end.health, 32)
        column.pair("Moves", len(run.moves))
        column.gap()
        can_undo = bool(run.moves) and not run.won
        controls.button("pack.undo", column.take(ROW, 4), self._undo, "Undo (Z)", enabled=can_undo)
        controls.button("pack.restart", column.take(ROW, 4), self._restart, "Restart (R)")
        controls.button("pack.skip", column.take(ROW, 12), self._next, "Skip this level (N)")
        panels.draw_remaining(column, run)
        column.gap(4)
        column.note("Move with the arrows, WASD or a click.")
        if self.campaign.index in self.campaign.changed:
            column.gap(4)
            column.text("This level has changed since you played it.", colour=column.theme.accent)

    def _draw_level(self, controls: Controls, area: Rect) -> None:
        painter, playtest = controls.painter, self.campaign.playtest
        run, view = playtest.run, fitted(playtest.run.grid, painter.pixels(area))

        def click() -> None:
            cell = view.cell_at(painter.point(controls.pointer))
            clear = cell not in run.grid or self._hero.walk_to(self.campaign.playtest, cell)
            self._message = "" if clear else IN_THE_WAY

        pointed = controls.spot(Spot("pack.board", area, click))
        with painter.clipped(area):
            board.draw_terrain(painter.surface, view, run.grid, painter.theme)
            hovered = view.cell_at(painter.point(controls.pointer)) if pointed else None
            self._hero.draw(painter.in_pixels(), view, playtest, hovered)
        if not playtest.over:
            return
        if run.won:
            buttons = [("next", "Go on (Enter)", self._next), ("again", "Again (R)", self._restart)]
        else:
            buttons = [("again", "Again (Enter)", self._restart), ("undo", "Undo (Z)", self._undo)]
        hero = painter.unscaled(view.centre(run.end.position))
        panels.draw_summary(controls, area, run, self._par.value or Par(), hero, buttons)

    def _draw_end(self, controls: Controls, area: Rect) -> None:
        campaign, box = self.campaign, Rect(0, 0, min(460, area.width - 2 * PAD), 160)
        box.center, left = area.center, len(campaign.levels) - len(campaign.won)
        with card(controls, box, controls.theme.accent) as column:
            column.text("That was the last level" if left else "You won them all!", Type.TITLE)
            column.gap(6)
            column.text(
                f"{counted(left, 'level')} still to win." if left else "Thank you for playing."
            )
            column.gap(6)
            column.note("To show the designer how it went, send them your results.")
            column.y = box.bottom - 14 - ROW
            again = "Back to those (Enter)" if left else "From the start (Enter)"
            panels.draw_buttons(
                column, [("again", again, self.accept), ("send", "Send results", self._send)]
            )

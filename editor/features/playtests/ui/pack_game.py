"""Fills the window with the game, among a player's levels, name and results. It gives no hints."""

from functools import partial

from pygame import Rect

from editor.analysis.par import Par
from editor.drawing import board
from editor.drawing.camera import fitted
from editor.drawing.theme import Type
from editor.features.playtests.campaign import Campaign
from editor.features.playtests.formats.page import MOST_NAME_LENGTH
from editor.features.playtests.ui.naming import NamingCard
from editor.features.playtests.ui.sending import SendingCard
from editor.ui.kit.clipboard import clipboard
from editor.ui.kit.column import PAD, ROW, Column, cut_right
from editor.ui.kit.commands import Action, Commands
from editor.ui.kit.controls import Controls, Spot
from editor.ui.kit.dialog import Dialog
from editor.ui.kit.layout import Layout
from editor.ui.play import panels
from editor.ui.play.game import Game
from editor.workspace.jobs.job import Job
from editor.workspace.storage.settings import Settings

_PLAYER = 2 * ROW + 12


class PackGame(Dialog):
    covers_window = True

    def __init__(
        self,
        campaign: Campaign,
        settings: Settings,
        job: Job[Par],
        on_failed_write: Action | None = None,
    ) -> None:
        self.campaign, self._game = campaign, Game(campaign, settings, job)
        self._keys = Commands(lambda: "play", lambda: None)
        self._keys.add(lambda: list(self._game.commands.values()))
        self._on_failed_write = on_failed_write
        self._message = ""
        self._sending: SendingCard | None = None
        self._naming: NamingCard | None = None

    @property
    def window_title(self) -> str:
        campaign = self.campaign
        level = campaign.levels[campaign.index].title
        return campaign.title if campaign.at_the_end else f"{level} – {campaign.title}"

    @property
    def animating(self) -> bool:
        return self._game.animating

    def close(self) -> None:
        super().close()
        self.campaign.leave()
        self._game.leave()
        if self.campaign.log.problem and self._on_failed_write:
            self._on_failed_write()

    def window_closing(self) -> None:
        self.close()

    def _go_to(self, index: int) -> None:
        self._message, self._sending = "", None
        self.campaign.go_to(index)

    def _send(self) -> None:
        self.campaign.playtest.planned = ""
        self._sending = SendingCard(self.campaign, partial(setattr, self, "_sending", None))

    def _name(self, typed: str) -> None:
        """A first name counts at once. One that replaces another, or is known, is asked about."""
        campaign, name = self.campaign, typed.strip()[:MOST_NAME_LENGTH]
        self._naming, old = None, campaign.log.results.player
        if name != old and (old or campaign.log.file_of(name)):
            self._naming = NamingCard(campaign, name, partial(setattr, self, "_naming", None))
        elif name != old:
            campaign.rename(name)

    def hold(self, chord: str) -> None:
        command = self._keys.for_chord(chord)
        if command and command.repeats and not (self._naming or self._sending):
            self._keys.run(command, held=True)

    def press(self, chord: str) -> None:
        self._message = ""
        if card := self._naming or self._sending:
            card.press(chord)
        elif command := self._keys.for_chord(chord):
            self._keys.run(command)
        else:
            super().press(chord)

    def update(self, controls: Controls) -> None:
        if self._naming:  # The click that ends the typing mustn't walk for the wrong player.
            self.campaign.playtest.planned = self._message = ""
        if not self.closed:
            self._game.update(controls.elapsed)
            self.campaign.update(controls.elapsed)

    def draw(self, controls: Controls) -> None:
        painter, layout = controls.painter, Layout.of(controls.painter.area)
        painter.surface.fill(controls.theme.panel)
        top = layout.top.inflate(-2 * PAD, ROW - layout.top.height)
        controls.button("pack.leave", cut_right(top, 96), self.close, "Leave (Esc)", look="flat")
        painter.text(self.campaign.title, top.midleft, Type.TITLE, width=top.width)
        self._draw_foot(controls, layout.status.inflate(-2 * PAD, 0))
        left = layout.left.inflate(-2 * PAD, -2 * PAD)
        player = Rect(left.left, left.bottom - _PLAYER, left.width, _PLAYER)
        self._draw_player(Column(controls, player))
        self._draw_levels(Column(controls, left), left.height - _PLAYER)
        middle = layout.centre.union(layout.tabs)
        painter.box(middle, controls.theme.backdrop)
        if card := self._naming or self._sending:
            card.draw(controls, middle)
        elif self.campaign.at_the_end:
            note = "To show the designer how it went, send them your results."
            self._game.draw_ending(controls, middle, note, ("send", "Send results", self._send))
        else:
            self._draw_state(Column(controls, layout.right.inflate(-2 * PAD, -2 * PAD)))
            self._draw_level(controls, layout)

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
            name, rename = log.results.player, self._name
            controls.entry(
                "pack.name", row, name, rename, live=False, placeholder="Your name", words=True
            )
        controls.button("pack.send", column.take(ROW), self._send, "Send results")

    def _draw_state(self, column: Column) -> None:
        panels.draw_remaining(column, self.campaign.playtest.run)
        column.gap(4)
        column.note("Move with the arrows, WASD or a click. Z undoes, R restarts and N skips.")
        if self.campaign.index in self.campaign.changed:
            column.gap(4)
            column.text("This level has changed since you played it.", colour=column.theme.accent)

    def _draw_level(self, controls: Controls, layout: Layout) -> None:
        painter, found = controls.painter, self.campaign.levels[self.campaign.index]
        area, band, strip = layout.board_stops_and_strip()
        view = fitted(found.level.grid, painter.pixels(area))

        def click() -> None:
            self._message = self._game.walk_to(view.cell_at(painter.point(controls.pointer)))

        at, width = (area.centerx, layout.tabs.centery + 4), area.width - 2 * PAD
        pointed = controls.spot(Spot("pack.board", area, click))
        with painter.clipped(area):
            board.draw_terrain(painter.surface, view, found.level.grid, painter.theme)
            hovered = view.cell_at(painter.point(controls.pointer)) if pointed else None
            self._game.draw_on_board(painter.in_pixels(), view, hovered)
        painter.text(found.title, at, Type.TITLE, None, "center", width)
        self._game.draw_controls(controls, band, strip)
        self._game.draw_summary(controls, area, view)

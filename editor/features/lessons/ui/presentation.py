"""Draws the full-screen view for a class: the board, the caption and a few statistics."""

from collections.abc import Sequence

from pygame import Rect

from editor.drawing.legend import ROW_HEIGHT, Key, draw_legend, legend_rows, wrapped_keys
from editor.drawing.painter import Painter
from editor.drawing.scene import draw_hearts
from editor.drawing.theme import STOPS_HEIGHT, Type
from editor.features.lessons.lessons import problem_in_step
from editor.features.lessons.ui.caption import fit_caption
from editor.features.lessons.ui.teaching import Teaching
from editor.features.playtests.ui.state import ResultsState
from editor.game.tiles import ENEMIES, Tile
from editor.ui.common.context import Context
from editor.ui.common.mode import Highlights, Mode
from editor.ui.kit.column import Column, Scroller, cut_right
from editor.ui.kit.controls import Controls

_SIDE, _MARGIN, _FOOTER, _HEART = 248, 12, 22, 32


class Presentation:
    def __init__(self, context: Context) -> None:
        self._context, self._teaching = context, context.shared(Teaching)
        self._caption, self._side = Scroller("presentation"), Scroller("presentation.side")
        self.on_paper = False
        """If true, the footer names no keys."""
        self.cut_off: list[str] = []
        """These parts didn't fit in the last frame, and have to be scrolled."""

    def draw(self, controls: Controls, screen: Mode) -> None:
        painter, theme, bookmark = controls.painter, controls.theme, self._teaching.bookmark
        area, caption = painter.area, bookmark.steps[bookmark.index].text if bookmark else ""
        painter.surface.fill(theme.backdrop)
        footer = Rect(0, area.bottom - _FOOTER, area.width + 1, _FOOTER + 1)
        area.height -= _FOOTER
        grid = self._context.document.grid
        beside = screen.shows_board and not screen.wants_width and grid.height > grid.width
        hidden = self._teaching.hides_figures
        told = screen.tells_route and grid.count(Tile.POTION, *ENEMIES) and not hidden
        # A tall level's strip needs the whole width, and a wide one's figures need the height.
        stops = _cut_stops(area) if told and beside else None
        words = fit_caption(painter, area, caption, beside) if bookmark else None
        area = words.rest.copy() if words else area
        self.cut_off = ["the caption"] if words and not words.whole else []
        has_side = not (screen.wants_width or hidden)
        side = cut_right(area, _SIDE, 0) if has_side else None
        stops = _cut_stops(area) if told and not beside else stops
        highlights = screen.draw_picture(controls, area)
        if side:
            painter.box(side, theme.panel)
            _cut_legend(painter, side, highlights.keys)
            with (highlights.scroller or self._side).column(controls, side, _MARGIN) as column:
                _draw_figures(column, highlights)
            if column.y > side.bottom:
                self.cut_off.append("the panel of figures")
        if stops:
            painter.box(stops, theme.panel)
            screen.draw_stops(controls, stops, highlights.keys)
        painter.box(footer, theme.raised)
        if words:
            words.draw(controls, self._caption)
        self._draw_footer(controls, footer.inflate(-2 * _MARGIN, 0), highlights.prompt)

    def _draw_footer(self, controls: Controls, band: Rect, prompt: str) -> None:
        painter, theme, bookmark = controls.painter, controls.theme, self._teaching.bookmark
        title, y = self._context.document.title, band.bottom - _FOOTER // 2 - 2
        hints = [f"{bookmark.index + 1} of {len(bookmark.steps)}"] if bookmark else []
        if bookmark and (first := bookmark.cue.first_pause) is not None:
            last, screen = bookmark.cue.pause, self._context.navigator.screen
            if last != "never" and (progress := screen.progress(first, last)):
                hints.append("part {:,} of {:,}".format(*progress))
        if self._context.shared(ResultsState).loader.listening:
            hints.append("Players can join")
        if self._teaching.goes_on or (bookmark and bookmark.cue.advances):
            hints.append(f"{controls.commands['lesson.next'].shortcut} goes on")
        elif not bookmark and self._context.shell.mode == "results":
            on, names = controls.commands["results.on"], controls.commands["results.names"]
            hints += [f"{on.shortcut} goes on"] if on.enabled() else []
            hints.append(f"{names.shortcut} for names")
        if self._context.viewing.cued_pause is not None:
            prompt = "Searching…"
        footer = hints[0] if self.on_paper else prompt or "  ·  ".join([*hints, "Esc leaves"])
        shown = painter.text(footer, (band.right, y), Type.SMALL, theme.muted, "midright")
        problem = (
            problem_in_step(bookmark.index, bookmark.problems[0])
            if bookmark and bookmark.problems
            else ""
        )
        colour, room = theme.bad if problem else theme.muted, band.width - shown.width - 16
        text = problem or self._context.shell.notice or title
        painter.text(text, (band.left, y), Type.SMALL, colour, width=room)


def _cut_stops(area: Rect) -> Rect:
    area.height -= STOPS_HEIGHT
    return Rect(area.left, area.bottom, area.width + 1, STOPS_HEIGHT)


def _draw_figures(column: Column, highlights: Highlights) -> None:
    painter, theme = column.painter, column.theme
    if highlights.health is not None:
        draw_hearts(painter, column.take(_HEART, 4).midleft, highlights.health, _HEART)
    for label, figure in highlights.figures.items():
        row = column.take(24)
        shown = painter.text(figure, row.midright, Type.TITLE, anchor="midright")
        painter.text(label, row.midleft, colour=theme.muted, width=row.width - shown.width - 6)
    column.gap(4)
    for label, passed in highlights.checks:
        icon = {True: "tick", False: "cross", None: "warning"}[passed]
        text = column.text(label, indent=20)
        painter.icon(icon, (text.left + 7, text.top + 9), theme.verdict(passed), 14)
    if highlights.details:
        highlights.details(column)


def _cut_legend(painter: Painter, side: Rect, keys: Sequence[Key]) -> None:
    """Draws the legend at the foot of the side panel, and takes its room from `side`."""
    width = side.width - 2 * _MARGIN
    keys = wrapped_keys(painter, keys, width)
    if height := len(legend_rows(painter, keys, width)) * ROW_HEIGHT:
        side.height -= height + 12
        draw_legend(painter, Rect(side.left + _MARGIN, side.bottom + 4, width, height), keys)

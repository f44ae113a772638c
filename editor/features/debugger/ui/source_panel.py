"""Draws a solver's source, with the line that is about to run."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from editor.drawing.theme import Type, mix
from editor.features.debugger.lines.landmarks import landmark_of
from editor.features.debugger.ui.listing import Row, function_lines, listing
from editor.features.debugger.ui.source_text import line_image, pitch
from editor.features.debugger.ui.stepper import Stepper
from editor.ui.kit.column import Column, Scroller
from editor.ui.kit.controls import Controls, Spot

_SIZES = range(13, 11, -1)
_GUTTER_CHARACTERS, _CONTEXT_ROWS, _PAD = 5, 2, 4
_MOST_MARKED = 500
_TIP = "Click for this line's next run, and right-click for the one before"


def _row_height(size: int) -> int:
    return round(size * 1.4)


def _columns(area: Rect, size: int) -> int:
    return max(20, int((area.width - 3 * _PAD) / pitch(size)) - _GUTTER_CHARACTERS)


class SourcePanel:
    def __init__(self, notify: Callable[[str], object]) -> None:
        self._notify, self._scroller = notify, Scroller("code.source")
        self._revealed: object = None

    def draw(
        self, controls: Controls, area: Rect, stepper: Stepper, is_ours: bool, pointed: str
    ) -> None:
        """Of one of our searches, it shows only the function that is running.

        A lesson has the line named `pointed` ringed.
        """
        site, source = stepper.site, tuple(stepper.lines.sources[stepper.site.file])
        whole = range(1, len(source) + 1)
        shown = function_lines(source, site.first_line) if is_ours else whole
        # The size goes by the function that the run starts in, so that it stays the same.
        main = function_lines(source, stepper.lines.site(0).first_line) if is_ours else shown

        def fits(size: int) -> bool:
            return len(listing(source, main, _columns(area, size), is_ours)) == len(main)

        size = next(filter(fits, _SIZES), _SIZES[-1])
        rows = listing(source, shown, _columns(area, size), is_ours)
        self._reveal(area, stepper, rows, _row_height(size))
        followed = stepper.history(stepper.followed)[:_MOST_MARKED] if stepper.followed else []
        handling = {stepper.lines.site(event.row)[:2] for event in followed}
        controls.painter.box(area, controls.theme.backdrop)
        with self._scroller.column(controls, area, _PAD) as column:
            if not rows:
                column.note("Its source can't be read.")
            for row in column.rows_in_sight(rows, _row_height(size)):
                label = row.line - shown.start + 1
                self._draw_row(column, stepper, row, label, size, (site.file, row.line) in handling)
                if is_ours and pointed == landmark_of(source[row.line - 1]):
                    ring = Rect(
                        column.left, column.y - _row_height(size), column.width, _row_height(size)
                    )
                    controls.painter.box(ring, None, controls.theme.text, 6)

    def _reveal(self, area: Rect, stepper: Stepper, rows: list[Row], height: int) -> None:
        """Scrolls to the current line when that changes, and otherwise leaves it to the user."""
        if (place := (stepper.run, stepper.row, area.size)) == self._revealed:
            return
        self._revealed, room = place, area.height - 2 * _PAD
        top = sum(row.line < stepper.site.line for row in rows) * height
        margin = min(_CONTEXT_ROWS * height, max(0, (room - height) // 2))
        self._scroller.fit(room)
        self._scroller.reveal(top - margin, top + height + margin)
        self._scroller.offset = min(self._scroller.offset, max(0, len(rows) * height - room))

    def _draw_row(
        self, column: Column, stepper: Stepper, row: Row, label: int, size: int, is_marked: bool
    ) -> None:
        painter, theme = column.painter, column.theme
        area = column.take(_row_height(size)).inflate(2 * _PAD, 0)
        is_current, go = row.line == stepper.site.line, partial(self._go, stepper, row.line, label)
        name = f"line.{label}" if row.is_first else f"line.{label}.{area.top}"
        spot = Spot(name, area.copy(), partial(go, 1), right_click=partial(go, -1), tip=_TIP)
        if column.controls.spot(spot) or is_current:
            painter.box(area, mix(theme.backdrop, theme.accent, 0.2) if is_current else theme.panel)
        left = area.left + round(pitch(size) * _GUTTER_CHARACTERS)
        if row.is_first:
            if is_current or is_marked:
                icon, colour = ("play", theme.accent) if is_current else ("dot", theme.second)
                painter.icon(icon, (area.left + 7, area.centery), colour, size)
            style, at = Type.SMALL, (left - size // 2, area.centery)
            painter.text(
                str(label), at, style, theme.text if is_current else theme.faint, "midright"
            )
        image = line_image(row.text, round(size * painter.type_scale), theme)
        end = painter.image(image, (left, area.centery), "midleft").right
        if is_current and row.is_last and (outcome := stepper.outcome):
            width = painter.width_of(outcome, Type.STRONG) + 12
            tag = Rect(min(end + 8, area.right - width - 8), area.top, width, area.height)
            if tag.left < end:  # There is no room beside the code, so it goes in the indent.
                tag.left = left
                if tag.right > left + row.indent * pitch(size):
                    return
            painter.box(tag, theme.raised, theme.accent, 4)
            painter.text(outcome, tag.center, Type.STRONG, anchor="center")

    def _go(self, stepper: Stepper, line: int, label: int, direction: int) -> None:
        if not stepper.to_run_of(stepper.site.file, line, direction):
            when = "again" if direction > 0 else "before this"
            self._notify(f"Line {label} doesn't run {when} in the recording.")

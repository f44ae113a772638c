"""Lays out a text buffer in a box, scrolls it and draws it."""

from bisect import bisect_right
from copy import copy
from functools import lru_cache
from itertools import accumulate

from pygame import Font, Rect

from editor.drawing.painter import Painter, Point
from editor.drawing.text import LONGEST_LINE, measure
from editor.drawing.theme import Type, font
from editor.ui.kit.text_buffer import TextBuffer

Row = tuple[int, int]
"""A row holds the index of its first character and that of the one after its last."""
_PAD_X, _PAD_Y = 8, 5
_ROW_HEIGHT = Type.BODY.line_height


def _expand_tabs(text: str) -> str:
    return text.replace("\t", "    ")


@lru_cache(maxsize=1024)
def _wrapped(paragraph: str, face: Font, width: int) -> tuple[Row, ...]:
    widths = {char: measure(_expand_tabs(char), face) for char in set(paragraph)}
    edges = list(accumulate(map(widths.__getitem__, paragraph), initial=0))
    rows, start = [], 0
    while (end := max(start + 1, bisect_right(edges, edges[start] + width) - 1)) < len(paragraph):
        space = paragraph.rfind(" ", start, end + 1)
        end = space + 1 if space >= 0 else end
        rows.append((start, end))
        start = end
    return (*rows, (start, len(paragraph)))


@lru_cache(maxsize=4)
def _rows(text: str, face: Font, width: int) -> list[Row]:
    rows, offset = [], 0
    for paragraph in text.split("\n"):
        rows += [(offset + start, offset + end) for start, end in _wrapped(paragraph, face, width)]
        offset += len(paragraph) + 1
    return rows


class TextField:
    def __init__(self, text: str, multiline: bool, painter: Painter) -> None:
        self.buffer = TextBuffer(text)
        self._first_text = text
        self.multiline = multiline
        self.area = Rect(0, 0, 0, 0)
        self.painter = painter
        self._top_row = 0
        self._first_index = 0
        """A single line is scrolled so that it starts with this character."""
        self.caret: Rect | None = None
        self.composed: TextField | None = None
        """While an input method has unfinished text, this copy includes it and is drawn instead."""
        self._underlined: Row = 0, 0

    @property
    def edited(self) -> bool:
        return self.buffer.text != self._first_text

    def compose(self, text: str, cursor: int) -> None:
        """Shows unfinished text in place of the selection, without changing the buffer."""
        self.composed = None
        if text:
            (start, end), shown, held = self.buffer.span, copy(self), self.buffer.text
            shown.buffer = TextBuffer(held[:start] + text + held[end:])
            shown.buffer.move(start + (cursor if 0 <= cursor <= len(text) else len(text)))
            shown.reveal_cursor()
            shown._underlined, self.composed = (start, start + len(text)), shown

    @property
    def _inner(self) -> Rect:
        inner = self.area.inflate(-2 * _PAD_X, -2 * _PAD_Y)
        inner.size = max(1, inner.width), max(_ROW_HEIGHT, inner.height)
        return inner

    @property
    def rows_in_sight(self) -> int:
        return self._inner.height // _ROW_HEIGHT

    @property
    def _rows(self) -> list[Row]:
        text, painter = self.buffer.text, self.painter
        if not self.multiline:
            return [(min(self._first_index, len(text)), len(text))]
        return _rows(text, font(Type.BODY, painter.type_scale), painter.px(self._inner.width))

    def _row_number(self, index: int) -> int:
        return max(0, bisect_right(self._rows, index, key=lambda row: row[0]) - 1)

    def _width(self, start: int, end: int) -> int:
        return self.painter.width_of(_expand_tabs(self.buffer.text[start:end][:LONGEST_LINE]))

    def _row_ends(self, number: int) -> Row:
        """Returns a row's first and last cursor positions. A wrap belongs to the next row."""
        rows = self._rows
        start, end = rows[number]
        wraps = number + 1 < len(rows) and rows[number + 1][0] == end
        return start, end - 1 if wraps else end

    def cursor_row(self) -> Row:
        if not self.multiline:
            return 0, len(self.buffer.text)
        return self._row_ends(self._row_number(self.buffer.cursor))

    def _index_in(self, number: int, x: int) -> int:
        if not 0 <= number < len(self._rows):
            return 0 if number < 0 else len(self.buffer.text)
        start, end = self._row_ends(number)
        indices = range(start, min(end, start + LONGEST_LINE) + 1)
        after = bisect_right(indices, x, key=lambda index: self._width(start, index))
        near = indices[max(0, after - 1) : after + 1]
        return min(near, key=lambda index: abs(self._width(start, index) - x))

    def index_at(self, point: Point) -> int:
        x, y = point[0] - self._inner.left, point[1] - self._inner.top
        if self.multiline:
            return self._index_in(self._top_row + y // _ROW_HEIGHT, x)
        return self._index_in(0, x) if x >= 0 else self._first_index - 1

    def index_below(self, rows: int) -> int:
        number = self._row_number(self.buffer.cursor)
        return self._index_in(number + rows, self._width(self._rows[number][0], self.buffer.cursor))

    def scroll(self, rows: int) -> None:
        self._top_row = max(0, min(len(self._rows) - self.rows_in_sight, self._top_row + rows))

    def reveal_cursor(self) -> None:
        cursor = self.buffer.cursor
        if self.multiline:
            number = self._row_number(cursor)
            self._top_row = min(number, max(self._top_row, number - self.rows_in_sight + 1))
            return

        def first_fitting(end: int) -> int:
            starts = range(max(0, end - LONGEST_LINE), end + 1)
            fits = bisect_right(
                starts, False, key=lambda start: self._width(start, end) < self._inner.width
            )
            return starts[fits]

        latest = min(cursor, first_fitting(len(self.buffer.text)))
        self._first_index = max(first_fitting(cursor), min(self._first_index, latest))

    def draw(self, focused: bool, placeholder: str) -> None:
        if self.composed:
            self.composed.area = self.area
            self.composed.draw(focused, placeholder)
            self.caret = self.composed.caret
            return
        painter, theme, inner = self.painter, self.painter.theme, self._inner
        painter.box(self.area, theme.backdrop, theme.accent if focused else theme.line, radius=5)
        rows, line = self._rows, Rect(inner.topleft, (inner.width, _ROW_HEIGHT))
        if not self.multiline:
            line.centery = self.area.centery
        if not self.buffer.text:
            painter.text(placeholder, line.move(3, 0).midleft, colour=theme.faint, width=line.width)
        top = max(0, min(self._top_row, len(rows) - self.rows_in_sight))
        cursor_row = self._row_number(self.buffer.cursor)
        with painter.clipped(inner.inflate(6, 2 * _PAD_Y - 2)):
            for number in range(top, min(len(rows), top + self.rows_in_sight)):
                self._draw_row(line, rows[number], focused, number == cursor_row)
                line.y += _ROW_HEIGHT
        if len(rows) > self.rows_in_sight:
            length = max(12, inner.height * self.rows_in_sight // len(rows))
            down = (inner.height - length) * top // (len(rows) - self.rows_in_sight)
            painter.box(Rect(inner.right + 2, inner.top + down, 3, length), theme.faint, radius=1)

    def _draw_row(self, line: Rect, row: Row, focused: bool, has_cursor: bool) -> None:
        painter, theme, (start, end) = self.painter, self.painter.theme, row
        text = _expand_tabs(self.buffer.text[start:end][:LONGEST_LINE])
        painter.text(text, line.midleft)

        def part(low: int, high: int) -> Rect | None:
            if low == high or low > end or high <= start:
                return None
            left, right = self._width(start, max(start, low)), self._width(start, min(end, high))
            return Rect(line.left + left, line.top, max(3, right - left), line.height)

        if unfinished := part(*self._underlined):
            painter.box(Rect(unfinished.left, line.bottom - 1, unfinished.width, 1), theme.accent)
        if focused and (selected := part(*self.buffer.span)):
            with painter.clipped(selected):
                painter.box(line.inflate(6, 0), theme.accent)
                painter.text(text, line.midleft, colour=theme.on_accent)
        if focused and has_cursor:
            x = min(line.right, line.left + self._width(start, self.buffer.cursor))
            self.caret = Rect(x, line.top + 1, 1, line.height - 2)
            if not self.buffer.selected:
                painter.box(self.caret, theme.accent)

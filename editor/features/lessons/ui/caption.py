"""Finds the room and the size of type in which a presented caption is whole."""

from collections.abc import Iterator
from dataclasses import dataclass

from pygame import Rect

from editor.drawing.direction import reads_leftwards
from editor.drawing.painter import Painter
from editor.drawing.text import LONGEST_PARAGRAPH
from editor.drawing.theme import Type
from editor.ui.kit.column import Scroller
from editor.ui.kit.controls import Controls

_MARGIN, _TOP = 12, 8
_SHARES = (1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4)
"""The type shrinks by these steps. The last is about 10 points on a slide."""
_SIDE, _WIDEST_SIDE = 248, 320
_USUAL_HEIGHT, _MOST_HEIGHT, _LAST_HEIGHT = (n * Type.SPOKEN.line_height + _TOP for n in (3, 5, 7))


@dataclass(frozen=True, slots=True)
class Caption:
    box: Rect
    rest: Rect
    """This much of the screen is left for the picture."""
    painter: Painter
    lines: tuple[str, ...]
    line_height: int
    whole: bool

    def draw(self, controls: Controls, scroller: Scroller) -> None:
        self.painter.box(self.box, controls.theme.raised)
        inner = self.box.inflate(-2 * _MARGIN, -_TOP).move(0, _TOP // 2)
        with scroller.column(controls, inner, 0) as column:
            for line in self.lines:
                row = column.take(self.line_height)
                anchor = "midright" if reads_leftwards(line) else "midleft"
                self.painter.text(line, getattr(row, anchor), Type.SPOKEN, anchor=anchor)


def fit_caption(painter: Painter, area: Rect, text: str, beside: bool) -> Caption:
    """Lays the text out `beside` the picture or under it. If no type fits, it scrolls."""
    for share, at_side, most in _attempts(beside):
        caption = _laid_out(painter, area, text, share, at_side, most)
        if caption.whole:
            return caption
    return _laid_out(painter, area, text, _SHARES[-1], beside, _most_room(beside))


def _most_room(at_side: bool) -> int:
    return _WIDEST_SIDE if at_side else _LAST_HEIGHT


def _attempts(beside: bool) -> Iterator[tuple[float, bool, int]]:
    """Yields the layouts to try for a caption, best first: type scale, whether beside, and room.

    The picture gives up more room only once the type is small.
    """
    for share in _SHARES:
        yield share, beside, _SIDE if beside else _MOST_HEIGHT
        if share <= 0.6:
            yield share, beside, _most_room(beside)
    yield _SHARES[-1], not beside, _most_room(not beside)


def _laid_out(
    painter: Painter, area: Rect, text: str, share: float, at_side: bool, most: int
) -> Caption:
    small = Painter(painter.surface, painter.theme, painter.scale, painter.type_scale * share)
    lines = small.wrap(text, Type.SPOKEN, (most if at_side else area.width) - 2 * _MARGIN)
    line_height = round(Type.SPOKEN.line_height * share)
    needed, rest = len(lines) * line_height + _TOP, area.copy()
    if at_side:
        box = Rect(area.topleft, (most, area.height))
        rest.left, rest.width = box.right, area.width - most
    else:
        # Most captions get the same height, so that the board stays put from step to step.
        rest.height -= min(most, max(_USUAL_HEIGHT, needed))
        box = Rect(rest.bottomleft, (area.width + 1, area.height - rest.height))
    whole = needed <= box.height and len(text) <= LONGEST_PARAGRAPH
    return Caption(box, rest, small, lines, line_height, whole)

"""Measuring, wrapping and rendering text. Any text at all is safe to pass."""

import re
from functools import lru_cache

from pygame import SRCALPHA, Font, Surface

from editor.drawing.theme import Colour, sign_font
from editor.game.words import displayable

_LARGE_TYPE = 17
LONGEST_LINE = 400
_LONGEST_PARAGRAPH = 4000
_SIGN = re.compile("([←↑→↓↔≤≥≠≈∞√∑])")


def _loosened(text: str, font: Font) -> str:
    """At small sizes the font's space rounds down so far that '74 moves' reads as one word."""
    return text.replace(" ", " \N{HAIR SPACE}") if font.point_size < _LARGE_TYPE else text


def _runs(text: str, font: Font) -> list[tuple[str, Font]]:
    """The pieces of a line, each with the font that can draw it."""
    pieces = enumerate(_SIGN.split(_loosened(text, font)))
    return [(piece, sign_font(font.point_size) if at % 2 else font) for at, piece in pieces]


@lru_cache(maxsize=2048)
def measure(text: str, font: Font) -> int:
    return sum(each.size(run)[0] for run, each in _runs(displayable(text[:LONGEST_LINE]), font))


def _fitting(text: str, font: Font, width: int) -> int:
    """How many of the leading characters fit."""
    low, high = 0, min(len(text), LONGEST_LINE)
    if measure(text[:high], font) <= width:
        return high
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if measure(text[:middle], font) <= width else (low, middle - 1)
    return low


@lru_cache(maxsize=1024)
def render(text: str, font: Font, colour: Colour, width: int | None) -> Surface:
    """One line, shortened with an ellipsis to `width`."""
    text = displayable(text[:LONGEST_LINE])
    if width is not None and measure(text, font) > width:
        text = text[: _fitting(text, font, width - measure("…", font))].rstrip() + "…"
    # The font refuses text that takes no room, such as a lone joiner.
    runs = [(run, each) for run, each in _runs(text, font) if each.size(run)[0]]
    if not _SIGN.search(text):
        return font.render(runs[0][0] if runs else "", True, colour)
    line, left = Surface((measure(text, font), font.size(" ")[1]), SRCALPHA), 0
    for run, each in runs:
        top = font.get_ascent() - each.get_ascent()
        left += line.blit(each.render(run, True, colour), (left, top)).width
    return line


@lru_cache(maxsize=256)
def wrap(text: str, font: Font, width: int) -> tuple[str, ...]:
    lines = []
    for rest in text[:_LONGEST_PARAGRAPH].split("\n"):
        while (count := max(1, _fitting(rest, font, width))) < len(rest):
            space = rest.rfind(" ", 1, count + 1)
            lines.append(rest[: space if space > 0 else count])
            rest = rest[space + 1 if space > 0 else count :]
        lines.append(rest)
    return tuple(lines)

"""Measures, wraps and renders text. Any text at all is safe to pass."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby

from pygame import SRCALPHA, Font, Surface

from editor.drawing.theme import Colour, family_font
from editor.game.words import displayable

_LARGE_TYPE = 17
LONGEST_LINE = 400
_LONGEST_PARAGRAPH = 4000
_FAMILIES = ("NotoSans", "FiraCode", "NotoSansSC", "NotoSansJP", "NotoSansKR")
"""A character is drawn by the first that has it. Fira Code has arrows and mathematical signs."""
_KANA, _HANGUL = re.compile("[ぁ-ヿ]"), re.compile("[가-힣]")


def _widen_spaces(text: str, font: Font) -> str:
    """Widens small spaces, which round down so far that '74 moves' would read as one word."""
    return text.replace(" ", " \N{HAIR SPACE}") if font.point_size < _LARGE_TYPE else text


@lru_cache(maxsize=8192)
def _has(family: str, char: str) -> bool:
    """Returns False if the font would draw its box for a missing character."""
    glyph, missing = family_font(family, False, 200).metrics(char + "\uffff")
    return glyph != missing


def _pieces(text: str, font: Font) -> list[tuple[str, Font]]:
    """Splits a line into pieces, each with the font that can draw it."""
    if text.isascii():
        return [(_widen_spaces(text, font), font)]
    # macOS names files with accents and Korean syllables taken apart.
    text = unicodedata.normalize("NFC", _widen_spaces(text, font))
    # The three languages share characters but shape them differently.
    local = ["NotoSansJP"] if _KANA.search(text) else ["NotoSansKR"] if _HANGUL.search(text) else []
    families = (*_FAMILIES[:2], *local, *_FAMILIES[2:])

    def font_for(char: str) -> Font:
        family = next((each for each in families if _has(each, char)), families[0])
        return family_font(family, font.style_name == "Bold", font.point_size)

    return [("".join(piece), each) for each, piece in groupby(text, font_for)]


@lru_cache(maxsize=2048)
def measure(text: str, font: Font) -> int:
    return sum(
        each.size(piece)[0] for piece, each in _pieces(displayable(text[:LONGEST_LINE]), font)
    )


def _count_fitting(text: str, font: Font, width: int) -> int:
    """Returns how many of the leading characters fit in the width."""
    low, high = 0, min(len(text), LONGEST_LINE)
    if measure(text[:high], font) <= width:
        return high
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if measure(text[:middle], font) <= width else (low, middle - 1)
    return low


@lru_cache(maxsize=1024)
def render(text: str, font: Font, colour: Colour, width: int | None) -> Surface:
    """Renders one line, shortened with an ellipsis to `width`."""
    text = displayable(text[:LONGEST_LINE])
    if width is not None and measure(text, font) > width:
        text = text[: _count_fitting(text, font, width - measure("…", font))].rstrip() + "…"
    # The font refuses text that takes no room, such as a lone joiner.
    pieces = [(piece, each) for piece, each in _pieces(text, font) if each.size(piece)[0]]
    if len(pieces) == 1 and pieces[0][1] is font:
        return font.render(pieces[0][0], True, colour)
    line, left = Surface((measure(text, font), font.size(" ")[1]), SRCALPHA), 0
    for piece, each in pieces:
        top = font.get_ascent() - each.get_ascent()
        left += line.blit(each.render(piece, True, colour), (left, top)).width
    return line


@lru_cache(maxsize=256)
def wrap(text: str, font: Font, width: int) -> tuple[str, ...]:
    lines = []
    for rest in text[:_LONGEST_PARAGRAPH].split("\n"):
        while (count := max(1, _count_fitting(rest, font, width))) < len(rest):
            space = rest.rfind(" ", 1, count + 1)
            lines.append(rest[: space if space > 0 else count])
            rest = rest[space + 1 if space > 0 else count :]
        lines.append(rest)
    return tuple(lines)

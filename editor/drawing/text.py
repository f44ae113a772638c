"""Measures, wraps and renders text. Any text at all is safe to pass."""

import re
import unicodedata
from functools import lru_cache

from pygame import SRCALPHA, Font, Surface

from editor.drawing import direction
from editor.drawing.theme import Colour, family_font, shaping_font
from editor.game.words import displayable

_LARGE_TYPE = 17
LONGEST_LINE = 400
LONGEST_PARAGRAPH = 4000
_INSIDE_COORDINATES = re.compile(r"(?<=\d,) \d")
_FAMILIES = (
    "NotoSans",
    "FiraCode",
    *(f"NotoSans{name}" for name in ("SC", "JP", "KR", "Arabic", "Hebrew", "Georgian")),
)
"""A character is drawn by the first that has it. Fira Code has arrows and mathematical signs."""
_SHAPED_SCRIPTS = {"ARABIC": "Arab", "HEBREW": "Hebr", "DEVANAGARI": "Deva"}
_KANA, _HANGUL = re.compile("[ぁ-ヿ]"), re.compile("[가-힣]")


def _widen_spaces(text: str, font: Font) -> str:
    """Widens small spaces, which round down so far that '74 moves' would read as one word."""
    return text.replace(" ", " \N{HAIR SPACE}") if font.point_size < _LARGE_TYPE else text


@lru_cache(maxsize=8192)
def _has(family: str, char: str) -> bool:
    """Returns whether the font has this character, and wouldn't draw a box in its place."""
    glyph, missing = family_font(family, False, 200).metrics(char + "\uffff")
    return glyph != missing


def _is_hint(char: str) -> bool:
    """Returns whether the character only tells a font how to draw its neighbours."""
    return unicodedata.category(char) == "Cf" or "VARIATION SELECTOR" in unicodedata.name(char, "")


def _in_some_font(char: str) -> bool:
    return any(_has(family, char) for family in _FAMILIES)


def missing_characters(text: str) -> list[str]:
    """Returns the characters that would be drawn as boxes, each once."""
    shown = dict.fromkeys(unicodedata.normalize("NFC", displayable(text)))
    return [char for char in shown if not (_is_hint(char) or _in_some_font(char))]


def _pieces(text: str, font: Font) -> list[tuple[str, Font]]:
    """Splits a line into pieces from left to right, each with the font that can draw it."""
    if text.isascii():
        return [(_widen_spaces(text, font), font)]
    # macOS names files with accents and Korean syllables taken apart.
    text = unicodedata.normalize("NFC", _widen_spaces(text, font))
    # The three languages share characters but shape them differently.
    local = ["NotoSansJP"] if _KANA.search(text) else ["NotoSansKR"] if _HANGUL.search(text) else []
    families = (*_FAMILIES[:2], *local, *_FAMILIES[2:])

    bold, size = font.style_name == "Bold", font.point_size
    pieces: list[tuple[str, Font]] = []
    for run, leftwards in direction.runs(text):
        found = [
            (piece, shaping_font(family, bold, size, script, leftwards))
            if script or leftwards
            else (piece, family_font(family, bold, size))
            for piece, family, script in _split_by_font(run, families)
        ]
        pieces += reversed(found) if leftwards else found
    return pieces


def _split_by_font(run: str, families: tuple[str, ...]) -> list[tuple[str, str, str]]:
    """Returns each piece with its family, and its script if that needs shaping."""
    pieces: list[tuple[str, str, str]] = []
    for char in run:
        attaches = _is_hint(char) or unicodedata.category(char).startswith("M")
        if attaches and pieces and _has(pieces[-1][1], char):
            family, script = pieces[-1][1:]
        elif _is_hint(char):
            continue
        else:
            family = next((each for each in families if _has(each, char)), families[0])
            script = _SHAPED_SCRIPTS.get(unicodedata.name(char, "").partition(" ")[0], "")
        joins = pieces and pieces[-1][1:] == (family, script)
        pieces.append((pieces.pop()[0] + char if joins else char, family, script))
    return pieces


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
    images = [
        (each.render(piece, True, colour), font.get_ascent() - each.get_ascent())
        for piece, each in pieces
    ]
    # Arabic reaches beyond the line. Both edges grow alike, so that its middle stays in place.
    height, inks = font.size(" ")[1], [it.get_bounding_rect().move(0, top) for it, top in images]
    spare = max([0, *(max(-ink.top, ink.bottom - height) for ink in inks if ink)])
    line, left = Surface((measure(text, font), height + 2 * spare), SRCALPHA), 0
    for image, top in images:
        left += line.blit(image, (left, top + spare)).width
    return line


@lru_cache(maxsize=256)
def wrap(text: str, font: Font, width: int) -> tuple[str, ...]:
    wrapped = []
    for rest in text[:LONGEST_PARAGRAPH].split("\n"):
        lines, leftwards = [], direction.reads_leftwards(rest)
        while (count := max(1, _count_fitting(rest, font, width))) < len(rest):
            space = rest.rfind(" ", 1, count + 1)
            if _INSIDE_COORDINATES.match(rest, space) and " " in rest[1:space]:
                space = rest.rfind(" ", 1, space)
            lines.append(rest[: space if space > 0 else count])
            rest = rest[space + 1 if space > 0 else count :]
        wrapped += [direction.as_line_of(leftwards, line) for line in (*lines, rest)]
    return tuple(wrapped)

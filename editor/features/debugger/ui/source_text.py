"""Colours Python source, and renders its lines in a fixed pitch."""

import io
import keyword
import tokenize
from contextlib import suppress
from functools import lru_cache

from pygame import SRCALPHA, Surface

from editor.drawing import text as typeset
from editor.drawing.theme import Colour, Theme, family_font, mix

_LONGEST_LINE, _TAB = 240, 4
Coloured = tuple[tuple[str, str], ...]
"""Each character of a line, with its kind."""


@lru_cache(maxsize=8)
def coloured(source: tuple[str, ...]) -> list[Coloured]:
    lines = [line.expandtabs(_TAB) for line in source]
    kinds = [[""] * len(line) for line in lines]
    before = ""
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO("\n".join(lines)).readline):
            (top, left), (bottom, right) = token.start, token.end
            kind, before = _kind(token, before), token.string
            for row in range(top, min(bottom, len(lines)) + 1) if kind else ():
                first, last = left if row == top else 0, right if row == bottom else None
                kinds[row - 1][first:last] = [kind] * len(kinds[row - 1][first:last])
    return [
        tuple(zip(x[:_LONGEST_LINE], each, strict=False))
        for x, each in zip(lines, kinds, strict=True)
    ]


def _kind(token: tokenize.TokenInfo, before: str) -> str:
    name = tokenize.tok_name[token.type]
    if name == "NAME":
        is_keyword = keyword.iskeyword(token.string)
        return "keyword" if is_keyword else "name" if before in ("def", "class") else ""
    return (
        "comment"
        if name == "COMMENT"
        else "literal"
        if "STRING" in name or name == "NUMBER"
        else ""
    )


def _colour(kind: str, theme: Theme) -> Colour:
    colours = {"keyword": theme.second, "literal": theme.good, "name": theme.route}
    return (
        mix(theme.faint, theme.muted, 0.5) if kind == "comment" else colours.get(kind, theme.text)
    )


@lru_cache(maxsize=32)
def pitch(pixels: int) -> float:
    """Returns the width of a character of this size."""
    return family_font("FiraCode", False, pixels).size("m" * 100)[0] / 100


@lru_cache(maxsize=256)
def line_image(line: Coloured, pixels: int, theme: Theme) -> Surface:
    """Sets each character by itself, since the font would join `!=` into one sign."""
    font, step = family_font("FiraCode", False, pixels), pitch(pixels)
    placed, left = [], 0.0
    for char, kind in line:
        width = 0
        if char != " ":
            glyph = typeset.render(char, font, _colour(kind, theme), None)
            placed.append((glyph, (round(left), (font.get_height() - glyph.height) // 2)))
            width = glyph.width
        left += step * max(1, round(width / step))
    image = Surface((round(left) + 2, font.get_height()), SRCALPHA)
    image.blits(placed)
    return image

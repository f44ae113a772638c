"""Defines the colours and the text styles."""

from dataclasses import dataclass
from enum import Enum
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import pygame

Colour = tuple[int, int, int]
STOPS_HEIGHT = 48
"""A row of a route's stops is this tall, in the window and in pictures."""


@dataclass(frozen=True, slots=True)
class Theme:
    backdrop: Colour = (17, 17, 24)
    panel: Colour = (27, 28, 38)
    raised: Colour = (40, 42, 56)
    hovered: Colour = (53, 56, 74)
    line: Colour = (50, 52, 68)
    text: Colour = (232, 233, 240)
    muted: Colour = (158, 162, 182)
    faint: Colour = (104, 108, 130)
    accent: Colour = (255, 196, 77)
    on_accent: Colour = (30, 22, 4)
    good: Colour = (104, 214, 146)
    bad: Colour = (255, 116, 112)

    shade: Colour = (14, 13, 20)
    """This dims what is behind a dialog."""

    terrain: str = "terrain"
    """This names the board's sprite sheets. The colours below are for marks on the board."""
    ink: Colour = (14, 13, 20)
    """This outlines a mark, and colours the text on one."""
    on_board: Colour = (240, 240, 246)
    route: Colour = (255, 196, 77)
    returning: Colour = (255, 150, 214)
    """This marks where a route turns back, and the steps that it retraces."""
    second: Colour = (112, 200, 255)
    danger: Colour = (255, 116, 112)
    healing: Colour = (104, 214, 146)
    heat: tuple[Colour, ...] = (66, 70, 168), (150, 58, 142), (232, 106, 82), (255, 216, 122)
    """Each is further from the floor's lightness, so that the scale reads in greyscale too."""

    def verdict(self, passed: bool | None) -> Colour:
        return self.muted if passed is None else self.good if passed else self.bad


DARK = Theme()
LIGHT = Theme(
    backdrop=(255, 255, 255),
    panel=(241, 242, 246),
    raised=(221, 224, 233),
    hovered=(200, 205, 219),
    line=(158, 164, 182),
    text=(8, 9, 14),
    muted=(52, 56, 74),
    faint=(100, 105, 124),
    accent=(18, 70, 190),
    on_accent=(255, 255, 255),
    good=(0, 88, 42),
    bad=(164, 8, 18),
    terrain="terrain-light",
    ink=(255, 255, 255),
    on_board=(20, 20, 30),
    route=(178, 76, 0),
    returning=(164, 24, 132),
    second=(10, 86, 200),
    danger=(200, 16, 32),
    healing=(0, 116, 56),
    heat=((255, 204, 96), (236, 116, 70), (160, 50, 136), (44, 40, 130)),
)


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """Returns the colour that lies `share` of the way from the first to the second."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


class Type(Enum):
    """Names a text style, whose value is its size and whether it is bold."""

    TINY = (10, True)
    HEADING = (11, True)
    SMALL = (12, False)
    BODY = (13, False)
    STRONG = (13, True)
    CAPTION = (17, False)
    SPOKEN = (20, False)
    TITLE = (17, True)

    def __init__(self, size: int, bold: bool) -> None:
        self.line_height = round(size * 1.4)

    __hash__ = object.__hash__  # Enum's own is slow, and this is a cache key for all text.


def _font_file(name: str) -> Path:
    toolkit = find_spec("pygame_gui")
    assert toolkit and toolkit.origin
    return next((Path(toolkit.origin).parent / "data").glob(f"{name}.?tf"))


@cache
def family_font(family: str, bold: bool, pixels: int) -> pygame.font.Font:
    return _load_font(family, bold, pixels)


@cache
def shaping_font(
    family: str, bold: bool, pixels: int, script: str, leftwards: bool
) -> pygame.font.Font:
    """Returns a font that joins and orders letters as the script, such as 'Arab', requires."""
    face = _load_font(family, bold, pixels)
    if script:
        face.set_script(script)
    if leftwards:
        face.set_direction(pygame.DIRECTION_RTL)
    return face


def _load_font(family: str, bold: bool, pixels: int) -> pygame.font.Font:
    """Loads one of the fonts that pygame_gui ships. Fira Code has no bold."""
    pygame.font.init()
    weight = "Bold" if bold and family != "FiraCode" else "Regular"
    return pygame.font.Font(_font_file(f"{family}-{weight}"), pixels)


@cache
def font(style: Type, scale: float) -> pygame.font.Font:
    size, bold = style.value
    return family_font("NotoSans", bold, round(size * scale))

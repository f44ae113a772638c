"""Draws text, boxes, bars and icons directly, as widgets are too slow for changing values."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from editor.drawing import text as typeset
from editor.drawing.icons import icon
from editor.drawing.theme import Colour, Theme, Type, font

Point = tuple[int, int]
_VEIL_PIECE = 256
_OVERSIZE = 4


@lru_cache(maxsize=128)
def translucent_square(side: int, colour: Colour, alpha: int) -> Surface:
    square = Surface((side, side), pygame.SRCALPHA)
    square.fill((*colour, alpha))
    return square


@lru_cache(maxsize=256)
def _smooth_box(size: Point, colour: Colour, radius: int) -> Surface:
    """Returns a rounded box, drawn large and shrunk so that its corners are smooth."""
    large = Surface((size[0] * _OVERSIZE, size[1] * _OVERSIZE), pygame.SRCALPHA)
    large.fill((*colour, 0))
    pygame.draw.rect(large, colour, large.get_rect(), border_radius=radius * _OVERSIZE)
    return pygame.transform.smoothscale(large, size)


class Painter:
    """Draws in layout units, of `scale` pixels each."""

    def __init__(
        self, surface: Surface, theme: Theme, scale: float = 1, type_scale: float | None = None
    ) -> None:
        self.surface = surface
        self.theme = theme
        self.scale = scale
        self.type_scale = type_scale or scale

    def in_pixels(self) -> "Painter":
        """Returns a painter for the board, which works in pixels but keeps the size of text."""
        return Painter(self.surface, self.theme, 1, self.type_scale)

    @property
    def area(self) -> Rect:
        return Rect((0, 0), self.unscaled(self.surface.get_size()))

    def px(self, length: float) -> int:
        """Converts a length to pixels. A thin line stays visible at a small scale."""
        return round(length * self.scale) or int(length > 0)

    def point(self, at: tuple[float, float]) -> Point:
        return round(at[0] * self.scale), round(at[1] * self.scale)

    def pixels(self, area: Rect) -> Rect:
        """Converts an area from layout units to pixels. A thin line keeps at least one pixel."""
        if self.scale == 1:
            return area
        (left, top), (right, bottom) = self.point(area.topleft), self.point(area.bottomright)
        return Rect(left, top, right - left or area.width > 0, bottom - top or area.height > 0)

    def unscaled(self, pixel: Point) -> Point:
        return int(pixel[0] / self.scale), int(pixel[1] / self.scale)

    def in_units(self, pixels: Rect) -> Rect:
        if self.scale == 1:
            return pixels
        return Rect(self.unscaled(pixels.topleft), self.unscaled(pixels.size))

    @contextmanager
    def clipped(self, area: Rect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.pixels(area).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def visible(self, area: Rect) -> Rect:
        """Returns the part of this area that is not clipped away."""
        return area.clip(self.in_units(self.surface.get_clip()))

    def width_of(self, text: str, style: Type = Type.BODY) -> int:
        return math.ceil(typeset.measure(text, font(style, self.type_scale)) / self.scale)

    def wrap(self, text: str, style: Type, width: int) -> tuple[str, ...]:
        return typeset.wrap(text, font(style, self.type_scale), self.px(width))

    def text(
        self,
        text: str,
        at: Point,
        style: Type = Type.BODY,
        colour: Colour | None = None,
        anchor: str = "midleft",
        width: int | None = None,
    ) -> Rect:
        limit = None if width is None else self.px(width)
        line = typeset.render(text, font(style, self.type_scale), colour or self.theme.text, limit)
        return self.image(line, at, anchor)

    def image(self, image: Surface, at: Point, anchor: str = "center") -> Rect:
        """Draws an image without scaling it, and returns the area that it covers."""
        place = image.get_rect()
        setattr(place, anchor, at if self.scale == 1 else self.point(at))
        self.surface.blit(image, place)
        return self.in_units(place)

    def icon(self, name: str, centre: Point, colour: Colour | None = None, size: int = 16) -> None:
        self.image(icon(name, self.px(size), colour or self.theme.text), centre)

    def box(
        self, area: Rect, fill: Colour | None, border: Colour | None = None, radius: int = 0
    ) -> None:
        area, radius = self.pixels(area), self.px(radius)
        if fill and radius:
            pygame.draw.rect(self.surface, fill, area, border_radius=radius)
        elif fill:
            self.surface.fill(fill, area.clip(self.surface.get_clip()))
        if border:
            pen = max(1, int(self.scale))
            pygame.draw.rect(self.surface, border, area, pen, border_radius=radius)

    def smooth_box(self, area: Rect, fill: Colour, radius: int) -> None:
        pixels = self.pixels(area)
        self.surface.blit(_smooth_box(pixels.size, fill, self.px(radius)), pixels)

    def line(self, points: Sequence[tuple[float, float]], colour: Colour, pen: int = 1) -> None:
        pygame.draw.lines(self.surface, colour, False, list(map(self.point, points)), self.px(pen))

    def veil(self, area: Rect, colour: Colour, alpha: int) -> None:
        """Covers the area with a translucent colour."""
        with self.clipped(area):
            shown = self.surface.get_clip()
            for y in range(shown.top, shown.bottom, _VEIL_PIECE):
                for x in range(shown.left, shown.right, _VEIL_PIECE):
                    self.surface.blit(translucent_square(_VEIL_PIECE, colour, alpha), (x, y))

    def bar(self, area: Rect, share: float, colour: Colour) -> None:
        self.box(area, self.theme.line, radius=area.height // 2)
        if share > 0:
            width = max(area.height, round(area.width * min(share, 1)))
            self.box(Rect(area.topleft, (width, area.height)), colour, radius=area.height // 2)

    def tag(self, text: str, centre: Point, fill: Colour, style: Type = Type.TINY) -> Rect:
        """Draws a short label on a filled pill, so that it can be read over the board."""
        height = round((style.line_height + 1) * self.type_scale / self.scale)
        area = Rect(0, 0, max(height, self.width_of(text, style) + height // 2), height)
        area.center = centre
        self.box(area, fill, self.theme.ink, radius=height // 2)
        self.text(text, area.center, style, self.theme.ink, "center")
        return area

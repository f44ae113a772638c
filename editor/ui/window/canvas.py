"""Gives the interface room to draw in, however small a window manager makes the window."""

import math

from pygame import Surface

from editor.ui.kit.layout import SMALLEST

LEAST_SCALE = 0.5
"""The interface shrinks this far to fit the window, and is then cut off."""


class Canvas:
    def __init__(self) -> None:
        self._spare: Surface | None = None

    def surface_for(self, window: Surface, density: float) -> Surface:
        """Returns the window itself, or a larger surface if the layout can't fit in it."""
        size = tuple(
            max(side, math.ceil(least * LEAST_SCALE * density))
            for side, least in zip(window.size, SMALLEST, strict=True)
        )
        if size == window.size:
            self._spare = None
            return window
        if not self._spare or self._spare.size != size:
            self._spare = Surface(size, 0, 32)
        return self._spare

    def show(self, window: Surface) -> None:
        if self._spare:
            window.blit(self._spare)

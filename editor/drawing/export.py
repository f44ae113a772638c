"""The board as a picture outside the window."""

import pygame
from PIL import Image

from editor.drawing.board import board_image
from editor.game.grid import Grid


def to_pillow(surface: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def level_image(grid: Grid) -> Image.Image:
    """In the size and mode of the benchmark's own rendering."""
    return to_pillow(board_image(grid, 16)).convert("RGBA")

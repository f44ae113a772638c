"""Draws icons from outlines on a 24×24 grid, so that they are sharp at any size."""

from functools import lru_cache
from itertools import pairwise

import pygame

from editor.drawing.theme import Colour

# A "|" separates shapes. L is a line through the points, and F is a filled polygon.
# O is a ring and D a disc, and each gives its centre and then its radius twice.
_OUTLINES = {
    "brush": "L 4,20 5,15 16,4 20,8 9,19 4,20|L 13,7 17,11",
    "erase": "L 9,20 3,14 13,4 21,12 13,20|L 8,9 16,17|L 9,20 21,20",
    "pick": "L 4,20 5,16 13,8|L 4,20 8,19 16,11|L 11,6 18,13|F 13,7 18,2 22,6 17,11",
    "line": "L 6,18 18,6|D 5,19 3,3|D 19,5 3,3",
    "rectangle": "L 4,6 20,6 20,18 4,18 4,6",
    "block": "F 3,5 21,5 21,19 3,19",
    "fill": "L 7,3 18,12 10,20 3,13 10,6|F 4,13 17,13 10,20|D 20,19 2,2",
    "select": "L 4,8 4,4 8,4|L 16,4 20,4 20,8|L 20,16 20,20 16,20|L 8,20 4,20 4,16|"
    "L 11.5,4 12.5,4|L 11.5,20 12.5,20|L 4,11.5 4,12.5|L 20,11.5 20,12.5",
    "mirror_x": "L 12,3 12,21|L 8,7 3,12 8,17 8,7|F 15,5 22,12 15,19",
    "mirror_y": "L 3,12 21,12|L 7,8 12,3 17,8 7,8|F 5,15 12,22 19,15",
    "undo": "L 9,4 4,9 9,14|L 4,9 15,9 18.5,10.5 20,14 18.5,17.5 15,19 10,19",
    "turn_back": "L 11,8 16,8 20,10.5 21,14.5 20,18.5 16,21 6,21|F 13,0 13,16 1,8",
    "redo": "L 15,4 20,9 15,14|L 20,9 9,9 5.5,10.5 4,14 5.5,17.5 9,19 14,19",
    "restart": "L 4,4 4,9 9,9|L 4,9 7,5.5 12,4 17,6 20,11 19,16 15,19.5 10,20 6,17.5 4.5,15",
    "fit": "L 4,9 4,4 9,4|L 15,4 20,4 20,9|L 20,15 20,20 15,20|L 9,20 4,20 4,15",
    "plus": "L 12,5 12,19|L 5,12 19,12",
    "copy": "L 9,9 20,9 20,20 9,20 9,9|L 5,15 4,15 4,4 15,4 15,5",
    "bin": "L 4,7 20,7|L 9,7 9,4 15,4 15,7|L 6,7 7,20 17,20 18,7",
    "minus": "L 5,12 19,12",
    "play": "F 7,4 20,12 7,20",
    "pause": "F 6,5 10,5 10,19 6,19|F 14,5 18,5 18,19 14,19",
    "first": "L 6,6 6,18|F 19,5 8,12 19,19",
    "last": "L 18,6 18,18|F 5,5 16,12 5,19",
    "left": "L 15,5 8,12 15,19",
    "right": "L 9,5 16,12 9,19",
    "down": "L 6,9 12,15 18,9",
    "rise": "L 6,15 12,9 18,15",
    "up": "L 12,20 12,5|L 6,11 12,5 18,11",
    "tick": "L 4,13 9,18 20,6",
    "cross": "L 6,6 18,18|L 18,6 6,18",
    "waiting": "D 5,12 2,2|D 12,12 2,2|D 19,12 2,2",
    "unknown": "L 8,8 9,5.5 12,4 15,5.5 16,8.5 12,12 12,14.5|D 12,20 1.6,1.6",
    "warning": "L 12,3 22,20 2,20 12,3|L 12,10 12,13.5|D 12,17 1.2,1.2",
    "skull": "L 8,21 8,17 3.5,14 3.5,8 8,3 16,3 20.5,8 20.5,14 16,17 16,21 8,21|"
    "D 8.7,11 2.4,2.4|D 15.3,11 2.4,2.4|L 12,18 12,21",
    "info": "O 12,12 10,10|L 12,11 12,17|D 12,7.5 1.3,1.3",
    "folder": "L 3,19 3,5 9,5 11,8 21,8 21,19 3,19",
    "file": "L 6,3 14,3 19,8 19,21 6,21 6,3|L 14,3 14,8 19,8",
    "dot": "D 12,12 5,5",
    "ring": "O 12,12 8,8",
    "chosen": "O 12,12 8,8|D 12,12 4,4",
    "route": "D 5,19 3,3|L 5,19 5,12 19,12 19,5|F 14.5,7 19,1.5 23.5,7",
    "lock": "F 5,11 19,11 19,21 5,21|L 8,11 8,7 10,4.5 14,4.5 16,7 16,11",
    "pin": "F 8,3 16,3 15,10 19,15 5,15 9,10|L 12,15 12,22",
    "search": "O 10,10 7,7|L 15,15 21,21",
}
_OVERSAMPLING = 6  # An icon is drawn this many times larger and then reduced, for smooth edges.


@lru_cache(maxsize=512)
def icon(name: str, size: int, colour: Colour) -> pygame.Surface:
    large = pygame.Surface((24 * _OVERSAMPLING, 24 * _OVERSAMPLING), pygame.SRCALPHA)
    large.fill((*colour, 0))
    pen = 1.1 * _OVERSAMPLING
    for shape in _OUTLINES[name].split("|"):
        kind, *pairs = shape.split()
        points = [pygame.Vector2(*map(float, pair.split(","))) * _OVERSAMPLING for pair in pairs]
        if kind == "F":
            pygame.draw.polygon(large, colour, points)
        elif kind in "OD":
            width = int(2 * pen) if kind == "O" else 0
            pygame.draw.circle(large, colour, points[0], points[1].x, width)
        else:
            for start, end in pairwise(points):
                side = (end - start).normalize().rotate(90) * pen
                pygame.draw.polygon(
                    large, colour, [start + side, end + side, end - side, start - side]
                )
            for point in points:
                pygame.draw.circle(large, colour, point, pen)
    return pygame.transform.smoothscale(large, (size, size))

"""Numbers a run's stops, which are its fights and potions.

A number stands beside its sprite, on a wall if there is one, and points at it. It therefore hides
neither the sprite nor the route.
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

import pygame
from pygame import Rect, Surface, Vector2

from editor.drawing import sprites
from editor.drawing.camera import View
from editor.drawing.painter import Painter, Point
from editor.drawing.theme import Colour, Theme, Type, font, mix
from editor.game.grid import Cell, Grid
from editor.game.rules import Run
from editor.game.tiles import Tile

Side = tuple[int, int]
"""The step from a tile to the neighbour that holds its label."""

_SIDES = ((0, -1), (1, 0), (-1, 0), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1))
_OWN_CORNER = (0, 0)
_SMALLEST_NUMBERED = 14
_DETAIL = 4
"""A label is drawn this many times larger and then reduced, for smooth edges."""


@dataclass(frozen=True, slots=True)
class _Look:
    text: str
    fill: Colour
    square: bool = False
    health: int | None = None


@lru_cache(maxsize=8)
def label_sides(run: Run) -> dict[Cell, Side]:
    """Gives each stop a neighbour of its own. Stops with little room around them choose first."""
    walked = set(run.path)
    choices = {run.path[stop]: _free_sides(run.grid, run.path[stop], walked) for stop in run.stops}
    sides, taken = dict.fromkeys(choices, _OWN_CORNER), set()
    for x, y in sorted(choices, key=lambda cell: sum(0 in side for side in choices[cell])):
        for dx, dy in choices[x, y]:
            if (x + dx, y + dy) not in taken:
                sides[x, y] = dx, dy
                taken.add((x + dx, y + dy))
                break
    return sides


def _free_sides(grid: Grid, cell: Cell, walked: Collection[Cell]) -> list[Side]:
    """Lists the neighbours without a sprite, with those that hide least and point best first."""
    costs = {}
    for side in _SIDES:
        beside = cell[0] + side[0], cell[1] + side[1]
        wall = beside not in grid or grid[beside] is Tile.SOLID
        if wall or grid[beside] is Tile.EMPTY:
            costs[side] = beside in walked, 0 not in side, not wall
    return sorted(costs, key=costs.__getitem__)


def stop_at(run: Run, pointer: Cell | None) -> int | None:
    """Returns the number of the stop whose sprite or label is on this cell."""
    for number, ((x, y), (dx, dy)) in enumerate(label_sides(run).items(), 1):
        if pointer in ((x, y), (x + dx, y + dy)):
            return number
    return None


def stop_colour(theme: Theme, tile: Tile) -> Colour:
    return theme.healing if tile is Tile.POTION else theme.on_board


def draw_stops(
    painter: Painter, view: View, run: Run, lit: range | None = None, health_at: int | None = None
) -> None:
    """Dims the stops whose numbers aren't in `lit`, and gives one stop's label its health."""
    height = _label_height(painter, view)
    painter.surface.fblits(_stop_labels(view, run, lit, health_at, height, painter.theme))


def draw_health(painter: Painter, view: View, cell: Cell, health: int, colour: Colour) -> None:
    """Labels a tile's corner with a health."""
    look, height = _Look("", colour, health=health), _label_height(painter, view)
    painter.surface.blit(*_placed(view, cell, _OWN_CORNER, look, height, painter.theme.ink))


def _label_height(painter: Painter, view: View) -> int:
    return round(max(13, view.tile * 0.4, min(view.tile * 0.63, 22 * painter.type_scale)))


@lru_cache(maxsize=8)
def _stop_labels(
    view: View, run: Run, lit: range | None, health_at: int | None, height: int, theme: Theme
) -> list[tuple[Surface, Rect]]:
    labels: list[tuple[Surface, Rect]] = []
    on_top: list[tuple[Surface, Rect]] = []
    for number, (stop, (cell, side)) in enumerate(
        zip(run.stops, label_sides(run).items(), strict=True), 1
    ):
        dimmed, in_focus = lit is not None and number not in lit, number in (lit or ())
        if view.tile < _SMALLEST_NUMBERED and not in_focus:
            continue
        fill = stop_colour(theme, run.grid[cell])
        look = _Look(
            str(number),
            mix(fill, theme.ink, 0.55) if dimmed else fill,
            square=run.grid[cell] is Tile.POTION,
            health=run.states[stop].health if number == health_at else None,
        )
        image, place = _placed(view, cell, side, look, height, theme.ink)
        on_board = image, place.clamp(view.board(run.grid)) if in_focus else place
        (on_top if number == health_at else labels).append(on_board)
    return labels + on_top


def _placed(
    view: View, cell: Cell, side: Side, look: _Look, height: int, ink: Colour
) -> tuple[Surface, Rect]:
    image, tip = _label(look, side, height, ink)
    toward = Vector2(side) * (0.42 if 0 in side else 0.3)
    if side == _OWN_CORNER:
        toward = Vector2(0.3, -0.3)
    x, y = view.centre((cell[0] + toward.x, cell[1] + toward.y))
    return image, image.get_rect(topleft=(x - tip[0], y - tip[1]))


@lru_cache(maxsize=1024)
def _label(look: _Look, side: Side, height: int, ink: Colour) -> tuple[Surface, Point]:
    """Returns a label with a tail towards its sprite, and the place of the tail's tip in it."""
    parts = _lettering(look, height, ink)
    gap, tail = height // 7, height // 4 + 1
    inked = sum(part.width + gap for part in parts) - gap
    body = Rect(tail + 1, tail + 1, max(height, inked + height // 3), height)
    reach = Vector2(body.size) / 2 + Vector2(tail if 0 in side else tail / 3)
    tip = Vector2(body.center) - reach.elementwise() * Vector2(side)
    size = Vector2(body.inflate(2 * tail + 2, 2 * tail + 2).size)
    large = Surface(size * _DETAIL, pygame.SRCALPHA)
    large.fill((*ink, 0))
    radius = height * _DETAIL // (6 if look.square else 2)
    outline = Rect([length * _DETAIL for length in body])
    for grown, colour in (_DETAIL, ink), (0, look.fill):
        pygame.draw.rect(large, colour, outline.inflate(2 * grown, 2 * grown), 0, radius + grown)
        if side != _OWN_CORNER:
            back = Vector2(side).normalize()
            point, root = tip * _DETAIL - back * grown, (tip + back * tail * 2) * _DETAIL
            wing = back.rotate(90) * (tail * 1.3 * _DETAIL + grown)
            pygame.draw.polygon(large, colour, [point, root + wing, root - wing])
    image, x = pygame.transform.smoothscale(large, size), body.left + (body.width - inked) // 2
    for part in parts:
        image.blit(part, (x, body.top + (height - part.height) // 2))
        x += part.width + gap
    return image, (round(tip.x), round(tip.y))


def _lettering(look: _Look, height: int, ink: Colour) -> list[Surface]:
    """Returns the number, and the health on a ground of its own so that the two aren't confused."""
    parts = [_digits(look.text, height, ink)] if look.text else []
    if look.health is not None:
        heart = sprites.sprite("heart", sprites.size_within(height * 0.75))
        digit, gap = _digits(str(look.health), height * 0.9, look.fill), height // 7
        chip = Surface((heart.width + digit.width + 2 * gap, height - 2), pygame.SRCALPHA)
        pygame.draw.rect(chip, ink, chip.get_rect(), 0, height // 3)
        chip.blit(heart, heart.get_rect(midleft=(1, chip.height // 2)))
        chip.blit(digit, digit.get_rect(midleft=(heart.width + gap, chip.height // 2)))
        parts.append(chip)
    return parts


def _digits(text: str, height: float, colour: Colour) -> Surface:
    line = font(Type.TINY, round(height * 0.78) / 10).render(text, True, colour)
    return line.subsurface(line.get_bounding_rect())

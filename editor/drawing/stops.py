"""Numbers a run's stops, which are its fights and potions, and marks where it turns back.

A number stands beside its sprite, on a wall if there is one, and points at it. It therefore hides
neither the sprite nor the route.
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

import pygame
from pygame import Rect, Surface, Vector2

from editor.analysis.itinerary import Waypoint, itinerary
from editor.drawing import sprites
from editor.drawing.camera import View
from editor.drawing.icons import icon
from editor.drawing.painter import Painter, Point
from editor.drawing.theme import Colour, Theme, Type, font, mix
from editor.game.grid import Cell, Grid
from editor.game.rules import Run
from editor.game.tiles import Tile

Side = tuple[int, int]
"""The step from a tile to the neighbour that holds its label."""

_SIDES = ((0, -1), (1, 0), (-1, 0), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1))
_OWN_CORNER = (0, 0)
_SMALLEST_NUMBERED, _SMALLEST_WITH_SIGNS = 14, 28
_DETAIL = 4
"""A label is drawn this many times larger and then reduced, for smooth edges."""


@dataclass(frozen=True, slots=True)
class _Look:
    text: str
    fill: Colour
    square: bool = False
    health: int | None = None
    turns_back: bool = False
    narrow: bool = False
    """There is no room for the sign of a turn-back beside a number."""


@lru_cache(maxsize=8)
def label_sides(run: Run) -> dict[Waypoint, Side]:
    """Gives each label a neighbour of its own. Turn-backs choose first, then those short of room.

    Of the turn-backs that aren't at a stop, only the first on each tile is labelled.
    """
    walked = set(run.path)
    plain_turns = {w.cell: w for w in reversed(itinerary(run)) if w.turns_back and not w.number}
    labelled = [w for w in itinerary(run) if w.number or plain_turns.get(w.cell) is w]
    choices = {each: _free_sides(run.grid, each, walked) for each in labelled}
    sides, taken = dict.fromkeys(choices, _OWN_CORNER), set()

    def precedence(each: Waypoint) -> tuple[bool, bool, int]:
        return not each.number, not each.turns_back, sum(0 in side for side in choices[each])

    for waypoint in sorted(choices, key=precedence):
        x, y = waypoint.cell
        for dx, dy in choices[waypoint]:
            if (x + dx, y + dy) not in taken:
                sides[waypoint] = dx, dy
                taken.add((x + dx, y + dy))
                break
    return sides


def _free_sides(grid: Grid, waypoint: Waypoint, walked: Collection[Cell]) -> list[Side]:
    """Lists the neighbours without a sprite, with those that hide least and point best first."""
    costs, cell = {}, waypoint.cell
    for side in _SIDES:
        beside = cell[0] + side[0], cell[1] + side[1]
        wall = beside not in grid or grid[beside] is Tile.SOLID
        if wall or grid[beside] is Tile.EMPTY:
            # A turn-back's label is taller than the border.
            cramped = waypoint.turns_back and not 0 <= beside[1] < grid.height
            costs[side] = beside in walked, cramped, 0 not in side, not wall
    return sorted(costs, key=costs.__getitem__)


def waypoint_at(run: Run, pointer: Cell | None) -> Waypoint | None:
    """Returns the waypoint whose sprite or label is on this cell."""
    if run.won and pointer == run.end.position:
        return itinerary(run)[-1]
    sides = label_sides(run) if pointer else {}
    labels = (w for w, (dx, dy) in sides.items() if pointer == (w.cell[0] + dx, w.cell[1] + dy))
    return next((w for w in sides if w.number and w.cell == pointer), None) or next(labels, None)


def stop_colour(theme: Theme, tile: Tile) -> Colour:
    return theme.healing if tile is Tile.POTION else theme.on_board


def waypoint_colour(theme: Theme, waypoint: Waypoint) -> Colour:
    return theme.returning if waypoint.turns_back else stop_colour(theme, waypoint.tile)


def draw_stops(painter: Painter, view: View, run: Run, lit: tuple[Waypoint, ...] = ()) -> None:
    """Labels the stops and turn-backs. If any are `lit`, the first shows its health."""
    height = _label_height(painter, view)
    painter.surface.fblits(_stop_labels(view, run, lit, height, painter.theme))


def draw_health(painter: Painter, view: View, cell: Cell, health: int, colour: Colour) -> None:
    """Labels a tile's corner with a health."""
    look, height = _Look("", colour, health=health), _label_height(painter, view)
    painter.surface.blit(*_placed(view, cell, _OWN_CORNER, look, height, painter.theme.ink))


def _label_height(painter: Painter, view: View) -> int:
    return round(max(13, view.tile * 0.4, min(view.tile * 0.63, 22 * painter.type_scale)))


@lru_cache(maxsize=8)
def _stop_labels(
    view: View, run: Run, lit: tuple[Waypoint, ...], height: int, theme: Theme
) -> list[tuple[Surface, Rect]]:
    labels, sides = [], label_sides(run)
    for waypoint in sorted(sides, key=lambda each: (each in lit[:1], each.turns_back)):
        if view.tile < _SMALLEST_NUMBERED and waypoint not in lit:
            continue
        fill = waypoint_colour(theme, waypoint)
        look = _Look(
            str(waypoint.number or ""),
            mix(fill, theme.ink, 0.55) if lit and waypoint not in lit else fill,
            square=waypoint.tile is Tile.POTION,
            health=waypoint.health if waypoint.turns_back or waypoint in lit[:1] else None,
            turns_back=waypoint.turns_back,
            narrow=view.tile < _SMALLEST_WITH_SIGNS,
        )
        size = max(13, round(min(height, view.tile * 0.5))) if look.turns_back else height
        image, place = _placed(view, waypoint.cell, sides[waypoint], look, size, theme.ink)
        labels.append((image, place.clamp(view.board(run.grid).inflate(size // 2, size // 2))))
    return labels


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
    lettering, tail = _lettering(look, height, ink), height // 4 + 1
    width = max(height, lettering.width + (2 if look.turns_back else height // 3))
    body = Rect(tail + 1, tail + 1, width, lettering.height)
    reach = Vector2(body.size) / 2 + Vector2(tail if 0 in side else tail / 3)
    tip = Vector2(body.center) - reach.elementwise() * Vector2(side)
    size = Vector2(body.inflate(2 * tail + 2, 2 * tail + 2).size)
    large = Surface(size * _DETAIL, pygame.SRCALPHA)
    large.fill((*ink, 0))
    radius = height * _DETAIL // (6 if look.square else 3 if look.turns_back else 2)
    outline = Rect([length * _DETAIL for length in body])
    for grown, colour in (_DETAIL, ink), (0, look.fill):
        pygame.draw.rect(large, colour, outline.inflate(2 * grown, 2 * grown), 0, radius + grown)
        if side != _OWN_CORNER:
            back = Vector2(side).normalize()
            point, root = tip * _DETAIL - back * grown, (tip + back * tail * 2) * _DETAIL
            wing = back.rotate(90) * (tail * 1.3 * _DETAIL + grown)
            pygame.draw.polygon(large, colour, [point, root + wing, root - wing])
    image = pygame.transform.smoothscale(large, size)
    image.blit(lettering, lettering.get_rect(center=body.center))
    return image, (round(tip.x), round(tip.y))


def _lettering(look: _Look, height: int, ink: Colour) -> Surface:
    """Returns the number, and the health on a ground of its own so that the two aren't confused."""
    parts = [_digits(look.text, height, ink)] if look.text else []
    if look.turns_back and not (look.narrow and parts):
        parts.append(icon("turn_back", round(height * 0.72), ink))
    if look.health is not None:
        heart = sprites.sprite("heart", sprites.size_within(height * 0.75))
        digit, gap = _digits(str(look.health), height * 0.9, look.fill), height // 7
        chip = Surface((heart.width + digit.width + 2 * gap, height - 2), pygame.SRCALPHA)
        pygame.draw.rect(chip, ink, chip.get_rect(), 0, height // 3)
        chip.blit(heart, heart.get_rect(midleft=(1, chip.height // 2)))
        chip.blit(digit, digit.get_rect(midleft=(heart.width + gap, chip.height // 2)))
        if look.turns_back:  # Two rows keep it within about one tile.
            return _stacked(_in_a_row(parts, height), chip)
        parts.append(chip)
    return _in_a_row(parts, height)


def _in_a_row(parts: list[Surface], height: int) -> Surface:
    gap, x = height // 7, 0
    row = Surface((sum(part.width + gap for part in parts) - gap, height), pygame.SRCALPHA)
    for part in parts:
        row.blit(part, (x, (height - part.height) // 2))
        x += part.width + gap
    return row


def _stacked(upper: Surface, lower: Surface) -> Surface:
    both = Surface(
        (max(upper.width, lower.width), upper.height + lower.height + 2), pygame.SRCALPHA
    )
    both.blit(upper, ((both.width - upper.width) // 2, 0))
    both.blit(lower, ((both.width - lower.width) // 2, upper.height))
    return both


def _digits(text: str, height: float, colour: Colour) -> Surface:
    line = font(Type.TINY, round(height * 0.78) / 10).render(text, True, colour)
    return line.subsurface(line.get_bounding_rect())

"""Animates a move. It is only for show, as the game has already moved on."""

import math
from dataclasses import dataclass

import pygame

from editor.drawing import marks, sprites
from editor.drawing.camera import View
from editor.drawing.painter import Painter
from editor.drawing.theme import Colour, Theme, Type
from editor.game.grid import Cell, Grid
from editor.game.rules import MOVES, State
from editor.game.tiles import ENEMIES, ITEMS, Tile
from editor.game.words import signed

_STEP_SECONDS = 0.09
_LUNGE_SECONDS = 0.18
_FLASH_SECONDS = 0.3
_LABEL_SECONDS = 0.9
_SPARKS = 8


@dataclass(slots=True)
class _Encounter:
    cell: Cell
    met: Tile
    text: str
    heading: Cell
    age: float = 0.0

    def colour(self, theme: Theme) -> Colour:
        if self.met in ENEMIES:
            return theme.danger
        return theme.healing if self.met is Tile.POTION else theme.route


class Effects:
    def __init__(self) -> None:
        self.still = False
        """If true, the labels still show, but nothing slides, flies or flashes."""
        self._encounters: list[_Encounter] = []
        self._step: tuple[Cell, Tile] = (0, 0), Tile.EMPTY
        self._step_left = 0.0

    @property
    def active(self) -> bool:
        return bool(self._encounters) or self._step_left > 0

    def clear(self) -> None:
        self._encounters, self._step_left = [], 0.0

    def show_move(self, before: State, after: State, move: str, met: Tile) -> None:
        self._step, self._step_left = (MOVES[move], met), _STEP_SECONDS
        if met in ITEMS:
            change = signed(after.health - before.health)
            text = "treasure" if met is Tile.TREASURE else "wasted" if change == "+0" else change
            self._encounters.append(_Encounter(after.position, met, text, MOVES[move]))

    def update(self, elapsed: float) -> None:
        self._step_left = max(0.0, self._step_left - elapsed)
        for encounter in self._encounters:
            encounter.age += elapsed
        self._encounters = [
            encounter for encounter in self._encounters if encounter.age < _LABEL_SECONDS
        ]

    def hero_position(self, cell: Cell) -> tuple[float, float]:
        """Returns the hero's place as it slides in, lunges through an enemy or nudges a wall."""
        (dx, dy), met = self._step
        left = 0 if self.still else self._step_left / _STEP_SECONDS
        offset = 0.18 * math.sin(left * math.pi) if met is Tile.SOLID else -(left**2)
        if met in ENEMIES and self._encounters and not self.still:
            offset += 0.3 * math.sin(min(1, self._encounters[-1].age / _LUNGE_SECONDS) * math.pi)
        return cell[0] + dx * offset, cell[1] + dy * offset

    def draw_death(self, painter: Painter, view: View, grid: Grid, cell: Cell) -> None:
        """Darkens the dungeon, and draws the hero's bones."""
        fading = (
            self._encounters[-1].age / _LABEL_SECONDS if self._encounters and not self.still else 1
        )
        painter.veil(view.board(grid), painter.theme.ink, 15 * round(10 * fading))
        painter.image(sprites.sprite("bones", view.tile), view.centre(cell))
        marks.outline(painter, view, [cell], painter.theme.danger)

    @staticmethod
    def _draw_struck(painter: Painter, view: View, encounter: _Encounter, share: float) -> None:
        """Draws a struck enemy, which flashes white and is thrown back as it fades."""
        image = sprites.sprite(encounter.met.label, view.tile).copy()
        image.fill((round(255 * max(0, 1 - 2 * share)),) * 3, special_flags=pygame.BLEND_RGB_ADD)
        image.set_alpha(round(255 * (1 - share)))
        (x, y), (dx, dy), thrown = encounter.cell, encounter.heading, 0.7 * math.sqrt(share)
        painter.image(image, view.centre((x + dx * thrown, y + dy * thrown)))

    def draw(self, painter: Painter, view: View, grid: Grid) -> None:
        for encounter in self._encounters:
            colour, centre = (
                encounter.colour(painter.theme),
                pygame.Vector2(view.centre(encounter.cell)),
            )
            if (flash := encounter.age / _FLASH_SECONDS) < 1 and not self.still:
                if encounter.met in ENEMIES:
                    self._draw_struck(painter, view, encounter, flash)
                    painter.veil(view.board(grid), colour, 10 * round(4 * (1 - flash)))
                for index in range(_SPARKS):
                    ray = pygame.Vector2(view.tile * (0.35 + flash / 2), 0).rotate(
                        360 * index / _SPARKS
                    )
                    size = max(2, round(view.tile / 9 * (1 - flash)))
                    painter.box(
                        pygame.Rect(centre + ray - (size / 2, size / 2), (size, size)), colour
                    )
            rise = max(view.tile, 24) * (
                0.6 + 0.5 * (0.5 if self.still else math.sqrt(encounter.age / _LABEL_SECONDS))
            )
            painter.tag(
                encounter.text, (round(centre.x), round(centre.y - rise)), colour, Type.STRONG
            )

"""Feedback for a move. It is only for show: the game has already moved on."""

import math
from dataclasses import dataclass

import pygame

from editor.drawing.camera import View
from editor.drawing.painter import Painter
from editor.drawing.theme import Colour, Theme, Type
from editor.game.grid import Cell, Grid
from editor.game.rules import MOVES, State
from editor.game.tiles import ENEMIES, ITEMS, Tile
from editor.game.words import signed

_STEP_SECONDS = 0.09
_FLASH_SECONDS = 0.3
_LABEL_SECONDS = 0.9
_SPARKS = 8


@dataclass(slots=True)
class _Burst:
    cell: Cell
    met: Tile
    text: str
    age: float = 0.0

    def colour(self, theme: Theme) -> Colour:
        return (
            theme.danger
            if self.met in ENEMIES
            else theme.healing
            if self.met is Tile.POTION
            else theme.route
        )


class Effects:
    def __init__(self) -> None:
        self.still = False
        """Reduced motion: the labels stay, but nothing slides, flies or flashes."""
        self._bursts: list[_Burst] = []
        self._step: tuple[Cell, bool] = (0, 0), False
        self._step_left = 0.0

    @property
    def active(self) -> bool:
        return bool(self._bursts) or self._step_left > 0

    def clear(self) -> None:
        self._bursts, self._step_left = [], 0.0

    def show_move(self, before: State, after: State, move: str, met: Tile) -> None:
        self._step, self._step_left = (MOVES[move], met is Tile.SOLID), _STEP_SECONDS
        if met in ITEMS:
            change = signed(after.health - before.health)
            text = "treasure" if met is Tile.TREASURE else "wasted" if change == "+0" else change
            self._bursts.append(_Burst(after.position, met, text))

    def update(self, elapsed: float) -> None:
        self._step_left = max(0.0, self._step_left - elapsed)
        for burst in self._bursts:
            burst.age += elapsed
        self._bursts = [burst for burst in self._bursts if burst.age < _LABEL_SECONDS]

    def hero_position(self, cell: Cell) -> tuple[float, float]:
        """Sliding in from the last tile, or nudging a wall."""
        (dx, dy), bumped = self._step
        left = 0 if self.still else self._step_left / _STEP_SECONDS
        offset = 0.18 * math.sin(left * math.pi) if bumped else -(left**2)
        return cell[0] + dx * offset, cell[1] + dy * offset

    def draw(self, painter: Painter, view: View, grid: Grid) -> None:
        for burst in self._bursts:
            colour, centre = burst.colour(painter.theme), pygame.Vector2(view.centre(burst.cell))
            if (flash := burst.age / _FLASH_SECONDS) < 1 and not self.still:
                if burst.met in ENEMIES:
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
                0.6 + 0.5 * (0.5 if self.still else math.sqrt(burst.age / _LABEL_SECONDS))
            )
            painter.tag(burst.text, (round(centre.x), round(centre.y - rise)), colour, Type.STRONG)

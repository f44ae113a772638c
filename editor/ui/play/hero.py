"""Moves the hero, with animation and sound."""

from editor.drawing import marks
from editor.drawing.camera import View
from editor.drawing.effects import Effects
from editor.drawing.painter import Painter
from editor.drawing.scene import draw_hero_and_items, draw_run
from editor.game.grid import Cell
from editor.game.tiles import ENEMIES, Tile
from editor.ui.play import sounds
from editor.workspace.storage.settings import Settings
from editor.workspace.viewing.playtest import Playtest, way_to

_SECONDS_A_STEP = 0.11
_SOUNDS = {Tile.SOLID: "bump", Tile.POTION: "potion", Tile.TREASURE: "treasure", Tile.EXIT: "win"}
_SOUNDS |= dict.fromkeys(ENEMIES, "hit")


class Hero:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.effects = Effects()
        self._since_step = 0.0

    def toggle_sound(self) -> None:
        self._settings.muted = not self._settings.muted

    def steer(self, playtest: Playtest, move: str, held: bool = False) -> None:
        """Makes one move. A held key stops short of a wall, an enemy or a potion."""
        playtest.planned = ""
        if not held or playtest.is_harmless(move):
            self._move(playtest, move)

    def walk_to(self, playtest: Playtest, cell: Cell) -> bool:
        """Starts a walk to the cell. Returns False if something blocks the way."""
        playtest.planned, self._since_step = way_to(playtest.run, cell), _SECONDS_A_STEP
        return bool(playtest.planned) or playtest.over or cell == playtest.run.end.position

    def rewind(self, playtest: Playtest, moves: int) -> None:
        playtest.rewind(moves)
        self.effects.clear()

    def _move(self, playtest: Playtest, move: str) -> None:
        if playtest.over:
            return
        before, met = playtest.run.end, playtest.move(move)
        self.effects.show_move(before, playtest.run.end, move, met)
        if met in _SOUNDS and not self._settings.muted:
            sounds.play(_SOUNDS[met] if playtest.run.end.health else "death")

    def update(self, playtest: Playtest, elapsed: float) -> None:
        self.effects.still = self._settings.reduced_motion
        self.effects.update(elapsed)
        self._since_step += elapsed
        if playtest.planned and self._since_step >= _SECONDS_A_STEP:
            self._move(playtest, playtest.planned[0])
            playtest.planned, self._since_step = playtest.planned[1:], 0

    def draw(self, painter: Painter, view: View, playtest: Playtest, hovered: Cell | None) -> None:
        run = playtest.run
        hero_at = self.effects.hero_position(run.end.position)
        if playtest.over and not self.effects.active:
            draw_run(painter, view, run, hovered, len(run.moves))
        else:
            draw_hero_and_items(painter, view, run.grid, run.end, hero_at)
        if not run.end.health:
            self.effects.draw_death(painter, view, run.grid, run.end.position)
        elif hovered and run.grid[hovered] is not Tile.SOLID and not playtest.over:
            marks.outline(painter, view, [hovered], painter.theme.on_board)
        self.effects.draw(painter, view, run.grid)

"""A moment of a run: the board with the hero on it and the taken items gone."""

from collections.abc import Sequence

from editor.drawing import board, sprites
from editor.drawing.camera import View
from editor.drawing.painter import Painter, Point
from editor.drawing.routes import Trail, draw_trails
from editor.game.rules import Run, Status
from editor.game.tiles import MAX_HEALTH, Tile

HEARTS_WIDTH = 18 * MAX_HEALTH
"""At their usual size."""


def hero_position(run: Run, moment: float) -> tuple[float, float]:
    """Between two tiles while a move is under way."""
    done = int(moment)
    (x, y), (next_x, next_y) = run.path[done], run.path[min(done + 1, len(run.moves))]
    return x + (next_x - x) * (moment - done), y + (next_y - y) * (moment - done)


def draw_moment(
    painter: Painter,
    view: View,
    run: Run,
    moment: float,
    trails: Sequence[Trail] = (),
    hero_at: tuple[float, float] | None = None,
) -> None:
    """Everything that stands on the terrain."""
    state = run.states[int(moment)]
    board.draw_figures(
        painter.surface, view, run.grid, hidden={*state.taken, *run.grid.find(Tile.PLAYER)}
    )
    draw_trails(painter, view, trails)
    hero = sprites.figure("bones" if state.status is Status.LOSE else "player", view.tile)
    painter.image(hero, view.centre(hero_at or hero_position(run, moment)))


def draw_hearts(painter: Painter, midleft: Point, health: int, size: int = 16) -> int:
    """Returns where the row ends."""
    pixels = max(1, painter.px(size) // sprites.FIGURE_SIZE) * sprites.FIGURE_SIZE
    pitch = size + size // 8
    for index in range(MAX_HEALTH):
        heart = sprites.figure("heart" if index < health else "lost_heart", pixels)
        painter.image(heart, (midleft[0] + index * pitch + size // 2, midleft[1]))
    return midleft[0] + MAX_HEALTH * pitch

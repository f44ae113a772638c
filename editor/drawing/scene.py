"""Draws a run on the board: its route under the sprites, its stops, and the hero at one moment."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from editor.drawing import board, sprites
from editor.drawing.camera import View
from editor.drawing.legend import Key
from editor.drawing.painter import Painter, Point
from editor.drawing.routes import Trail, draw_trails, side_by_side
from editor.drawing.stops import draw_stops, stop_at, stop_colour
from editor.drawing.theme import Colour, Theme, mix
from editor.game.grid import Cell, Grid
from editor.game.rules import Run, State, Status
from editor.game.tiles import MAX_HEALTH, Tile
from editor.game.words import counted

HEARTS_WIDTH = 18 * MAX_HEALTH
"""A row of hearts is this wide at their usual size."""


@dataclass(frozen=True, slots=True)
class Focus:
    """The part of a run that is lit. A leg leads from one stop to the next."""

    stop: int
    """The number of the stop that the walked leg leads to. The start is 0."""
    walked: tuple[Cell, ...]
    coming: tuple[Cell, ...] = ()


def _leg_ends(run: Run) -> tuple[int, ...]:
    return 0, *run.stops, run.moves_played


def focus_on(run: Run, pointer: Cell | None) -> Focus | None:
    """Lights the leg that leads to the stop, or to the exit, under the pointer."""
    at_exit = run.won and pointer == run.end.position
    if not (stop := len(run.stops) + 1 if at_exit else stop_at(run, pointer)):
        return None
    start, end = _leg_ends(run)[stop - 1 : stop + 1]
    return Focus(stop, run.path[start : end + 1])


def focus_at(run: Run, moves: int) -> Focus | None:
    """Lights the leg just walked and the one to come. A run's two ends show all of it."""
    if not 0 < moves < run.moves_played:
        return None
    ends, stop = _leg_ends(run), bisect_right(run.stops, moves)
    start, end = ends[max(0, stop - 1)], ends[stop + 1]
    return Focus(stop, run.path[start : moves + 1], run.path[moves : end + 1])


def hero_position(run: Run, moment: float) -> tuple[float, float]:
    """Returns a place between two tiles while a move is under way."""
    done = int(moment)
    (x, y), (next_x, next_y) = run.path[done], run.path[min(done + 1, len(run.moves))]
    return x + (next_x - x) * (moment - done), y + (next_y - y) * (moment - done)


def draw_hero_and_items(
    painter: Painter, view: View, grid: Grid, state: State, hero_at: tuple[float, float]
) -> None:
    """Draws the items that are left, and the hero."""
    hidden = {*state.taken, *grid.find(Tile.PLAYER)}
    board.draw_sprites(painter.surface, view, grid, hidden)
    hero = sprites.sprite("bones" if state.status is Status.LOSE else "player", view.tile)
    painter.image(hero, view.centre(hero_at))


def draw_run(
    painter: Painter,
    view: View,
    run: Run,
    pointer: Cell | None = None,
    moment: float | None = None,
    beside: Sequence[Trail] = (),
    colour: Colour | None = None,
    edited: Grid | None = None,
) -> list[Key]:
    """Draws all that stands on the terrain, and returns the legend of the stops.

    The hero stands at the start unless a `moment` is given. The trails `beside` have no stops.
    The sprites are those of `edited`, if the level has changed since the run.
    """
    theme = painter.theme
    focus = focus_on(run, pointer) or (None if beside else focus_at(run, int(moment or 0)))
    own = Trail(run.path, colour or theme.route, sprite_cells=_sprites_passed(run))
    trails = side_by_side(
        [own, *(replace(trail, sprite_cells=own.sprite_cells) for trail in beside)]
    )
    draw_trails(painter, view, _with_focus(trails, focus, theme) if focus else trails)
    if moment:
        state = run.states[int(moment)]
        board.draw_ghosts(painter.surface, view, run.grid, [run.path[0], *state.taken])
        draw_hero_and_items(painter, view, run.grid, state, hero_position(run, moment))
    else:
        board.draw_sprites(painter.surface, view, edited or run.grid)
    if not focus:
        draw_stops(painter, view, run)
        return _stop_keys(run, theme)
    lit = range(focus.stop, focus.stop + (2 if focus.coming else 1))
    draw_stops(painter, view, run, lit, health_at=focus.stop)
    return _focus_keys(run, focus, theme)


@lru_cache(maxsize=8)
def _sprites_passed(run: Run) -> frozenset[Cell]:
    return frozenset(cell for cell in run.path if run.grid[cell] > Tile.EMPTY)


def _with_focus(trails: list[Trail], focus: Focus, theme: Theme) -> list[Trail]:
    dimmed = [replace(t, colour=mix(t.colour, theme.ink, 0.62), faint=True) for t in trails]
    coming = Trail(focus.coming, theme.on_board, dashed=True, sprite_cells=trails[0].sprite_cells)
    return [*dimmed, replace(trails[0], path=focus.walked), coming]


def _stop_keys(run: Run, theme: Theme) -> list[Key]:
    if not run.stops:
        return []
    first = run.grid[run.path[run.stops[0]]]
    return [Key("badge", stop_colour(theme, first), "fights and potions, in order", "1")]


def _focus_keys(run: Run, focus: Focus, theme: Theme) -> list[Key]:
    if focus.coming:
        return [
            Key("line", theme.route, "just walked"),
            Key("dashes", theme.on_board, "to come"),
        ]
    moves, end = counted(len(focus.walked) - 1, "move"), _leg_ends(run)[focus.stop]
    tile, before, after = run.events[end - 1], run.states[end - 1], run.states[end]
    if tile is Tile.EXIT:
        return [Key("sprite", theme.on_board, f"{moves} on, with {after.health} health", "exit")]
    text = f"{tile.label}, {moves} on: health {before.health} to {after.health}"
    return [Key("badge", stop_colour(theme, tile), text, str(focus.stop))]


def draw_hearts(painter: Painter, midleft: Point, health: int, size: int = 16) -> int:
    """Draws the health as a row of hearts, and returns the x at which the row ends."""
    pixels = max(1, painter.px(size) // sprites.SPRITE_SIZE) * sprites.SPRITE_SIZE
    pitch = size + size // 8
    for index in range(MAX_HEALTH):
        heart = sprites.sprite("heart" if index < health else "lost_heart", pixels)
        painter.image(heart, (midleft[0] + index * pitch + size // 2, midleft[1]))
    return midleft[0] + MAX_HEALTH * pitch

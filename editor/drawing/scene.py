"""Draws a run on the board: its route under the sprites, its stops, and the hero at one moment."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from editor.analysis.itinerary import Waypoint, describe, itinerary, turn_backs
from editor.drawing import board, sprites
from editor.drawing.camera import View
from editor.drawing.legend import Key
from editor.drawing.painter import Painter, Point
from editor.drawing.routes import Trail, draw_arrows_between_sprites, draw_trails, side_by_side
from editor.drawing.stops import draw_stops, stop_colour, waypoint_at, waypoint_colour
from editor.drawing.theme import Colour, Theme, mix
from editor.game.grid import Cell, Grid
from editor.game.rules import Run, State, Status
from editor.game.tiles import MAX_HEALTH, Tile

HEARTS_WIDTH = 18 * MAX_HEALTH
"""A row of hearts is this wide at their usual size."""


@dataclass(frozen=True, slots=True)
class Focus:
    """The part of a run that is lit."""

    waypoints: tuple[Waypoint, ...]
    """The first is the one reached, and a second is the one to come."""
    walked: range
    coming: range = range(0)


def focus_on(waypoint: Waypoint | None) -> Focus | None:
    """Lights the leg that leads to a waypoint."""
    if not (waypoint and waypoint.move):
        return None
    return Focus((waypoint,), range(waypoint.leg_start, waypoint.move))


def focus_at(run: Run, moves: int) -> Focus | None:
    """Lights the leg just walked and the one to come. A run's two ends show all of it."""
    if not 0 < moves < run.moves_played:
        return None
    index = bisect_right(itinerary(run), moves, key=lambda waypoint: waypoint.move)
    last, following = itinerary(run)[index - 1 : index + 1]
    return Focus((last, following), range(last.leg_start, moves), range(moves, following.move))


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
    pointed: Waypoint | None = None,
) -> list[Key]:
    """Draws all that stands on the terrain, and returns the legend of the stops.

    The hero stands at the start unless a `moment` is given. The trails `beside` have no stops.
    The sprites are those of `edited`, if the level has changed since the run. The leg to
    `pointed` is lit, or else that to the stop under the `pointer`.
    """
    theme = painter.theme
    focus = focus_on(pointed if pointed in itinerary(run) else waypoint_at(run, pointer))
    focus = focus or (None if beside else focus_at(run, int(moment or 0)))
    own = Trail(
        run.path,
        colour or theme.route,
        sprite_cells=_sprites_passed(run),
        back_colour=theme.returning,
    )
    trails = side_by_side(
        [own, *(replace(trail, sprite_cells=own.sprite_cells) for trail in beside)]
    )
    trails = _with_focus(trails, focus, theme) if focus else trails
    draw_trails(painter, view, trails)
    if moment:
        state = run.states[int(moment)]
        board.draw_ghosts(painter.surface, view, run.grid, [run.path[0], *state.taken])
        draw_hero_and_items(painter, view, run.grid, state, hero_position(run, moment))
    else:
        board.draw_sprites(painter.surface, view, edited or run.grid)
        draw_arrows_between_sprites(painter, view, trails)
    draw_stops(painter, view, run, focus.waypoints if focus else ())
    return _focus_keys(run, focus, theme) if focus else _stop_keys(run, theme)


@lru_cache(maxsize=8)
def _sprites_passed(run: Run) -> frozenset[Cell]:
    return frozenset(cell for cell in run.path if run.grid[cell] > Tile.EMPTY)


def _with_focus(trails: list[Trail], focus: Focus, theme: Theme) -> list[Trail]:
    dimmed = [
        replace(trail, colour=mix(trail.colour, theme.ink, 0.62), back_colour=None, faint=True)
        for trail in trails
    ]
    coming = replace(
        trails[0], moves=focus.coming, colour=theme.on_board, back_colour=None, dashed=True
    )
    return [*dimmed, replace(trails[0], moves=focus.walked), coming]


def _stop_keys(run: Run, theme: Theme) -> list[Key]:
    keys = (
        [Key("badge", stop_colour(theme, Tile.GOBLIN), "stops in order", "1")] if run.stops else []
    )
    if turn_backs(run):
        keys.append(Key("icon", theme.returning, "turns back, with this health", "turn_back"))
        keys.append(Key("line", theme.returning, "way back"))
    return keys


def _focus_keys(run: Run, focus: Focus, theme: Theme) -> list[Key]:
    if focus.coming:
        return [
            Key("line", theme.route, "just walked"),
            Key("dashes", theme.on_board, "to come"),
        ]
    (waypoint,) = focus.waypoints
    colour, text = waypoint_colour(theme, waypoint), describe(run, waypoint)
    if waypoint.number:
        return [Key("badge", colour, text, str(waypoint.number))]
    if waypoint.tile is Tile.EMPTY:
        return [Key("icon", colour, text, "turn_back" if waypoint.turns_back else "dot")]
    return [Key("sprite", colour, text, waypoint.tile.label)]


def draw_hearts(painter: Painter, midleft: Point, health: int, size: int = 16) -> int:
    """Draws the health as a row of hearts, and returns the x at which the row ends."""
    pixels = max(1, painter.px(size) // sprites.SPRITE_SIZE) * sprites.SPRITE_SIZE
    pitch = size + size // 8
    for index in range(MAX_HEALTH):
        heart = sprites.sprite("heart" if index < health else "lost_heart", pixels)
        painter.image(heart, (midleft[0] + index * pitch + size // 2, midleft[1]))
    return midleft[0] + MAX_HEALTH * pitch

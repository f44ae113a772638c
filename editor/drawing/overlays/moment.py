"""Shows one moment of a game, and marks which choices within reach still leave a win."""

from functools import lru_cache

import pygame
from pygame import Surface

from editor.analysis.moments import Moment, Prospect, moments
from editor.drawing import board, marks
from editor.drawing.camera import View
from editor.drawing.icons import icon
from editor.drawing.legend import Key
from editor.drawing.overlays.overlay import BoardFacts, Overlay, OverlayInputs
from editor.drawing.painter import Painter
from editor.drawing.scene import draw_hero_and_items
from editor.drawing.stops import draw_health
from editor.drawing.theme import Colour, Theme
from editor.game.rules import Status
from editor.game.tiles import HEALTH_CHANGE
from editor.workspace.jobs.worker import Task

_ENDINGS = {Status.WIN: "the hero has escaped", Status.LOSE: "the hero has died"}


def _key(theme: Theme, prospect: Prospect, final: bool) -> Key:
    if prospect is Prospect.UNDECIDED and not final:
        return Key("icon", theme.on_board, "searching…", "waiting")
    colour, sign = {
        Prospect.WIN_LEFT: (theme.healing, "tick"),
        Prospect.NO_WIN: (theme.danger, "cross"),
        Prospect.FATAL: (theme.danger, "warning"),
        Prospect.UNDECIDED: (theme.on_board, "unknown"),
    }[prospect]
    return Key("icon", colour, prospect.value, sign)


@lru_cache(maxsize=16)
def _seal(sign: str, size: int, colour: Colour, ink: Colour) -> Surface:
    seal = Surface((size, size), pygame.SRCALPHA)
    area = seal.get_rect()
    pygame.draw.rect(seal, ink, area, border_radius=size // 4)
    pygame.draw.rect(seal, colour, area.inflate(-2, -2), border_radius=size // 4)
    image = icon(sign, size - 4, ink)
    seal.blit(image, image.get_rect(center=area.center))
    return seal


def mark_choices(painter: Painter, view: View, moment: Moment) -> list[Key]:
    """Gives each choice a sign of its own shape, and returns the legend."""
    keys, size = [], min(view.tile, max(14, view.tile * 9 // 20))
    for prospect in Prospect:
        if cells := [cell for cell, each in moment.choices.items() if each is prospect]:
            keys.append(key := _key(painter.theme, prospect, moment.final))
            marks.outline(painter, view, cells, key.colour)
            if size >= 8:
                marks.stamp(
                    painter, view, cells, _seal(key.sign, size, key.colour, painter.theme.ink)
                )
    return keys


def _draw(painter: Painter, view: View, facts: BoardFacts) -> list[Key]:
    theme, grid = painter.theme, facts.grid
    moment: Moment | None = facts.searched
    if not (moment and grid.has_ends):
        board.draw_sprites(painter.surface, view, grid)
        label = "searching…" if grid.has_ends else "this needs one player and one exit"
        return [Key("outline", theme.faint, label)]
    state = moment.state
    cleared = [cell for cell in state.taken if grid[cell] in HEALTH_CHANGE]
    for tile in HEALTH_CHANGE:
        marks.hints(painter, view, [cell for cell in cleared if grid[cell] is tile], tile)
    marks.tint(painter, view, cleared, theme.ink, 110)
    draw_hero_and_items(painter, view, grid, state, state.position)
    keys = mark_choices(painter, view, moment)
    draw_health(painter, view, state.position, state.health, theme.route)
    if not keys:
        keys = [Key("outline", theme.faint, _ENDINGS.get(state.status, "nothing is within reach"))]
    return [*keys, Key("fill", theme.ink, "cleared")] if cleared else keys


def _search(probe: OverlayInputs) -> Task:
    return Task(moments, (probe.grid, None, probe.seconds))


MOMENT = Overlay("decisions", "Which choices still win", _draw, _search, shows_routes=True)

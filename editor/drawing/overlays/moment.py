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
from editor.game.tiles import ENEMIES, HEALTH_CHANGE, Tile
from editor.workspace.jobs.worker import Task

_ENDINGS = {Status.WIN: "the hero has escaped", Status.LOSE: "the hero has died"}


def _key(theme: Theme, prospect: Prospect, final: bool) -> Key:
    if prospect is Prospect.UNDECIDED and not final:
        return Key("icon", theme.on_board, "searching…", "waiting")
    colour, sign = {
        Prospect.WIN_LEFT: (theme.healing, "tick"),
        Prospect.NO_WIN: (theme.danger, "cross"),
        Prospect.FATAL: (theme.danger, "skull"),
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


def choice_keys(theme: Theme, moment: Moment | None) -> list[Key]:
    """Returns the legend. Its first three entries are always there, so that it keeps still."""
    shown = [Prospect.WIN_LEFT, Prospect.NO_WIN, Prospect.FATAL]
    keys = [_key(theme, prospect, True) for prospect in shown]
    if moment and Prospect.UNDECIDED in moment.choices.values():
        keys.append(_key(theme, Prospect.UNDECIDED, moment.final))
    return keys


def mark_choices(painter: Painter, view: View, moment: Moment) -> None:
    """Gives each choice a sign whose shape says what comes of it."""
    theme, size = painter.theme, max(8, min(view.tile, max(14, view.tile * 9 // 20)))
    for prospect in Prospect:
        key = _key(theme, prospect, moment.final)
        cells = [cell for cell, each in moment.choices.items() if each is prospect]
        marks.outline(painter, view, cells, key.colour)
        seal = _seal(key.sign, size, key.colour, theme.ink)
        for cell in cells:  # The hero's health may cover the upper corner of the tile beside him.
            painter.surface.blit(seal, seal.get_rect(bottomleft=view.rect(cell).bottomleft))


def _draw(painter: Painter, view: View, facts: BoardFacts) -> list[Key]:
    theme, grid = painter.theme, facts.grid
    moment: Moment | None = facts.searched
    if not (moment and grid.has_ends):
        board.draw_sprites(painter.surface, view, grid)
        label = "searching…" if grid.has_ends else "this needs one player and one exit"
        return [Key("outline", theme.faint, label)]
    state = moment.state
    cleared = [cell for cell in state.taken if grid[cell] in HEALTH_CHANGE]
    for tile in Tile.POTION, *ENEMIES:
        marks.hints(painter, view, [cell for cell in cleared if grid[cell] is tile], tile)
    marks.tint(painter, view, cleared, theme.ink, 90)
    marks.outline(painter, view, cleared, theme.faint)
    draw_hero_and_items(painter, view, grid, state, state.position)
    mark_choices(painter, view, moment)
    draw_health(painter, view, state.position, state.health, theme.route)
    if not moment.choices:
        return [Key("icon", theme.muted, _ENDINGS.get(state.status, "nothing is in reach"), "info")]
    keys = choice_keys(theme, moment)
    return [*keys, Key("outline", theme.faint, "cleared")] if cleared else keys


def _search(probe: OverlayInputs) -> Task:
    return Task(moments, (probe.grid, probe.state, probe.seconds))


MOMENT = Overlay("decisions", "Which choices still win", _draw, _search, shows_routes=True)

"""The different ways to win, the traps beside them, and treasure that no win can take."""

from string import ascii_uppercase

from editor.analysis.idea import insight_into
from editor.drawing import board
from editor.drawing.camera import View
from editor.drawing.legend import Key, route_key
from editor.drawing.overlays.flaws import single_out
from editor.drawing.overlays.overlay import BoardFacts, Overlay, OverlayInputs
from editor.drawing.painter import Painter
from editor.drawing.routes import Trail, draw_trails, side_by_side
from editor.drawing.stops import draw_health
from editor.drawing.theme import Colour, Theme
from editor.game.rules import replay
from editor.workspace.jobs.worker import Task


def way_colour(theme: Theme, index: int) -> Colour:
    return (theme.route, theme.second, theme.healing, theme.on_board)[index % 4]


def _choices(painter: Painter, view: View, facts: BoardFacts) -> list[Key]:
    theme, choices = painter.theme, facts.depth.choices if facts.depth else None
    if not choices or not choices.ways:
        board.draw_sprites(painter.surface, view, facts.grid)
        waiting = facts.grid.has_ends and not (choices and choices.winnable is False)
        return [Key("outline", theme.faint, "searching…" if waiting else "there is no way to win")]
    runs = [replay(facts.grid, way.route) for way in choices.ways]
    trails = [
        Trail(run.path, way_colour(theme, index), dashed=index % 2 == 1)
        for index, run in enumerate(runs)
    ]
    draw_trails(painter, view, side_by_side(trails))
    board.draw_sprites(painter.surface, view, facts.grid)
    keys = [
        route_key(run, trail.colour, f"way {letter}", trail.dashed)
        for run, trail, letter in zip(runs, trails, ascii_uppercase, strict=False)
    ]
    for way, trail in zip(choices.ways, trails, strict=True):
        if way.closest_call:
            draw_health(painter, view, way.closest_call, way.lowest_health, trail.colour)
    idea = facts.searched.idea if facts.searched else None
    traps = tuple(trap.cell for trap in idea.traps) if idea else ()
    if not idea:
        keys.append(Key("outline", theme.faint, "traps not decided"))
    never = choices.unobtainable_treasure or ()
    keys += single_out(painter, view, traps, Key("badge", theme.danger, "trap", "!"))
    keys += single_out(painter, view, never, Key("badge", theme.on_board, "never won", "×"))
    return [*keys, Key("sprite", theme.route, "health at the closest call", "heart")]


def _search(inputs: OverlayInputs) -> Task:
    return Task(insight_into, (inputs.grid, (), inputs.seconds))


CHOICES = Overlay("choices", "Ways and traps", _choices, _search, shows_routes=True)

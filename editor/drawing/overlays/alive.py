"""Shows the tiles that the hero can reach alive."""

from editor.analysis.reach import Reach, reach
from editor.drawing import board, marks
from editor.drawing.camera import View
from editor.drawing.legend import Key
from editor.drawing.overlays.flaws import single_out
from editor.drawing.overlays.overlay import BoardFacts, Overlay
from editor.drawing.painter import Painter
from editor.workspace.jobs.worker import Task

_SHADE_ALPHA = 150


def shade_unreached(painter: Painter, view: View, reach: Reach) -> list[Key]:
    theme = painter.theme
    marks.tint(painter, view, reach.unreached, theme.ink, _SHADE_ALPHA)
    marks.outline(painter, view, reach.alive, theme.healing)
    label = "reachable alive" if reach.complete else "reachable alive, at least"
    fatal = Key("badge", theme.danger, "fatal fight", "×")
    return [Key("outline", theme.healing, label), *single_out(painter, view, reach.fatal, fatal)]


def _alive(painter: Painter, view: View, facts: BoardFacts) -> list[Key]:
    if facts.searched:
        marks.tint(painter, view, facts.searched.alive, painter.theme.healing, 45)
    board.draw_sprites(painter.surface, view, facts.grid)
    if facts.searched:
        return shade_unreached(painter, view, facts.searched)
    label = "searching…" if facts.grid.has_ends else "needs one player and one exit"
    return [Key("outline", painter.theme.faint, label)]


ALIVE = Overlay(
    "alive", "Reachable alive", _alive, lambda probe: Task(reach, (probe.grid, probe.seconds))
)

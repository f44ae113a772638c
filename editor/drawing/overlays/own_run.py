"""The run from Play, on the level as it is now."""

from editor.drawing import board
from editor.drawing.camera import View
from editor.drawing.legend import Key
from editor.drawing.overlays.overlay import BoardFacts, Overlay
from editor.drawing.painter import Painter
from editor.drawing.routes import Trail, draw_health, draw_trails
from editor.game.rules import Status
from editor.game.words import counted

_ENDINGS = {Status.WIN: "wins", Status.LOSE: "dies", Status.RUNNING: "stops"}


def _draw(painter: Painter, view: View, facts: BoardFacts) -> list[Key]:
    board.draw_figures(painter.surface, view, facts.grid)
    if not (run := facts.played) or not run.moves:
        return [Key("line", painter.theme.faint, "nothing has been played yet")]
    draw_trails(painter, view, [Trail(run.path, painter.theme.route)])
    label = f"your run {_ENDINGS[run.end.status]} after {counted(len(run.moves), 'move')}"
    return [Key("line", painter.theme.route, label), *draw_health(painter, view, run)]


OWN_RUN = Overlay("your-run", "Your run from Play", _draw)

"""The run from Play, on the level as it is now."""

from editor.drawing import board
from editor.drawing.camera import View
from editor.drawing.legend import Key
from editor.drawing.overlays.overlay import BoardFacts, Overlay
from editor.drawing.painter import Painter
from editor.drawing.scene import draw_run
from editor.game.rules import Status
from editor.game.words import counted

_ENDINGS = {Status.WIN: "wins", Status.LOSE: "dies", Status.RUNNING: "stops"}


def _draw(painter: Painter, view: View, facts: BoardFacts) -> list[Key]:
    if not (run := facts.played) or not run.moves:
        board.draw_sprites(painter.surface, view, facts.grid)
        return [Key("line", painter.theme.faint, "nothing has been played yet")]
    label = f"your run {_ENDINGS[run.end.status]} after {counted(len(run.moves), 'move')}"
    return [
        Key("line", painter.theme.route, label, run=run),
        *draw_run(painter, view, run, facts.pointer, pointed=facts.waypoint),
    ]


OWN_RUN = Overlay("your-run", "Your run from Play", _draw)

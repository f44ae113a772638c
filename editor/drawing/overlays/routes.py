"""The benchmark's route and the shortest, with the level's problems."""

from functools import partial

from editor.analysis.findings import Rule, Verdict
from editor.drawing import board
from editor.drawing.camera import View
from editor.drawing.legend import Key
from editor.drawing.overlays.alive import shade_unreached
from editor.drawing.overlays.flaws import draw_flaws, single_out
from editor.drawing.overlays.overlay import Known, Overlay
from editor.drawing.painter import Painter
from editor.drawing.routes import Trail, draw_encounters, draw_trails


def _routes(painter: Painter, view: View, known: Known, both: bool) -> list[Key]:
    theme, review, run = painter.theme, known.review, known.benchmark_run
    shortest = review.proof.shortest_run if review else None
    dodged = review is not None and review[Rule.KILLS].verdict is Verdict.FAILED
    trails, keys = [], []
    if run:
        colour = theme.faint if known.outdated else theme.route
        trails.append(Trail(run, colour))
        label = "outdated route" if known.outdated else "benchmark's route"
        keys.append(Key("line", colour, f"{label}, a shortest one" if run == shortest else label))
    if shortest and shortest != run and (both or dodged or not run):
        trails.append(Trail(shortest, theme.second, dashed=bool(run)))
        keys.append(Key("dashes" if run else "line", theme.second, "shortest route"))
    draw_trails(painter, view, trails)
    board.draw_figures(painter.surface, view, known.grid)
    if review and dodged:
        skipped = Key("outline", theme.danger, "skipped enemy")
        keys += single_out(painter, view, review[Rule.KILLS].cells, skipped)
    if trails and not known.outdated:
        draw_encounters(painter, view, trails[0].run)
    if review and review.reach:
        keys += shade_unreached(painter, view, review.reach)
    return keys + draw_flaws(painter, view, known)


ROUTES = Overlay("routes", "Route and problems", partial(_routes, both=False))
BOTH_ROUTES = Overlay("both-routes", "Both routes", partial(_routes, both=True))

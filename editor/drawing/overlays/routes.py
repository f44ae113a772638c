"""The benchmark's route and the shortest, with the level's problems."""

from functools import partial

from editor.analysis.design_rules import Rule, Verdict
from editor.drawing import board, marks
from editor.drawing.camera import View
from editor.drawing.legend import Key
from editor.drawing.overlays.alive import shade_unreached
from editor.drawing.overlays.flaws import draw_flaws, single_out
from editor.drawing.overlays.overlay import BoardFacts, Overlay
from editor.drawing.painter import Painter
from editor.drawing.routes import Trail, draw_health, draw_trails
from editor.game.tiles import Tile


def _routes(painter: Painter, view: View, facts: BoardFacts, both: bool) -> list[Key]:
    theme, rule_check, run = painter.theme, facts.rule_check, facts.benchmark_run
    shortest = rule_check.proof.shortest_run if rule_check else None
    dodged = rule_check is not None and rule_check[Rule.KILLS].verdict is Verdict.FAILED
    trails, keys = [], []
    if run:
        colour = theme.faint if facts.outdated else theme.route
        trails.append(Trail(run.path, colour))
        label = "outdated route" if facts.outdated else "benchmark's route"
        keys.append(Key("line", colour, f"{label}, a shortest one" if run == shortest else label))
    if shortest and shortest != run and (both or dodged or not run):
        trails.append(Trail(shortest.path, theme.second, dashed=bool(run)))
        keys.append(Key("dashes" if run else "line", theme.second, "shortest route"))
    board.draw_figures(painter.surface, view, facts.grid)
    draw_trails(painter, view, trails)
    if rule_check and dodged:
        skipped = Key("outline", theme.danger, "skipped enemy")
        keys += single_out(painter, view, rule_check[Rule.KILLS].cells, skipped)
    if (first := run or shortest) and not facts.outdated:
        keys += draw_health(painter, view, first)
    if rule_check and rule_check.reach:
        keys += shade_unreached(painter, view, rule_check.reach)
    if facts.depth and facts.depth.shortfall and (cells := facts.depth.shortfall.best_cells):
        marks.hints(painter, view, cells, Tile.POTION)
        keys.append(Key("figure", theme.healing, "a potion here would help", Tile.POTION.label))
    return keys + draw_flaws(painter, view, facts)


ROUTES = Overlay("routes", "Route and problems", partial(_routes, both=False))
BOTH_ROUTES = Overlay("both-routes", "Both routes", partial(_routes, both=True))

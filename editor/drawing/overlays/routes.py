"""The shortest route and the benchmark's, with the level's problems."""

from functools import partial

from editor.analysis.design_rules import Rule, Verdict
from editor.drawing import board, marks
from editor.drawing.camera import View
from editor.drawing.legend import Key, route_key
from editor.drawing.overlays.alive import shade_unreached
from editor.drawing.overlays.flaws import draw_flaws, single_out
from editor.drawing.overlays.overlay import BoardFacts, Overlay
from editor.drawing.painter import Painter
from editor.drawing.routes import Trail, draw_trails
from editor.drawing.scene import draw_run
from editor.game.tiles import Tile


def _draw_runs(painter: Painter, view: View, facts: BoardFacts, both: bool) -> list[Key]:
    """Draws the shortest route, which the design rules count, and the benchmark's if `both`.

    The benchmark's stands in while no shortest one is known.
    """
    theme, benchmark = painter.theme, facts.benchmark_run
    shortest = facts.rule_check.proof.shortest_run if facts.rule_check else None
    if not (run := shortest or benchmark):
        board.draw_sprites(painter.surface, view, facts.grid)
        return []
    if not shortest and facts.outdated:
        draw_trails(painter, view, [Trail(run.path, theme.faint)])
        board.draw_sprites(painter.surface, view, facts.grid)
        return [Key("line", theme.faint, "outdated route")]
    name = "shortest route" if shortest else "benchmark's route"
    if both and shortest == benchmark:
        name += ", also the benchmark's"
    keys, beside = [route_key(run, theme.route, name)], []
    if both and benchmark and benchmark != run:
        colour = theme.faint if facts.outdated else theme.second
        name = "outdated route" if facts.outdated else "benchmark's route"
        beside.append(Trail(benchmark.path, colour, dashed=True))
        keys.append(route_key(benchmark, colour, name, dashed=True))
    return keys + draw_run(
        painter, view, run, facts.pointer, beside=beside, edited=facts.grid, pointed=facts.waypoint
    )


def _routes(painter: Painter, view: View, facts: BoardFacts, both: bool) -> list[Key]:
    theme, rule_check = painter.theme, facts.rule_check
    dodged = rule_check is not None and rule_check[Rule.KILLS].verdict is Verdict.FAILED
    keys = _draw_runs(painter, view, facts, both)
    if rule_check and dodged:
        skipped = Key("outline", theme.danger, "skipped enemy")
        keys += single_out(painter, view, rule_check[Rule.KILLS].cells, skipped)
    if rule_check and rule_check.reach:
        keys += shade_unreached(painter, view, rule_check.reach)
    if facts.depth and facts.depth.shortfall and (cells := facts.depth.shortfall.best_cells):
        marks.hints(painter, view, cells, Tile.POTION)
        keys.append(Key("sprite", theme.healing, "a potion here would help", Tile.POTION.label))
    return keys + draw_flaws(painter, view, facts)


ROUTES = Overlay("routes", "Route and problems", partial(_routes, both=False), shows_routes=True)
BOTH_ROUTES = Overlay("both-routes", "Both routes", partial(_routes, both=True), shows_routes=True)

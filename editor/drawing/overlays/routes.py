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
from editor.drawing.routes import Trail, draw_trails, side_by_side
from editor.drawing.scene import draw_run
from editor.game.tiles import Tile


def _draw_runs(painter: Painter, view: View, facts: BoardFacts, both: bool) -> list[Key]:
    """Draws the benchmark's route, and the shortest if `both` or if the benchmark has none."""
    theme, run = painter.theme, facts.benchmark_run
    shortest = facts.rule_check.proof.shortest_run if facts.rule_check else None
    if not (first := run or shortest):
        board.draw_sprites(painter.surface, view, facts.grid)
        return []
    colour, label = (theme.route, "benchmark's route") if run else (theme.second, "shortest route")
    if run == shortest:
        label += ", a shortest one"
    if facts.outdated:
        colour, label = theme.faint, "outdated route"
    keys, beside = [Key("line", colour, label)], []
    if both and shortest and shortest != first:
        beside.append(Trail(shortest.path, theme.second, dashed=True))
        keys.append(Key("dashes", theme.second, "shortest route"))
    if not facts.outdated:
        return keys + draw_run(
            painter, view, first, facts.pointer, beside=beside, colour=colour, edited=facts.grid
        )
    draw_trails(painter, view, side_by_side([Trail(first.path, colour), *beside]))
    board.draw_sprites(painter.surface, view, facts.grid)
    return keys


def _routes(painter: Painter, view: View, facts: BoardFacts, both: bool) -> list[Key]:
    theme, rule_check = painter.theme, facts.rule_check
    dodged = rule_check is not None and rule_check[Rule.KILLS].verdict is Verdict.FAILED
    keys = _draw_runs(painter, view, facts, both or dodged)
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

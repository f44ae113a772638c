"""Shows the decisions that make a level hard, with the right and the wrong ways at each."""

from collections import defaultdict

from editor.analysis.decisions import Decision, Estimate
from editor.drawing import board, marks
from editor.drawing.camera import View
from editor.drawing.legend import Key
from editor.drawing.overlays.overlay import BoardFacts, Overlay
from editor.drawing.painter import Painter
from editor.drawing.stops import draw_health
from editor.game.grid import Cell, Grid
from editor.game.tiles import Tile


def draw_decision(painter: Painter, view: View, grid: Grid, decision: Decision) -> list[Key]:
    """Draws the level as it stands when the decision is made."""
    theme, state = painter.theme, decision.state
    cleared = dict.fromkeys([*state.taken, *grid.find(Tile.PLAYER)], Tile.EMPTY)
    for way in decision.wrong:
        marks.hatch(painter, view, [c for c in way if c not in decision.right], theme.danger)
    marks.tint(painter, view, decision.right, theme.healing, 70)
    board.draw_sprites(painter.surface, view, grid.painted(cleared | {state.position: Tile.PLAYER}))
    marks.outline(painter, view, decision.right, theme.healing)
    draw_health(painter, view, state.position, state.health, theme.route)
    return [
        Key("outline", theme.healing, "leaves a win"),
        Key("hatch", theme.danger, "tempting, and loses"),
    ]


def draw_decisions(painter: Painter, view: View, estimate: Estimate) -> list[Key]:
    """Numbers the right way at each decision, and hatches the ways that are never right."""
    theme, decisions = painter.theme, estimate.decisions
    right = {cell for decision in decisions for cell in decision.right}
    wrong_at: dict[Cell, list[int]] = defaultdict(list)
    for number, decision in enumerate(decisions, 1):
        for way in decision.wrong:
            if way[0] != decision.right[0]:
                wrong_at[way[0]].append(number)
    wrong = {cell for decision in decisions for way in decision.wrong for cell in way}
    marks.hatch(painter, view, sorted(wrong - right), theme.danger)
    marks.tint(painter, view, sorted(right), theme.healing, 70)
    board.draw_sprites(painter.surface, view, estimate.grid)
    for number, decision in enumerate(decisions, 1):
        marks.outline(painter, view, decision.right, theme.healing)
        marks.badge(painter, view, decision.right[0], str(number), theme.healing)
    for cell, numbers in wrong_at.items():
        first = sorted(set(numbers))
        label = ", ".join(map(str, first[:2])) + ("…" if len(first) > 2 else "")
        marks.badge(painter, view, cell, label, theme.danger, inset=0.9)  # At the lower left.
    if not decisions:
        return [Key("outline", theme.faint, "no one decision stands out")]
    return [
        Key("badge", theme.healing, "the right way at each decision", "1"),
        Key("hatch", theme.danger, "a wrong way at that decision"),
    ]


def _decisions(painter: Painter, view: View, facts: BoardFacts) -> list[Key]:
    if facts.depth and facts.depth.estimate:
        return draw_decisions(painter, view, facts.depth.estimate)
    board.draw_sprites(painter.surface, view, facts.grid)
    waiting = facts.grid.has_ends and not facts.depth
    return [Key("outline", painter.theme.faint, "searching…" if waiting else "no estimate")]


DECISIONS = Overlay("decisions", "Hard decisions", _decisions)

"""The difficulty estimate, and what it comes from."""

from editor.analysis.depth import Depth
from editor.analysis.difficulty import RANGES, Estimate, in_words
from editor.ui.kit.column import Column


def difficulty_summary(depth: Depth | None) -> str:
    return in_words(depth.estimate.difficulty) if depth and depth.estimate else "–"


def draw_difficulty(column: Column, estimate: Estimate | None) -> None:
    if not estimate:
        column.note("There is no estimate without a win, or for so intricate a level.")
        return
    column.text(_reason(estimate))
    column.gap(3)
    column.note(
        f"An estimate from 0 to 1. Medium begins at {RANGES['medium']}, "
        f"and hard at {RANGES['hard']}."
    )


def _reason(estimate: Estimate) -> str:
    if not estimate.difficulty:
        return "Walking straight to the exit wins."
    if estimate.rule:
        return f"It isn't hard, since a simple rule wins: {estimate.rule.text}."
    return f"A model player who doesn't plan ahead wins {_how_often(estimate.chance)}."


def _how_often(chance: float) -> str:
    if chance > 0.95:
        return "almost always"
    if chance > 0.25:
        return f"about {round(20 * chance) * 5}% of its games"
    if chance < 1e-6:
        return "less than once in a million games"
    return f"about 1 game in {float(f'{1 / chance:.2g}'):,.0f}"

"""Draws how much of its budget the benchmark's solver needs, now and after a change."""

import math

from pygame import Rect

from editor.analysis.budget_needed import BudgetNeeded, Reading
from editor.drawing.legend import Key
from editor.drawing.theme import Theme, Type
from editor.game.level import Level
from editor.game.tiles import ITEMS, Tile
from editor.game.words import counted
from editor.ui.kit.column import Column
from editor.ui.kit.commands import Action
from editor.ui.kit.controls import Spot
from editor.ui.kit.progress import SHOWN_AFTER_SECONDS
from editor.workspace.editing.live_gauge import LiveGauge

_NARROWEST_BAR, _WIDEST_BAR = 20, 56
_HINT = "Point at an item to see the need without it. Click to watch the solver."


def _share(need: BudgetNeeded, solver: int) -> float:
    """Places a need on the bar. The budget is in the middle, and no need is off the scale."""
    return 0.5 + math.atan(math.log2(need.pops / solver) / 2) / math.pi if need.pops else 0


def _in_figures(need: BudgetNeeded, solver: int) -> str:
    tries = counted(need.pops, "try")
    match need.reading:
        case Reading.EXACT:
            return f"It wins with a budget of {tries} or more, and has {solver:,}. "
        case Reading.PAST_THE_LIMIT:
            return f"It finds no win even in {tries}, the largest budget. "
        case Reading.UNDECIDED if need.pops:
            return f"It finds no win in {tries}, and there was no time to try more. "
    return ""


def draw_gauge(column: Column, gauge: LiveGauge, solver: int, watch: Action) -> None:
    painter, theme, need = column.painter, column.theme, gauge.now.latest
    row = column.take(Type.SMALL.line_height, 2)
    figures = _in_figures(need, solver) if need else ""
    tip = f"The benchmark's solver is a second opinion, used by researchers. {figures}{_HINT}"
    hovered = column.controls.spot(Spot("gauge", row, watch, tip=tip))
    words = f"Solver {need.in_words(solver)}" if need else "Measuring the solver's need…"
    colour = theme.text if hovered else theme.muted
    said = painter.text(
        words, (row.left + 18, row.centery), Type.SMALL, colour, width=row.width - 18
    )
    width = min(_WIDEST_BAR, row.right - said.right - 6)
    if not need or not need.pops or width < _NARROWEST_BAR:
        return
    bar = Rect(row.right - width, row.centery - 3, width, 6)
    fits = need.exact and need.exact <= solver
    painter.bar(bar, _share(need, solver), theme.good if fits else theme.accent)
    painter.box(Rect(bar.centerx, bar.top - 3, 1, bar.height + 6), theme.text)
    if (after := gauge.after.value) and after.pops:
        x = bar.left + round(bar.width * _share(after, solver))
        painter.box(Rect(x - 2, bar.top - 3, 5, bar.height + 6), theme.panel, theme.on_board)


def change_keys(gauge: LiveGauge, level: Level, theme: Theme) -> list[Key]:
    """Returns the legend's entry for the change under the pointer."""
    change, job = gauge.change, gauge.after
    if not change or change.cell not in level.grid:
        return []
    there = level.grid[change.cell]
    removes = change.tile is Tile.EMPTY and there in ITEMS
    case = f"Without this {there.label}" if removes else f"With {change.tile.label} here"
    if job.value:
        outcome = f"the solver {job.value.in_words(level.variant.solver)}"
    elif job.running and job.seconds > SHOWN_AFTER_SECONDS:
        outcome = "measuring the solver's need…"
    else:
        return []
    return [Key("outline", theme.on_board, f"{case}, {outcome}", pointed=True)]

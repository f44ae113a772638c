"""Draws a proposal's figures before and after, a choice of two fixes, and the suggestions."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from editor.analysis.both_verdicts import BothVerdicts
from editor.drawing.theme import Type
from editor.features.design.proposal import Proposal
from editor.game.words import counted, score_text
from editor.ui.common.miniatures import draw_thumbnail, draw_verdict
from editor.ui.common.run_tables import draw_table
from editor.ui.edit.checklist import rules_passed
from editor.ui.kit.column import Column, split
from editor.ui.kit.controls import Spot

_ACROSS, _CARD_HEIGHT = 3, 136
_MAIN_ROWS = 4


def _figures(result: BothVerdicts, difficulty: float | None) -> dict[str, str]:
    run, controlability = result.rule_check.proof.shortest_run, result.controlability
    fewest = result.rule_check.proof.fewest_kills
    figures = {
        "Design rules": rules_passed(result.rule_check),
        "Benchmark quality": score_text(result.score.quality),
        "Difficulty, estimated": "–" if difficulty is None else f"{difficulty:.2f}",
        "Shortest win, moves": len(run.moves) if run else "–",
        "Solver's budget": f"{result.level.variant.solver:,}",
        "Its kills": run.kills if run else "–",
        "Its lowest health": run.lowest_health if run else "–",
        "Fewest kills": "–" if fewest is None else fewest,
        "Enemies": result.score.info["enemies"],
        "Potions": result.score.info["potions"],
        "Treasure": result.score.info["treasures"],
    }
    return {k: str(v) for k, v in figures.items()} | (
        {} if controlability is None else {"Controlability": score_text(controlability)}
    )


def draw_choice(
    column: Column,
    proposals: Sequence[Proposal],
    chosen: Proposal | None,
    choose: Callable[[Proposal], object],
) -> None:
    """Offers a larger budget for the benchmark's solver beside a change of tiles."""
    for proposal in proposals:
        tiles, variant = counted(len(proposal.changes), "tile"), proposal.after.level.variant
        if proposal.raises_budget:
            name, label = "budget", f"Raise the budget to {variant.solver:,}"
            label = f"Change {tiles}, budget {variant.solver:,}" if proposal.changes else label
        else:
            name, label = "tiles", f"Change {tiles}"
        tip = "Up and Down switch between the fixes"
        column.choice(f"fix.{name}", label, proposal is chosen, partial(choose, proposal), tip)
    column.gap(6)


def budget_verdicts(proposal: Proposal) -> list[tuple[str, bool]]:
    """Returns the benchmark's verdict at each budget. One is raised only if the solver gave up."""
    if not proposal.raises_budget:
        return []
    old, new = proposal.before.level.variant, proposal.after.level.variant
    own = f"with {counted(old.solver, 'try')}" if old.name == new.name else old.name
    return [
        (f"Still fails {own}", False),
        (f"Passes with {counted(new.solver, 'try')}", proposal.after.score.passes),
    ]


def draw_before_and_after(column: Column, proposal: Proposal) -> None:
    after, painter = proposal.after, column.painter
    for label, passed in budget_verdicts(proposal):
        draw_verdict(painter, column.take(18).midleft, label, passed)
    row = column.take(22, 4)
    if not proposal.raises_budget:
        row.left = draw_verdict(painter, row.midleft, "Benchmark", after.score.passes) + 12
    draw_verdict(painter, row.midleft, "Design rules", after.rule_check.passes)
    for warning in proposal.warnings:
        column.painter.icon("warning", (column.left + 8, column.y + 9), column.theme.accent, 14)
        column.text(warning, Type.BODY, column.theme.accent, 24)
        column.gap(4)
    if (variant := after.level.variant).name != proposal.before.level.variant.name:
        column.note(f"The level's variant becomes {variant.name}.")
        column.gap(4)
    old = _figures(proposal.before, proposal.difficulty_before)
    new = _figures(after, proposal.difficulty_after)
    # The first rows are what a proposal should keep. The rest matter only where they change.
    shown = [label for row, label in enumerate(old) if row < _MAIN_ROWS or old[label] != new[label]]
    draw_table(
        column, {"": ["before", "after"]} | {label: [old[label], new[label]] for label in shown}
    )
    if pinned := len(after.level.intentions):
        column.pair("Intentions that hold", f"{pinned - len(proposal.unmet)} of {pinned}")
    if kept := proposal.events_kept:
        column.pair("Fights and potions still in order", "{} of {}".format(*kept))
    if not proposal.changes:
        return
    column.rule()
    column.heading(f"{counted(len(proposal.changes), 'tile')} changed")
    for x, y in column.rows_in_sight(proposal.changes, 21):
        column.pair(
            f"{x}, {y}",
            f"{proposal.before.level.grid[x, y].label} to {after.level.grid[x, y].label}",
        )


def draw_suggestions(
    column: Column, proposals: Sequence[Proposal], choose: Callable[[Proposal], object]
) -> None:
    painter, theme = column.painter, column.theme
    for first in range(0, len(proposals), _ACROSS):
        places = split(column.take(_CARD_HEIGHT, 4), _ACROSS)
        for proposal, place in zip(proposals[first : first + _ACROSS], places, strict=False):
            tip = f"Changes {counted(len(proposal.changes), 'tile')}. Click to preview."
            spot = Spot(f"suggestion.{proposal.title}", place, partial(choose, proposal), tip=tip)
            painter.box(
                place, theme.hovered if column.controls.spot(spot) else theme.raised, radius=6
            )
            picture = Rect(place.left + 4, place.top + 4, place.width - 8, place.height - 38)
            draw_thumbnail(painter, picture, proposal.after.level.grid, proposal.changes)
            for text, up, colour in (proposal.title, 25, None), (proposal.gain, 10, theme.muted):
                at = place.centerx, place.bottom - up
                painter.text(text, at, Type.SMALL, colour, "center", place.width - 2)

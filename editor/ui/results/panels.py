"""Draws the list of played levels, and one level's statistics and attempts."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import Rect

from editor.analysis.attempts import Line
from editor.analysis.playtests import AttemptOutcome, PlaytestSummary, ranked
from editor.drawing.theme import Type
from editor.game.grid import Cell, Grid
from editor.game.rules import Status
from editor.game.words import counted, percent
from editor.ui.kit.column import Column
from editor.ui.kit.controls import Spot
from editor.workspace.playtests.played_levels import PlayedLevel
from editor.workspace.playtests.results_loader import LoadedResults
from editor.workspace.playtests.results_tabs import LevelMatch

LEVEL_HEIGHT = 60
_ATTEMPT_HEIGHT = 24
_CELLS_LISTED = 3
_MATCH_TEXTS = {
    LevelMatch.OPEN: "These are the exact tiles of an open level.",
    LevelMatch.GALLERY: "These are the exact tiles of a level in the gallery.",
    LevelMatch.OLDER: "An older draft: your level of this name has other tiles.",
    LevelMatch.ONE_OF_SEVERAL: "One of several drafts of this name, each counted apart.",
    LevelMatch.NONE: "These tiles come from the results files.",
}
_ENDINGS = {Status.WIN: "Won in", Status.LOSE: "Died after", Status.RUNNING: "Stopped after"}


def line_title(line: Line) -> str:
    return f"{_ENDINGS[line.status]} {counted(line.moves, 'move')}"


def estimate(total: PlaytestSummary) -> str:
    return "–" if total.difficulty is None else f"{total.difficulty:.2f}"


def draw_levels(
    column: Column,
    loaded: LoadedResults,
    matches: Mapping[Grid, LevelMatch],
    shown: Grid,
    pick: Callable[[Grid], object],
) -> None:
    painter, theme = column.painter, column.theme
    for index, grid in column.rows_in_sight(list(enumerate(matches)), LEVEL_HEIGHT):
        level, total, match = loaded.levels[grid], loaded.tallies[grid], matches[grid]
        row = column.take(LEVEL_HEIGHT - 2, 2)
        box, tip = row.inflate(12, 0), f"{level.title[:200]}\n{_MATCH_TEXTS[match]}"
        lit = column.controls.spot(Spot(f"played:{index}", box, partial(pick, grid), tip=tip))
        if lit or grid == shown:
            painter.box(box, theme.raised, theme.accent if grid == shown else None, radius=6)
        painter.text(level.title, (row.left, row.top + 13), Type.STRONG, width=row.width)
        won = f"{percent(total.win_rate or 0)} of {counted(total.attempts, 'attempt')} won"
        painter.text(won, (row.left, row.top + 30), Type.SMALL, width=row.width)
        y = row.top + 46
        painter.text(f"difficulty {estimate(total)}", (row.left, y), Type.SMALL, theme.muted)
        colour = (
            theme.accent if match in (LevelMatch.OLDER, LevelMatch.ONE_OF_SEVERAL) else theme.muted
        )
        painter.text(match, (row.right, y), Type.SMALL, colour, "midright")


def draw_figures(
    column: Column, level: PlayedLevel, total: PlaytestSummary, match: LevelMatch
) -> None:
    column.painter.text(level.title, column.take(26).midleft, Type.TITLE, width=column.width)
    if match in (LevelMatch.OLDER, LevelMatch.ONE_OF_SEVERAL):
        column.text(_MATCH_TEXTS[match], Type.SMALL, column.theme.accent)
    else:
        column.note(_MATCH_TEXTS[match])
    column.gap(4)
    column.pair("Attempts", f"{total.attempts:,} by {counted(level.players, 'player')}")
    column.pair("Wins", f"{total.wins:,} ({percent(total.win_rate or 0)})")
    column.pair("Deaths", f"{total.died.total():,}")
    row = column.pair("Our difficulty estimate", estimate(total))
    column.controls.spot(Spot("estimate", row, tip="By model players, from 0 to 1"))


def draw_losses(column: Column, grid: Grid, total: PlaytestSummary) -> Cell | None:
    """Lists the tiles where most games were lost. Returns the hovered row's tile."""
    column.heading("Most often lost on")
    pointed = None
    for (x, y), count in ranked(total.lost)[:_CELLS_LISTED]:
        row = column.pair(f"The {grid[x, y].label} at {x}, {y}", counted(count, "time"))
        if column.controls.spot(Spot(f"lost:{x},{y}", row)):
            column.painter.box(Rect(row.left - 6, row.top, 2, row.height), column.theme.accent)
            pointed = x, y
    if total.undecided:
        column.note(f"For {counted(total.undecided, 'move')}, the search couldn't tell.")
    elif total.winnable is False:
        column.note("The level can't be won, so no move lost it.")
    elif not total.lost:
        column.note("No move threw a game away.")
    return pointed


def _summary(outcome: AttemptOutcome) -> str:
    deaths = [counted(outcome.deaths, "death")] if outcome.deaths else []
    return ", ".join(["won", *deaths] if outcome.won else deaths) or "stopped"


def draw_attempts(
    column: Column, level: PlayedLevel, total: PlaytestSummary, watch: Callable[[int, Rect], object]
) -> None:
    painter, theme = column.painter, column.theme
    for index in column.rows_in_sight(range(total.attempts), _ATTEMPT_HEIGHT):
        made, outcome = level.attempts[index], total.outcomes[index]
        row = column.take(_ATTEMPT_HEIGHT)
        box = row.inflate(8, 0)
        tip = f"{made.seconds:,.0f} s, {counted(outcome.undos, 'undo')}. Click to watch it."
        if column.controls.spot(Spot(f"attempt:{index}", box, partial(watch, index, box), tip=tip)):
            painter.box(box, theme.raised, radius=5)
        verdict = outcome.won if outcome.won or outcome.deaths else None
        icon = {True: "tick", False: "cross", None: "minus"}[verdict]
        painter.icon(icon, (row.left + 8, row.centery), theme.verdict(verdict), 14)
        note = painter.text(_summary(outcome), row.midright, Type.SMALL, theme.muted, "midright")
        room = row.width - note.width - 84
        name = painter.text(made.player, (row.left + 24, row.centery), width=room)
        painter.text(f"try {made.number}", (name.right + 6, row.centery), Type.SMALL, theme.muted)

"""Draws the list of played levels, and one level's statistics and attempts."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import Rect

from editor.drawing.board import thumbnail
from editor.drawing.theme import Type
from editor.features.playtests.attempt_merging import ResultsFile
from editor.features.playtests.live.invitation import Invitation
from editor.features.playtests.played_levels import PlayedLevel, Turnout
from editor.features.playtests.players import distinct_labels
from editor.features.playtests.results_loader import LoadedResults
from editor.features.playtests.results_tabs import LevelMatch
from editor.features.playtests.statistics import AttemptOutcome, PlaytestSummary, ranked
from editor.features.playtests.ui.scores import against_par, last_line
from editor.game.grid import Cell, Grid
from editor.game.words import counted
from editor.ui.kit.column import Column
from editor.ui.kit.controls import Spot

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
_MOST_DRAFTS, _DRAFT_WIDTH = 3, 60
_CURRENT = (LevelMatch.OPEN, LevelMatch.GALLERY)
_DRAFT_LABELS = dict.fromkeys(_CURRENT, "now") | {LevelMatch.OLDER: "older"}
_MEANINGS = {
    "Players": "Those who made a move on this level",
    "Won": "The players who won it at least once",
    "Skipped": "The players who tried it, never won, and went on to another level",
    "Attempts": "Each start or restart with a move",
    "Deaths": "Also those that were undone",
    "Usual time": "The median of each player's whole time on it, in minutes and seconds",
    "Difficulty": "Our estimate from 0 to 1, which doesn't use these results",
}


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
        winners = len(loaded.by_player[grid].winners)
        won = (
            f"{winners} of {counted(level.players, 'player')} won" if level.players else "unplayed"
        )
        painter.text(won, (row.left, row.top + 30), Type.SMALL, width=row.width)
        y = row.top + 46
        painter.text(f"difficulty {estimate(total)}", (row.left, y), Type.SMALL, theme.muted)
        colour = (
            theme.accent if match in (LevelMatch.OLDER, LevelMatch.ONE_OF_SEVERAL) else theme.muted
        )
        painter.text(match, (row.right, y), Type.SMALL, colour, "midright")


def _clock(seconds: float | None) -> str:
    return "–" if seconds is None else f"{round(seconds) // 60}:{round(seconds) % 60:02}"


def _figures(loaded: LoadedResults, grid: Grid) -> list[str]:
    """Returns a level's figure for each of `_MEANINGS`."""
    level, total, players = loaded.levels[grid], loaded.tallies[grid], loaded.by_player[grid]
    counts = level.players, len(players.winners), players.skips, total.attempts, total.died.total()
    return [*(f"{count:,}" for count in counts), _clock(players.median_seconds), estimate(total)]


def draw_statistics(
    column: Column,
    loaded: LoadedResults,
    matches: Mapping[Grid, LevelMatch],
    shown: Grid,
    pick: Callable[[Grid], object],
) -> None:
    """Draws the level's figures, beside those of its other drafts if it has any."""
    painter, theme, match = column.painter, column.theme, matches[shown]
    painter.text(
        loaded.levels[shown].title, column.take(26).midleft, Type.TITLE, width=column.width
    )
    if match in (LevelMatch.OLDER, LevelMatch.ONE_OF_SEVERAL):
        column.text(_MATCH_TEXTS[match], Type.SMALL, theme.accent)
    column.gap(4)
    drafts = loaded.drafts_of(shown)
    if match in _CURRENT:  # Two levels that are both in use only share a name.
        drafts = [grid for grid in drafts if grid == shown or matches[grid] not in _CURRENT]
    first = max(0, min(drafts.index(shown) - 1, len(drafts) - _MOST_DRAFTS))
    drafts = drafts[first : first + _MOST_DRAFTS]
    rights = [column.left + column.width - n * _DRAFT_WIDTH for n in range(len(drafts))][::-1]
    if len(drafts) > 1:
        row = column.take(_DRAFT_WIDTH + 14, 2)
        for number, (grid, right) in enumerate(zip(drafts, rights, strict=True)):
            box = Rect(right - _DRAFT_WIDTH + 4, row.top, _DRAFT_WIDTH, row.height)
            spot = Spot(
                f"draft:{number}", box, partial(pick, grid), tip=_MATCH_TEXTS[matches[grid]]
            )
            if column.controls.spot(spot) or grid == shown:
                painter.box(box, theme.raised, theme.accent if grid == shown else None, radius=6)
            picture = thumbnail(grid, *painter.point((_DRAFT_WIDTH - 8,) * 2), theme)
            painter.image(picture, (box.centerx, box.top + _DRAFT_WIDTH // 2))
            label = _DRAFT_LABELS.get(matches[grid], "draft")
            painter.text(label, (box.centerx, box.bottom - 10), Type.SMALL, theme.muted, "center")
    figures = zip(*(_figures(loaded, grid) for grid in drafts), strict=True)
    for (label, meaning), texts in zip(_MEANINGS.items(), figures, strict=True):
        column.controls.spot(Spot(label, row := column.take(21), tip=meaning))
        painter.text(label, row.midleft, colour=theme.muted)
        for text, right in zip(texts, rights, strict=True):
            painter.text(text, (right, row.centery), Type.STRONG, anchor="midright")


def draw_players(column: Column, invitation: Invitation, grid: Grid) -> None:
    """Lists who has joined, with those who have won this level first."""
    painter, theme, joined = column.painter, column.theme, list(invitation.players.values())
    lacking_wins = (not has_won(file, grid) for file in joined)
    rows = sorted(zip(lacking_wins, distinct_labels(joined), strict=True))
    for lacks_a_win, name in column.rows_in_sight(rows, _ATTEMPT_HEIGHT):
        row = column.take(_ATTEMPT_HEIGHT)
        if not lacks_a_win:
            painter.icon("tick", (row.left + 8, row.centery), theme.good, 14)
        painter.text(name, (row.left + 24, row.centery), width=row.width - 24)
    if not rows:
        column.note("Nobody has joined yet.")


def draw_turnouts(column: Column, players: Mapping[str, Turnout]) -> None:
    """Lists everyone whose results are here, so that a teacher sees who is missing."""
    painter, muted = column.painter, column.theme.muted
    for label, turnout in column.rows_in_sight(list(players.items()), _ATTEMPT_HEIGHT):
        row = column.take(_ATTEMPT_HEIGHT)
        made = f"{counted(turnout.attempts, 'attempt')} at {counted(turnout.tried, 'level')}"
        column.controls.spot(Spot(f"player:{label}", row, tip=f"{label[:200]}\n{made}"))
        won = f"won {turnout.won} of {turnout.tried} tried" if turnout.tried else "no attempts"
        note = painter.text(won, row.midright, Type.SMALL, muted, "midright")
        painter.text(label, row.midleft, width=row.width - note.width - 8)


def has_won(file: ResultsFile, grid: Grid) -> bool:
    """Trusts a live player's outcomes, since our server wrote them after replaying the moves."""
    return any(each.outcome == "win" and each.grid == grid for each in file.results.attempts)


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


def _summary(outcome: AttemptOutcome, par: int | None) -> str:
    line = last_line(outcome)
    beside = against_par(line.status, line.moves, par)
    return counted(line.moves, "move") + (f" · {beside}" if beside else "")


def draw_attempts(
    column: Column,
    level: PlayedLevel,
    total: PlaytestSummary,
    par: int | None,
    watch: Callable[[int, Rect], object],
) -> None:
    painter, theme = column.painter, column.theme
    for index in column.rows_in_sight(range(total.attempts), _ATTEMPT_HEIGHT):
        made, outcome = level.attempts[index], total.outcomes[index]
        row = column.take(_ATTEMPT_HEIGHT)
        box = row.inflate(8, 0)
        counts = f"{counted(outcome.deaths, 'death')}, {counted(outcome.undos, 'undo')}"
        tip = f"{made.player}: {made.seconds:,.0f} s, {counts}. Click to watch it."
        if column.controls.spot(Spot(f"attempt:{index}", box, partial(watch, index, box), tip=tip)):
            painter.box(box, theme.raised, radius=5)
        verdict = outcome.won if outcome.won or outcome.deaths else None
        icon = {True: "tick", False: "cross", None: "minus"}[verdict]
        painter.icon(icon, (row.left + 8, row.centery), theme.verdict(verdict), 14)
        note = painter.text(
            _summary(outcome, par), row.midright, Type.SMALL, theme.muted, "midright"
        )
        room = row.width - note.width - 68
        name = painter.text(made.player, (row.left + 24, row.centery), width=room)
        painter.text(f"try {made.number}", (name.right + 6, row.centery), Type.SMALL, theme.muted)
